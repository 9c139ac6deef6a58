// ES 3.00 wants a global's initialiser to be constant. Any other moves into a function, on the same line,
// that runs before main.
#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

using Names = std::unordered_set<std::string_view>;

// Variables, functions, inputs, and the macros that lead to any of them.
Names find_varying_names(const Draft& draft) {
  const Code& code = draft.code;
  Names varying = {"gl_FragCoord"};
  for (const Declaration& declaration : code.declarations) {
    if (code.is_global(declaration)) varying.insert(code[declaration.name].text);
  }
  for (const Declaration& declaration : code.declarations) {
    if (code.is_global(declaration) && declaration.storage == "const")
      varying.erase(code[declaration.name].text);
  }
  varying.insert(draft.supplied.begin(), draft.supplied.end());

  std::unordered_map<std::string_view, std::vector<std::string_view>> users;
  for (const auto& [name, macro] : code.macros) {
    for (size_t i = 0; i < macro.body.size(); ++i) {
      if (i == 0 || macro.body[i - 1].text != ".") users[macro.body[i].text].push_back(name);
    }
  }
  for (std::vector<std::string_view> queue(varying.begin(), varying.end()); !queue.empty();) {
    const std::string_view name = queue.back();
    queue.pop_back();
    for (const std::string_view user : users[name]) {
      if (varying.insert(user).second) queue.push_back(user);
    }
  }
  return varying;
}

// A copy of a conditional directive. An include guard has closed by the end of the file, so it is reopened.
std::string copy_of(const Draft& draft, size_t index) {
  const std::vector<Directive>& all = draft.code.directives;
  const std::vector<Lexeme>& tokens = all[index].tokens;
  const bool is_guard = all[index].name == "ifndef" && index + 1 < all.size() &&
                        all[index + 1].name == "define" && all[index + 1].tokens.size() > 1 &&
                        all[index + 1].tokens[1].text == tokens.back().text;
  if (is_guard) return "#if 1\n";
  std::string text = "#";
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (i > 0 && tokens[i].text.data() != tokens[i - 1].text.data() + tokens[i - 1].text.size()) text += ' ';
    text += draft.edits.text_of(tokens[i]);
  }
  return text + "\n";
}

}  // namespace

void defer_initialisers(Draft& draft) {
  const Code& code = draft.code;
  const Names varying = find_varying_names(draft);
  std::string calls;
  size_t directive = 0;
  int count = 0;
  // Each call lies under the same conditions as its function.
  const auto copy_conditions_up_to = [&](int position) {
    for (; directive < code.directives.size() && code.directives[directive].position <= position;
         ++directive) {
      if (is_one_of(code.directives[directive].name, "if ifdef ifndef elif else endif"))
        calls += copy_of(draft, directive);
    }
  };

  for (const Declaration& declaration : code.declarations) {
    const bool is_variable =
        declaration.storage.empty() ||
        (declaration.storage == "uniform" && draft.edits.text_of(code[declaration.start]).empty());
    if (!code.is_global(declaration) || !is_variable || declaration.equals == kNone) continue;
    bool is_constant = true;
    for (int i = declaration.equals + 1; i < declaration.end && is_constant; ++i)
      is_constant =
          code[i - 1].text == "." || !varying.contains(code[i].text) || draft.edits.text_of(code[i]).empty();
    if (is_constant) continue;

    const Lexeme& name = code[declaration.name];
    const std::string function = prefixed("set" + std::to_string(++count));
    draft.edits.insert_before(code[declaration.equals],
                              fill("; void {0}() { {1} ", {function, draft.edits.text_of(name)}));
    const bool list_goes_on = code[declaration.end].text == ",";
    draft.edits.replace(
        code[declaration.end],
        list_goes_on ? fill("; } {0} ", {draft.edits.text_of(code[declaration.type])}) : "; }");
    copy_conditions_up_to(declaration.name);
    calls += function + "();\n";
    draft.note(name.line, "initialiser-deferred", {name.text});
  }
  if (count == 0) return;
  copy_conditions_up_to(code.size());
  calls.pop_back();
  draft.setup.push_back({code.stages, calls});
}

}  // namespace fogbow
