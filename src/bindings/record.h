// Builds plain JavaScript objects and arrays.
#pragma once

#include <emscripten/bind.h>

#include <functional>
#include <string>
#include <vector>

#include "base/diagnostics.h"

namespace fogbow {

// Record().with("name", name).with("line", line) is {name, line}.
class Record {
 public:
  Record& with(const char* key, const emscripten::val& value) {
    object_.set(key, value);
    return *this;
  }
  Record& with(const char* key, double value) { return with(key, emscripten::val(value)); }
  Record& with(const char* key, const std::string& value) { return with(key, emscripten::val(value)); }
  Record& with(const char* key, const Text& text) {
    return with(key, Record().with("en", text.en).with("zh", text.zh));
  }
  Record& flag(const char* key, bool value) { return with(key, emscripten::val(value)); }

  operator emscripten::val() const { return object_; }

 private:
  emscripten::val object_ = emscripten::val::object();
};

emscripten::val list(const auto& items, auto convert) {
  emscripten::val array = emscripten::val::array();
  double index = 0;
  for (const auto& item : items) array.set(index++, emscripten::val(convert(item)));
  return array;
}

inline emscripten::val numbers(const std::vector<int>& items) {
  return list(items, [](double item) { return item; });
}

inline emscripten::val diagnostics_record(const Diagnostics& diagnostics) {
  return list(diagnostics.all(), [](const Diagnostic& diagnostic) -> emscripten::val {
    constexpr const char* kSeverities[] = {"error", "warning", "note"};
    Record record;
    if (diagnostic.file > 0) record.with("file", diagnostic.file);
    if (const auto& [text, own_lines] = diagnostic.insertion; !text.empty())
      record.with("fix", Record().with("text", text).flag("ownLines", own_lines));
    return record.with("severity", kSeverities[static_cast<int>(diagnostic.severity)])
        .with("line", diagnostic.line)
        .with("phrase", diagnostic.phrase)
        .with("values", list(diagnostic.arguments, std::identity()));
  });
}

}  // namespace fogbow
