// Whatever else stands for a control becomes an annotated uniform: a #define or a const with an annotation,
// and a uniform's default in an initialiser or in gl-transitions' comment.
#include <algorithm>

#include "annotation/annotation.h"
#include "annotation/setting.h"
#include "annotation/write.h"
#include "base/word_set.h"
#include "dialect/port.h"
#include "glsl/operators.h"
#include "lesson/names.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;
using glsl::Token;

// Reads `// = 2.5`, `/* = true */` or `// = vec2(-1, 1)`. A remark may follow the value, but not arithmetic.
Numbers default_in(const glsl::Comment* comment, const glsl::Type& type) {
  constexpr size_t kLongestDefault = 200;
  if (!comment) return {};
  const std::string_view text = comment->token.text;
  glsl::Spellings spellings;
  const std::vector<Token> all =
      glsl::lex(text.substr(2, std::min(text.size() - (text[1] == '*' ? 4 : 2), kLongestDefault)), spellings);
  glsl::Tokens rest = all;
  const auto accept = [&rest](std::string_view expected) {
    const bool found = !rest.empty() && rest[0].text == expected;
    if (found) rest = rest.subspan(1);
    return found;
  };
  if (!accept("=")) return {};
  const bool constructed =
      !rest.empty() && glsl::type_named(rest[0].text) && accept(rest[0].text) && accept("(");
  Numbers values;
  do {
    const double sign = accept("-") ? -1 : 1;
    if (rest.empty()) return {};
    const std::string_view word = rest[0].text;
    const glsl::Literal literal =
        rest[0].kind == Token::Kind::number ? glsl::read_literal(word) : glsl::Literal();
    if (literal.base == glsl::Base::unknown && !is_one_of(word, "true false")) return {};
    values.push_back(sign * (word == "true" ? 1 : literal.value));
    accept(word);
  } while (constructed && accept(","));
  if ((constructed && !accept(")")) || (!rest.empty() && is_one_of(rest[0].text, "+ - * /"))) return {};
  if (values.size() == 1) return Numbers(type.rows, values[0]);
  return std::ssize(values) == type.rows ? values : Numbers();
}

// The block comment between a variable's name and its comma or semicolon.
const glsl::Comment* comment_within(const glsl::Source& source, const Node& declarator) {
  const auto found = std::ranges::lower_bound(source.comments, declarator.last + 1, {}, &glsl::Comment::next);
  const bool within = found != source.comments.end() && found->next == declarator.last + 1;
  return within && found->live && found->token.text.starts_with("/*") ? &*found : nullptr;
}

void declare_uniform(Port& port, int token, Place place, std::string_view type, std::string_view name,
                     std::string_view comment) {
  port.declare(token, place, fill("uniform {0} {1}; {2}", {type, name, comment}));
}

// The 0 in `uniform float uTime = 0.0;` only holds a place, while a value for `ratio` or `lightDir` is meant.
bool is_set_by_figure(const Symbol& uniform) {
  const bool hosts_have_it =
      uniform.hides && uniform.hides->storage == Storage::uniform && uniform.name != "ratio";
  const Input input = input_named(uniform.name, uniform.type.is_matrix());
  return hosts_have_it || (uniform.node->initialiser() &&
                           (input == Input::time || input == Input::resolution || input >= Input::model));
}

void adapt_uniform(Port& port, const Symbol& uniform) {
  const Node* initialiser = uniform.node->initialiser();
  const glsl::Comment* comment = port.comment_of(uniform);
  if (port.is_annotated(uniform) || is_set_by_figure(uniform)) {
    if (!initialiser) return;
    port.edits.remove(*initialiser);
    port.edits.replace(initialiser->first - 1, "");
    return port.note(uniform.place, "initialiser-dropped", {uniform.name});
  }
  Numbers values;
  if (has_control(uniform.type)) {
    values = initialiser ? initialiser->value
                         : default_in(comment_within(port.shader.source, *uniform.node), uniform.type);
    if (values.empty() && !initialiser) values = default_in(comment, uniform.type);
  }
  if (values.empty() || std::ranges::any_of(values, [](double value) { return std::abs(value) > 1e30; })) {
    if (!initialiser) return;
    port.fates[&uniform] = Port::Fate::plain;
    return port.note(uniform.place, "initialiser-plain", {uniform.name});
  }

  const std::string annotation = control_for(uniform.name, uniform.type, values);
  const Place place = port.place_for(uniform);
  const bool alone = place == uniform.place;
  // A remark beside it stays, and is its label.
  const std::string_view remark = alone && comment && initialiser ? comment->token.text : "";
  if (alone && comment) port.edits.erase(*comment);
  port.fates[&uniform] = Port::Fate::removed;
  declare_uniform(port, uniform.token, place, uniform.type.name(), port.name_of(uniform),
                  fill("{0} //! {1}", {remark, annotation}));
  port.note(uniform.place, "default-is-control", {uniform.name, annotation});
}

void adapt_constant(Port& port, const Symbol& constant, const glsl::Comment& comment) {
  const std::string type = constant.type.name(), name = glsl::prefixed(constant.name);
  const std::string_view annotation = comment.token.text;
  const Node& initialiser = *constant.node->initialiser();
  const bool is_fixed = std::ranges::contains(port.reading.fixed, &constant);
  port.edits.erase(comment);
  port.edits.remove(initialiser);
  // It keeps its declaration and its scope, and takes its value from the control.
  const std::string uniform = glsl::prefixed(name);
  port.edits.replace(initialiser.first,
                     is_fixed ? setting_of(constant.name, annotation, type, port.macros) : uniform);
  if (!is_fixed) port.fates[&constant] = Port::Fate::plain;
  declare_uniform(port, constant.token, port.place_for(constant), type, uniform,
                  is_fixed ? with_option(annotation, "recompile") : annotation);
}

void adapt_macro(Port& port, const MacroControl& control) {
  const bool is_feature = control.kind == MacroControl::Kind::feature;
  const glsl::Comment* comment = is_feature ? nullptr : port.comment_on(control.place);
  if (!comment && !is_feature) return;
  if (comment) port.edits.erase(*comment);
  if (is_feature) port.note(control.place, "feature-macro", {control.name});
  declare_uniform(port, comment ? comment->next : port.shader.source.start,
                  is_feature ? port.added_place() : control.place, control.type, glsl::prefixed(control.name),
                  control.recompiles ? with_option(control.annotation, "recompile") : control.annotation);
}

}  // namespace

void make_controls(Port& port) {
  for (const MacroControl& control : port.reading.macro_controls) adapt_macro(port, control);
  // On a line that has both, the annotation is the uniform's and not the constant's.
  Set<const glsl::Comment*> of_uniforms;
  for (const Symbol& symbol : port.shader.symbols) {
    if (!symbol.is_added() && symbol.kind == Symbol::Kind::variable && symbol.storage == Storage::uniform)
      of_uniforms.insert(port.comment_of(symbol));
  }
  const glsl::Comment* used = nullptr;
  for (const Symbol& symbol : port.shader.symbols) {
    if (symbol.is_added() || symbol.kind != Symbol::Kind::variable || port.fates.contains(&symbol)) continue;
    if (symbol.storage == Storage::uniform && symbol.node->parent->parent == port.shader.root)
      adapt_uniform(port, symbol);
    if (symbol.storage != Storage::constant || !symbol.node->initialiser()) continue;
    const glsl::Comment* comment = port.comment_of(symbol);
    if (!comment || of_uniforms.contains(comment) || !declares_control(comment->token.text)) continue;
    if (std::exchange(used, comment) == comment)
      return port.diagnostics.error(symbol.place, "constants-share-line");
    adapt_constant(port, symbol, *comment);
  }
}

}  // namespace fogbow
