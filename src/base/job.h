// Work that pauses now and then, so that a page stays responsive while it reads a long shader.
#pragma once

#include <coroutine>
#include <utility>

namespace fogbow {

// A coroutine that ends in a T, and says `co_await kPause` between its parts. Nothing runs until it is
// advanced, so it takes its arguments by value.
template <typename T>
class Job {
 public:
  struct promise_type {
    T result;

    Job get_return_object() { return Job(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(T value) { result = std::move(value); }
    void unhandled_exception() {}
  };

  Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Job() {
    if (handle_) handle_.destroy();
  }

  // Runs the next part, and returns whether there are more.
  bool advance() {
    if (!handle_.done()) handle_.resume();
    return !handle_.done();
  }

  // Runs all that is left.
  T finish() {
    while (advance()) continue;
    return std::move(handle_.promise().result);
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Job(Handle handle) : handle_(handle) {}

  Handle handle_;
};

inline constexpr std::suspend_always kPause;

}  // namespace fogbow
