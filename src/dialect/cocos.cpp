// Turns a Cocos Creator .effect file into two stages, with its properties as annotations.
#include <algorithm>

#include "annotation/write.h"
#include "base/map.h"
#include "base/numbers.h"
#include "base/text.h"
#include "base/word_set.h"
#include "dialect/data.h"
#include "dialect/splices.h"
#include "dialect/wrappers.h"
#include "glsl/lexer.h"

namespace fogbow {
namespace {

using glsl::Token;

// `CCEffect %{ … }%` or `CCProgram name %{ … }%`, in bytes of the file.
struct Section {
  std::string_view name;  // empty for the effect
  size_t begin, inner_begin, inner_end;
};

std::vector<Section> sections_of(std::string_view text) {
  std::vector<Section> sections;
  for (size_t at = 0, open = 0; (open = text.find("%{", at)) != text.npos && sections.size() < 64;) {
    const size_t line = at + (text.substr(at, open - at).rfind('\n') + 1);
    const std::vector<std::string_view> words = split(text.substr(line, open - line), ' ');
    at = open + 2;
    if (words.empty() || !is_one_of(words[0], "CCEffect CCProgram")) continue;
    const size_t close = text.find("}%", at);
    if (close == text.npos) break;
    sections.push_back({words.size() > 1 ? words[1] : "", line, at, close});
    at = close + 2;
  }
  return sections;
}

Numbers numbers_in(const Data& data) {
  Numbers numbers;
  if (is_one_of(data.text, "true false")) return {data.text == "true" ? 1.0 : 0.0};
  if (const auto number = to_number(data.text)) return {*number};
  for (const Data& item : data.items) numbers.push_back(to_number(item.text).value_or(0));
  return numbers;
}

// A tooltip may go on to explain itself.
std::string_view first_clause(std::string_view text) {
  for (const char* mark : {"。", "，", "（", ". ", ", ", " ("}) text = text.substr(0, text.find(mark));
  return text;
}

std::string annotation_for(const Data& property, const glsl::Type& type) {
  if (type.sampler) return type.name() == "sampler2D" ? "texture[sprite] filter=linear clamp" : "";
  Numbers values = numbers_in(property["value"]);
  if (!has_control(type) || values.empty()) return "";
  values.resize(type.rows);
  const Data& editor = property[property["editor"].empty() ? "inspector" : "editor"];
  std::string annotation = control_for(editor["type"].text == "color" ? "color" : property.key, type, values,
                                       numbers_in(editor["range"]));
  const std::string_view label =
      first_clause(editor[editor["displayName"].empty() ? "tooltip" : "displayName"].text);
  if (label.empty()) return annotation;
  const bool is_chinese = std::ranges::any_of(label, [](char c) { return c & 0x80; });
  return fill(is_chinese ? "{0} en={2} zh={1}" : "{0} en={1}",
              {annotation, quoted(label), quoted(property.key)});
}

using Properties = Map<std::string_view, const Data*>;

// Annotates each `type name;` that is a property, at file scope or in a block of uniforms.
void annotate_properties(Splices& splices, std::string_view text, const Section& program,
                         const Properties& properties) {
  glsl::Spellings spellings;
  const std::vector<Token> tokens =
      glsl::lex(text.substr(program.inner_begin, program.inner_end - program.inner_begin), spellings);
  bool in_uniform = false;
  for (size_t i = 0, depth = 0; i < tokens.size(); ++i) {
    const std::string_view word = tokens[i].text;
    depth += (word == "{") - (word == "}" && depth > 0);
    in_uniform |= word == "uniform";
    if (word != ";" || !in_uniform) continue;
    in_uniform = depth > 0;
    const bool is_annotated =
        i + 1 < tokens.size() && !tokens[i + 1].opens_line && tokens[i + 1].text.contains("//!");
    const Data* property = i < 2 || is_annotated ? nullptr : properties.value_or(tokens[i - 1].text, nullptr);
    if (!property) continue;
    const std::string annotation = annotation_for(*property, glsl::type_named(tokens[i - 2].text));
    if (!annotation.empty())
      splices.insert(program.inner_begin + tokens[i].end, fill(" //! {0}\r", {annotation}));
  }
}

// `fs`, or `fs:frag` for a function that returns the stage's result.
struct Entry {
  explicit Entry(std::string_view text)
      : program(text.substr(0, text.find(':'))),
        function(text.substr(std::min(program.size() + 1, text.size()))) {}
  std::string_view program, function;
};

}  // namespace

std::optional<std::string> from_cocos_effect(std::string_view text, Diagnostics& diagnostics) {
  const std::vector<Section> sections =
      text.contains("CCEffect") ? sections_of(text) : std::vector<Section>();
  const auto header = std::ranges::find(sections, "", &Section::name);
  if (header == sections.end()) return std::nullopt;
  const int line = 1 + count_line_breaks(text.substr(0, header->begin));
  const Data effect =
      read_data(text.substr(header->inner_begin, header->inner_end - header->inner_begin)).value_or(Data());
  const Data& passes = effect.find("passes");
  if (passes.items.empty()) {
    diagnostics.error(line, "cocos-unreadable");
    return std::nullopt;
  }
  const Data& pass = passes.items[0];
  const Entry vertex(pass["vert"].text), fragment(pass["frag"].text);
  if (fragment.program.empty() || !std::ranges::contains(sections, fragment.program, &Section::name))
    diagnostics.error(line, "cocos-no-program", {fragment.program});
  passes.items.size() > 1 ? diagnostics.warn(line, "cocos-passes") : diagnostics.note(line, "cocos-effect");
  Properties properties;
  for (const Data& property : pass["properties"].items) properties[property.key] = &property;

  Splices splices(text);
  for (const Section& section : sections) {
    const size_t end = section.inner_end + 2;
    if (section.name.empty()) {
      const bool blends = pass["blendState"].find("blend").text == "true";
      splices.replace(
          section.begin, end,
          fill("#pragma cocos\r{0}", {blends ? "//! blend[src_alpha, one_minus_src_alpha]\r" : ""}));
      continue;
    }
    const bool is_vertex = section.name == vertex.program, is_fragment = section.name == fragment.program;
    // Any other program is a chunk that a stage may include, or belongs to another pass.
    const bool is_used = is_vertex || is_fragment || text.contains(fill("#include <{0}>", {section.name}));
    splices.replace(section.begin, section.inner_begin,
                    is_vertex     ? "#ifdef VERTEX\r"
                    : is_fragment ? "#ifdef FRAGMENT\r"
                    : is_used     ? "#if 1\r"
                                  : "#if 0\r");
    if (is_used) annotate_properties(splices, text, section, properties);
    const std::string_view function = is_vertex ? vertex.function : is_fragment ? fragment.function : "";
    const std::string main =
        fill("void main() { {0} = {1}(); }", {is_vertex ? "gl_Position" : "gl_FragColor", function});
    splices.replace(section.inner_end, end,
                    fill("\r{0}\r#endif\r", {function.empty() || function == "main" ? "" : main}));
  }
  return splices.finish();
}

}  // namespace fogbow
