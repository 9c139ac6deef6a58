// Gives the fragment stage an output and a main, and has each main start with the draft's setup.
#include <algorithm>

#include "dialect/draft.h"
#include "syntax/constants.h"

namespace fogbow {
namespace {

constexpr std::string_view kOutput = "fogbow_gl_FragColor";

// Returns whether the shader uses the outputs that ES 3.00 dropped.
bool rename_old_outputs(Draft& draft) {
  const Code& code = draft.code;
  bool found = false;
  const auto rename = [&](const Lexeme& token) {
    found = true;
    draft.edits.replace(token, kOutput);
    draft.note(token.line, "output-stands-in", {token.text});
  };
  const auto rename_targets = [&](const std::vector<Lexeme>& tokens) {
    for (size_t i = 0; i + 3 < tokens.size(); ++i) {
      if (tokens[i].text != "gl_FragData" || tokens[i + 1].text != "[") continue;
      if (literal_value(tokens[i + 2].text) != 0 || tokens[i + 3].text != "]") {
        draft.diagnostics.error(tokens[i].line, "one-target");
      }
      rename(tokens[i]);
      for (size_t j = i + 1; j <= i + 3; ++j) draft.edits.replace(tokens[j], "");
    }
  };
  for (const Lexeme& use : code.undeclared) {
    if (use.text == "gl_FragColor") rename(use);
  }
  rename_targets(code.tokens);
  for (const auto& [name, macro] : code.macros) rename_targets(macro.body);
  return found;
}

const Lexeme* find_function(const Code& code, std::string_view type, std::string_view name) {
  for (const Declaration& declaration : code.declarations) {
    const Lexeme& token = code[declaration.name];
    const bool matches = token.text == name && code.type_of(declaration) == type;
    if (matches && token.stages & kFragment && code.body_of(declaration) != kNone) return &token;
  }
  return nullptr;
}

// The body of a main that calls another host's entry point, or nothing if none is needed. {0} is the output.
std::string wrapper_for(Draft& draft) {
  const Code& code = draft.code;
  if (find_function(code, "void", "main")) return "";
  if (const Lexeme* image = find_function(code, "void", "mainImage");
      image || code.macros.contains("mainImage")) {
    draft.note(image ? image->line : 1, "main-image");
    return "vec4 fogbow_color = vec4(0.0); vec2 fogbow_pixel = gl_FragCoord.xy; mainImage(fogbow_color, "
           "fogbow_pixel); {0} = fogbow_color;";
  }
  if (const Lexeme* transition = find_function(code, "vec4", "transition")) {
    draft.note(transition->line, "transition");
    return fill("{0} = transition(gl_FragCoord.xy / {1}.xy);", {"{0}", draft.need_resolution()});
  }
  return "";
}

void run_setup_first(Draft& draft) {
  const Code& code = draft.code;
  draft.header.push_back({code.stages, "void fogbow_setup();"});
  draft.footer.push_back({code.stages, "void fogbow_setup() {"});
  draft.footer.insert(draft.footer.end(), draft.setup.begin(), draft.setup.end());
  draft.footer.push_back({code.stages, "}"});
  for (const Declaration& declaration : code.declarations) {
    if (code[declaration.name].text == "main")
      draft.edits.insert_after(code[code.body_of(declaration)], " fogbow_setup();");
  }
}

}  // namespace

void add_entry_point(Draft& draft) {
  const Code& code = draft.code;
  const bool uses_old_output = rename_old_outputs(draft);
  const std::string wrapper = wrapper_for(draft);
  const auto own = std::ranges::find_if(code.declarations, [&code](const Declaration& declaration) {
    return declaration.storage == "out" && code.is_global(declaration) &&
           code[declaration.name].stages & kFragment;
  });
  const bool has_own = own != code.declarations.end();
  if (has_own && uses_old_output) {
    draft.diagnostics.error(code[own->name].line, "two-outputs", {code[own->name].text});
  }
  if (!has_own && (uses_old_output || !wrapper.empty()))
    draft.header.push_back({kFragment, fill("out vec4 {0};", {kOutput})});
  if (!draft.setup.empty()) run_setup_first(draft);
  if (wrapper.empty()) return;
  const std::string body = fill(wrapper, {has_own ? draft.edits.text_of(code[own->name]) : kOutput});
  // In a function of its own, so that a probe finds no variables in main that the author did not write.
  draft.footer.push_back({kFragment, fill("void fogbow_draw() { {0} }\nvoid main() { {1}fogbow_draw(); }",
                                          {body, draft.setup.empty() ? "" : "fogbow_setup(); "})});
}

}  // namespace fogbow
