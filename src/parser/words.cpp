// Reads the words and numbers of annotations, any of which a parameter may stand for.
#include "glsl/text.h"
#include "parser/frame.h"

namespace fogbow {

Operand read_word(Reader& reader, std::string_view word,
                  const std::function<int(std::string_view)>& meaning) {
  const int index = reader.lesson.find_parameter(word);
  const Kind kind = index < 0 ? Kind::number : reader.lesson.parameters[index].kind;
  if (kind != Kind::choice && kind != Kind::toggle) return fixed(meaning(word));
  const std::vector<std::string> options = kind == Kind::choice ? reader.lesson.parameters[index].options
                                                                : std::vector<std::string>{"false", "true"};
  Operand operand{.parameter = index};
  for (const std::string& option : options) operand.meanings.push_back(meaning(option));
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

Operand read_word(Reader& reader, const Annotation& annotation, std::string_view option,
                  Vocabulary vocabulary, int fallback) {
  if (!annotation.has(option)) return fixed(fallback);
  return read_word(reader, annotation.option(option), annotation.place, vocabulary);
}

Operands read_numbers(Reader& reader, const Annotation& annotation, std::string_view option,
                      std::initializer_list<double> fallback) {
  Operands operands;
  if (annotation.has(option)) {
    std::vector<std::string> values;
    for (const std::string_view piece : split(annotation.option(option), ',')) {
      for (const std::string_view value : split(piece, ' ')) values.emplace_back(value);
    }
    reader.add_operands(values, annotation.place, operands);
    if (operands.size() == 1) return Operands(fallback.size(), operands[0]);
    if (operands.size() == fallback.size()) return operands;
    reader.diagnostics.error(annotation.place, "option-length", {option, std::to_string(fallback.size())});
    operands.clear();
  }
  for (const double number : fallback) operands.push_back(fixed(number));
  return operands;
}

std::vector<int> meanings_of(const Operand& word) {
  if (word.parameter < 0) return {static_cast<int>(word.constant)};
  return {word.meanings.begin(), word.meanings.end()};
}

}  // namespace fogbow
