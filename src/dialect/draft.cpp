#include "dialect/draft.h"

#include <algorithm>

namespace fogbow {

Draft::Draft(Code read, Diagnostics& diagnostics) : code(std::move(read)), diagnostics(diagnostics) {
  for (const Token& comment : code.comments) {
    if (comment.text.starts_with("//")) line_comments_[comment.line] = &comment;
  }
}

void Draft::note(int line, Phrase phrase, Arguments arguments) {
  constexpr int kMostLines = 6;
  std::string key(phrase);
  for (const std::string_view argument : arguments) append_listed(key, argument);
  Noted& noted = noted_[key];
  if (noted.line == line || ++noted.count > kMostLines) return;
  noted.line = line;
  diagnostics.note(line, phrase, arguments);
}

void Draft::respell(const Token& token, std::string_view text) {
  edits.replace(token, text);
  note(token.line, "respelled", {token.text, text});
}

const Token* Draft::comment_on(int line) const {
  const auto found = line_comments_.find(line);
  return found == line_comments_.end() ? nullptr : found->second;
}

const Token* Draft::annotation_of(const Declaration& declaration) const {
  const Token* comment = comment_on(code[code[declaration.end].last].line);
  return comment && is_annotation(*comment) ? comment : nullptr;
}

// An input has several names, and one that the author has not taken can mean nothing else.
std::string_view Draft::need_uniform(std::string_view type, std::span<const std::string_view> aliases,
                                     std::string_view& chosen) {
  if (!chosen.empty()) return chosen;
  const auto unused = std::ranges::find_if(aliases, [this](std::string_view alias) {
    return !code.macros.contains(alias) && std::ranges::count(code.tokens, alias, &Lexeme::text) == 0 &&
           std::ranges::count(code.undeclared, alias, &Lexeme::text) == 0;
  });
  chosen = unused == aliases.end() ? aliases[0] : *unused;
  header.insert(header.begin(),
                {code.stages, fill("uniform {0} {1};", {chosen == "iResolution" ? "vec3" : type, chosen})});
  return chosen;
}

std::string_view Draft::need_time() {
  static constexpr std::string_view kAliases[] = {"u_time", "iTime", "time", "iGlobalTime"};
  return need_uniform("float", kAliases, time_);
}

std::string_view Draft::need_resolution() {
  static constexpr std::string_view kAliases[] = {"u_resolution", "resolution", "iResolution"};
  return need_uniform("vec2", kAliases, resolution_);
}

}  // namespace fogbow
