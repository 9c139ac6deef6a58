#include "base/diagnostics.h"

#include <algorithm>

namespace fogbow {

void Diagnostics::add(Severity severity, const Place& place, Phrase phrase, const Arguments& arguments,
                      Insertion insertion) {
  const auto [line, file] = place.file == kAddedFile ? Place() : place;
  Diagnostic diagnostic{severity, line, phrase, {}, file, std::move(insertion)};
  for (const Argument& argument : arguments) diagnostic.arguments.push_back(fill("{0}", {argument}));
  keep(diagnostic);
}

void Diagnostics::error(const Place& place, Phrase phrase, const Arguments& arguments) {
  add(Severity::error, place, phrase, arguments);
}

void Diagnostics::warn(const Place& place, Phrase phrase, const Arguments& arguments) {
  add(Severity::warning, place, phrase, arguments);
}

void Diagnostics::note(const Place& place, Phrase phrase, const Arguments& arguments) {
  add(Severity::note, place, phrase, arguments);
}

void Diagnostics::advise(const Place& place, Phrase phrase, const Arguments& arguments, Insertion insertion) {
  add(Severity::note, place, phrase, arguments, std::move(insertion));
}

void Diagnostics::add(const Diagnostics& others) {
  for (const Diagnostic& diagnostic : others.all_) keep(diagnostic);
}

void Diagnostics::keep(const Diagnostic& diagnostic) {
  int& count = counts_[static_cast<int>(diagnostic.severity)];
  errors_ += diagnostic.severity == Severity::error;
  if (count == kMostPerSeverity || std::ranges::contains(all_, diagnostic)) return;
  ++count;
  all_.push_back(diagnostic);
}

}  // namespace fogbow
