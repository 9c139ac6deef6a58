// What Fogbow has to say about a source or a value. Bad input ends here, as data, and never aborts.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace fogbow {

// Words for a person, in both of the interface's languages.
struct Text {
  std::string en;
  std::string zh;
};

// A Text with holes: {0} to {9} stand for the arguments that come with it.
struct Phrase {
  const char* en;
  const char* zh;
};

inline constexpr Phrase kUnknownName = {"There is no “{0}” here. Choose from: {1}.",
                                        "这里没有“{0}”。可选：{1}。"};

using Arguments = std::initializer_list<std::string_view>;

enum class Severity { error, warning, note };

struct Diagnostic {
  Severity severity;
  int line;  // from 1, or 0 where none applies
  Text message;
};

// Keeps the first few dozen diagnostics of each severity: nobody reads more, and memory stays bounded.
class Diagnostics {
 public:
  void add(Severity severity, int line, Phrase phrase, Arguments arguments = {});
  void error(int line, Phrase phrase, Arguments arguments = {}) {
    add(Severity::error, line, phrase, arguments);
  }
  void warn(int line, Phrase phrase, Arguments arguments = {}) {
    add(Severity::warning, line, phrase, arguments);
  }
  void note(int line, Phrase phrase, Arguments arguments = {}) {
    add(Severity::note, line, phrase, arguments);
  }

  bool failed() const { return counts_[0] > 0; }
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  std::vector<Diagnostic> all_;
  int counts_[3] = {};
};

// Puts `arguments` in the holes of `pattern`.
std::string fill(std::string_view pattern, Arguments arguments);

// Adds `item` to a comma-separated list.
void append_listed(std::string& list, std::string_view item);

}  // namespace fogbow
