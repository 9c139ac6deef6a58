// Follows calls and macros from `main`, to learn which names a stage can really use.
#include "parser/reader.h"

namespace fogbow {

Names reached_names(Tokens tokens) {
  // What each function or macro mentions. The initialisers of globals belong to `main`.
  std::unordered_map<std::string_view, std::vector<std::string_view>> mentions;
  std::string_view owner, macro, callee;
  int depth = 0;
  bool has_main = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.kind == TokenKind::comment) continue;
    if (token.kind == TokenKind::hash)
      macro = i + 2 < tokens.size() && tokens[i + 1].text == "define" ? tokens[i + 2].text : "";
    if (token.kind == TokenKind::word) {
      if (const std::string_view user = token.in_directive ? macro : owner; !user.empty())
        mentions[user].push_back(token.text);
    }
    if (token.in_directive || token.kind != TokenKind::symbol) continue;
    const char symbol = token.text[0];
    if (depth == 0 && owner.empty()) {
      if (symbol == '(' && i > 0) callee = tokens[i - 1].text;
      if (symbol == '{') owner = callee;
      if (symbol == '=') owner = "main";
      has_main |= symbol == '{' && callee == "main";
    }
    depth += symbol == '{' || symbol == '(' ? 1 : (symbol == '}' || symbol == ')') && depth > 0 ? -1 : 0;
    if (depth == 0 && (symbol == '}' || symbol == ';')) owner = callee = {};
  }

  Names reached;
  std::vector<std::string_view> pending = {"main"};
  // Braces that pair up only once the compiler has chosen its branches can hide `main`.
  if (!has_main) {
    for (const Token& token : tokens) reached.insert(token.text);
  }
  while (!pending.empty()) {
    const auto found = mentions.find(pending.back());
    pending.pop_back();
    if (found == mentions.end()) continue;
    for (const std::string_view name : found->second) {
      if (reached.insert(name).second) pending.push_back(name);
    }
  }
  return reached;
}

}  // namespace fogbow
