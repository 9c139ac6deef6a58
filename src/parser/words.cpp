// Reads the words and numbers of annotations, any of which a parameter may stand for.
#include "base/text.h"
#include "parser/frame.h"

namespace fogbow {

Operand read_word(Reader& reader, std::string_view word,
                  const std::function<int(std::string_view)>& meaning) {
  const int index = reader.lesson.find_parameter(word);
  const Kind kind = index < 0 ? Kind::number : reader.lesson.parameters[index].kind;
  if (kind != Kind::choice && kind != Kind::toggle) return fixed(meaning(word));
  if (kind == Kind::toggle)
    return {.parameter = index, .meanings = {1.0 * meaning("false"), 1.0 * meaning("true")}};
  Operand operand{.parameter = index};
  for (const std::string& option : reader.lesson.parameters[index].options)
    operand.meanings.push_back(meaning(option));
  return operand;
}

Operand read_word(Reader& reader, std::string_view word, Place place, Vocabulary vocabulary) {
  return read_word(reader, word, [&](std::string_view spelling) {
    std::string choices;
    for (const Word& known : vocabulary) {
      if (known.spelling == spelling) return known.meaning;
      append_listed(choices, known.spelling);
    }
    reader.diagnostics.error(place, kUnknownName, {spelling, choices.empty() ? "—" : choices});
    return 0;
  });
}

Operand read_word(Reader& reader, const Annotation& annotation, const char* option, Vocabulary vocabulary,
                  int fallback) {
  if (!annotation.has(option)) return fixed(fallback);
  return read_word(reader, annotation.option(option), annotation.place, vocabulary);
}

void add_numbers(Reader& reader, const Annotation& annotation, const char* option,
                 std::initializer_list<double> fallback, Operands& operands) {
  std::vector<std::string> values;
  for (const std::string_view piece : split(annotation.option(option), ',')) {
    for (const std::string_view value : split(piece, ' ')) values.emplace_back(value);
  }
  Operands given;
  reader.add_operands(values, annotation.place, given);
  const bool fits = given.size() == 1 || given.size() == fallback.size();
  if (!fits && annotation.has(option))
    reader.diagnostics.error(annotation.place, "option-length", {option, fallback.size()});
  for (size_t i = 0; i < fallback.size(); ++i)
    operands.push_back(fits ? given[i % given.size()] : fixed(fallback.begin()[i]));
}

Operand read_number(Reader& reader, const Annotation& annotation, const char* option, double fallback) {
  Operands operands;
  add_numbers(reader, annotation, option, {fallback}, operands);
  return operands[0];
}

std::vector<int> meanings_of(const Operand& word) {
  if (word.parameter < 0) return {static_cast<int>(word.constant)};
  return {word.meanings.begin(), word.meanings.end()};
}

}  // namespace fogbow
