// What Fogbow has to say about a source or a value. Bad input ends here, as data, and never aborts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace fogbow {

// An author's words, in both of the languages that annotations have.
struct Text {
  std::string en;
  std::string zh;
};

// The key of a sentence in the catalogues of web/words, whose holes {0} to {9} take its arguments.
using Phrase = const char*;

inline constexpr Phrase kUnknownName = "unknown-name";

// Stands for whatever Fogbow itself adds to a shader. It is a number that #line can carry.
inline constexpr int kAddedFile = 99;

// A line of the author's text. A bare number is a line of the main file.
struct Place {
  constexpr Place(int line = 0, int file = 0) : line(line), file(file) {}
  bool operator==(const Place&) const = default;

  int line;  // from 1, or 0 where none applies
  int file;  // 0 for the main file, else an included one's index or kAddedFile
};

enum class Severity { error, warning, note };

// Annotations that would follow a note's advice, for an editor to put in the main file.
struct Insertion {
  std::string text;        // empty if there is none
  bool own_lines = false;  // they go above the note's line, not at its end. Without such a line, they go last

  bool operator==(const Insertion&) const = default;
};

struct Diagnostic {
  Severity severity;
  int line;  // from 1, or 0 where none applies
  std::string phrase;
  std::vector<std::string> arguments;
  int file = 0;
  Insertion insertion;

  bool operator==(const Diagnostic&) const = default;
};

inline constexpr int kMostPerSeverity = 50;

// Keeps the first few dozen diagnostics of each severity: nobody reads more, and memory stays bounded.
// One that recurs, as when a file is read for each of its stages, is kept once.
class Diagnostics {
 public:
  void error(const Place& place, Phrase phrase, const Arguments& arguments = {});
  void warn(const Place& place, Phrase phrase, const Arguments& arguments = {});
  void note(const Place& place, Phrase phrase, const Arguments& arguments = {});
  // A note, with the annotations that would follow it.
  void advise(const Place& place, Phrase phrase, const Arguments& arguments, Insertion insertion);
  void add(const Diagnostics& others);

  int errors() const { return errors_; }
  bool failed() const { return errors() > 0; }
  const std::vector<Diagnostic>& all() const { return all_; }

 private:
  void add(Severity severity, const Place& place, Phrase phrase, const Arguments& arguments,
           Insertion insertion = {});
  void keep(const Diagnostic& diagnostic);

  std::vector<Diagnostic> all_;
  int counts_[3] = {};
  int errors_ = 0;  // whether kept or not
};

}  // namespace fogbow
