#include "glsl/diagnostics.h"

#include <algorithm>

namespace fogbow {

constexpr int kMostPerSeverity = 50;

void Diagnostics::add(Severity severity, Place place, Phrase phrase, Arguments arguments,
                      Insertion insertion) {
  if (place.file == kAddedFile) place = {};
  keep({severity,
        place.line,
        std::string(phrase),
        {arguments.begin(), arguments.end()},
        place.file,
        std::move(insertion)});
}

void Diagnostics::add(const Diagnostics& others) {
  for (const Diagnostic& diagnostic : others.all_) keep(diagnostic);
}

void Diagnostics::keep(Diagnostic diagnostic) {
  int& count = counts_[static_cast<int>(diagnostic.severity)];
  errors_ += diagnostic.severity == Severity::error;
  if (count == kMostPerSeverity || std::ranges::contains(all_, diagnostic)) return;
  ++count;
  all_.push_back(std::move(diagnostic));
}

std::string fill(std::string_view pattern, Arguments arguments) {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    const bool braced = pattern[i] == '{' && i + 2 < pattern.size() && pattern[i + 2] == '}';
    if (const size_t hole = braced ? pattern[i + 1] - '0' : arguments.size(); hole < arguments.size()) {
      text += arguments.begin()[hole];
      i += 2;
    } else {
      text += pattern[i];
    }
  }
  return text;
}

void append_listed(std::string& list, std::string_view item) {
  if (!list.empty()) list += ", ";
  list += item;
}

}  // namespace fogbow
