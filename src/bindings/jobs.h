// Hands a Job to the page, which advances it between its other tasks.
#pragma once

#include <emscripten/bind.h>

#include "base/job.h"

namespace fogbow {

using PageJob = Job<emscripten::val>;

// For the functions that return one, since it cannot be copied.
inline constexpr emscripten::return_value_policy::take_ownership kMoved;

// Each module that returns one calls this from its bindings.
inline void bind_job() {
  emscripten::class_<PageJob>("Job")
      .function("advance", &PageJob::advance)
      .function("finish", &PageJob::finish);
}

template <typename T>
PageJob for_page(Job<T> job, auto convert) {
  while (job.advance()) co_await kPause;
  co_await kPause;
  co_return convert(job.finish());
}

}  // namespace fogbow
