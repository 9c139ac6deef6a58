// Writes out the shaders that the driver compiles. Text is blanked, never removed, so lines keep their
// numbers.
#include <algorithm>

#include "parser/reader.h"

namespace fogbow {
namespace {

// The holes are the outputs that the fragment stage asks for, and their assignments.
constexpr char kDefaultVertexStage[] = {
#embed "shaders/lib/default.vert"
    , 0};

constexpr char kSamplingVertexStage[] = {
#embed "shaders/lib/screen.vert"
    , 0};

// Replaces a fragment stage's main. Pixel i holds, as exact bits, the function of the aid that
// fogbow_slot numbers at the ith point of a sweep; its fourth component counts the other three. The hole
// takes the calls.
constexpr char kSamplingMain[] = {
#embed "shaders/lib/sampling.frag"
    , 0};

void blank(std::string& text, std::string_view source, std::string_view part) {
  for (char& letter : std::span(text).subspan(part.data() - source.data(), part.size())) {
    if (letter != '\n') letter = ' ';
  }
}

std::string without_dropped(const StageSource& stage) {
  std::string text(stage.source);
  for (size_t i = 0; i < stage.tokens.size(); ++i) {
    const Token& token = stage.tokens[i];
    if (stage.fates[i] != Fate::kept || (token.kind == TokenKind::comment && token.text[1] == '/'))
      blank(text, stage.source, token.text);
  }
  return text;
}

// Of the switches that are on and that the compiler will meet.
std::string definitions_for(const StageSource& stage) {
  std::string definitions;
  std::vector<std::string_view> unmet;
  for (const Switch& macro : stage.switches) {
    if (macro.defined) unmet.push_back(macro.name);
  }
  for (const Token& token : stage.kept) {
    const bool may_be_switch = std::string_view("SFVPO").contains(token.text[0]);
    if (may_be_switch && std::erase(unmet, token.text)) definitions += fill("#define {0} 1\n", {token.text});
  }
  return definitions;
}

// #version has to come first, so definitions go on the second line.
std::string with_definitions(std::string text, std::string_view definitions) {
  size_t length = 0;
  for (const char letter : text) {
    // After a backslash, a space keeps the next line from being joined on.
    while (letter == '\n' && length > 1 && text[length - 1] == ' ' && text[length - 2] != '\\') --length;
    text[length++] = letter;
  }
  text.resize(length);
  return text.insert(std::min(text.find('\n'), length), fill("\n{0}#line 2", {definitions}));
}

StageSource select_stage(std::string_view source, Tokens tokens, std::vector<Switch> switches, bool vertex) {
  switches.push_back({"VERTEX", vertex});
  switches.push_back({"FRAGMENT", !vertex});
  StageSource stage{.source = source, .tokens = tokens, .fates = resolve_conditions(tokens, switches)};
  stage.switches = std::move(switches);
  stage.kept.reserve(tokens.size());
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (stage.fates[i] == Fate::kept) stage.kept.push_back(tokens[i]);
  }
  stage.globals = find_globals(stage.kept);
  return stage;
}

bool defines_main(const StageSource& stage) {
  return std::ranges::contains(stage.globals, "main", &Global::name);
}

// In world space, in the order of Field.
constexpr const char* kFieldValues[] = {
    "0",
    "fogbow_model * vec4(fogbow_position, 1.0)",
    "normalize(fogbow_worldNormalMatrix * vec4(fogbow_normal, 0.0))",
    "vec4(fogbow_uv, 0.0, 1.0)",
    "fogbow_color",
    "vec4(normalize(mat3(fogbow_model) * fogbow_tangent.xyz), fogbow_tangent.w)",
    "normalize(fogbow_model * vec4(fogbow_bitangent, 0.0))",
};

}  // namespace

std::string macro_for(std::string_view prefix, std::string_view name) {
  std::string macro(prefix);
  for (const char letter : name) {
    const bool digit = letter >= '0' && letter <= '9';
    const char upper = static_cast<char>(letter & ~0x20);
    macro += digit ? letter : upper >= 'A' && upper <= 'Z' ? upper : '_';
  }
  return macro;
}

Branch select_branch(std::string_view source, Tokens tokens, std::span<const Annotation* const> annotations,
                     std::vector<Switch> switches) {
  Branch branch{.switches = std::move(switches)};
  branch.fragment = select_stage(source, tokens, branch.switches, false);
  if (names_a_stage(tokens)) branch.vertex = select_stage(source, tokens, branch.switches, true);
  const std::vector<Fate>& fates = branch.vertex.fates.empty() ? branch.fragment.fates : branch.vertex.fates;
  for (const Annotation* annotation : annotations) {
    if (branch.fragment.fates[annotation->token] != Fate::dropped ||
        fates[annotation->token] != Fate::dropped)
      branch.annotations.push_back(annotation);
  }
  // In a file with passes or objects, only some of them may have a vertex stage.
  const bool divided = std::ranges::any_of(
      branch.switches, [](const Switch& macro) { return macro.name[0] == 'P' || macro.name[0] == 'O'; });
  branch.own_vertex_stage = fates != branch.fragment.fates && (!divided || defines_main(branch.vertex));
  if (!branch.own_vertex_stage) branch.vertex = {};
  return branch;
}

std::string stage_text(const StageSource& stage) {
  return with_definitions(without_dropped(stage), definitions_for(stage));
}

std::string default_vertex_stage(Reader& reader, std::span<const Global> fragment_globals) {
  std::string outputs;
  std::string assignments;
  constexpr size_t kMostVaryings = 64;
  std::vector<std::string_view> names;  // one may be declared in each branch of an #if
  for (const Global& input : fragment_globals) {
    if ((input.storage != "in" && input.storage != "varying") || std::ranges::contains(names, input.name))
      continue;
    names.push_back(input.name);
    if (!within_limit(reader.diagnostics, names.size(), kMostVaryings, "too-many-varyings", input.line))
      break;
    outputs +=
        fill("{0}out {1} {2};", {input.qualifiers.contains("flat") ? "flat " : "", input.type, input.name});
    std::string value = "0";
    if (input.name == "v_uv0") {
      reader.outline.top_left_origin = true;
      value = "vec4(fogbow_uv.x, 1.0 - fogbow_uv.y, 0.0, 1.0)";
    } else if (const Field field = field_named(input.name); field != Field::none) {
      value = kFieldValues[static_cast<int>(field)];
    } else {
      reader.say_once(Severity::warning, input.line, kUnfed, {input.name});
    }
    assignments += fill("{0} = {1}({2});", {input.name, input.type, value});
  }
  return fill(kDefaultVertexStage, {outputs, assignments});
}

Shaders sampling_shaders(const StageSource& fragment, const Reader& reader) {
  const std::vector<AidLabels>& aids = reader.outline.aids;
  std::string calls;
  for (size_t row = 0; row < aids.size(); ++row) {
    if (reader.lesson.aids[row].pass == kOff ||
        !std::ranges::contains(fragment.globals, aids[row].function, &Global::name))
      continue;
    calls += fill("if (fogbow_slot == {0}) fogbow_bits = floatBitsToUint(fogbow_widen({1}({2})));",
                  {std::to_string(row), aids[row].function,
                   reader.lesson.aids[row].kind == AidKind::plot ? "fogbow_x" : ""});
  }
  if (calls.empty()) return {};

  // Inputs and outputs become plain globals, so that the stage links with any other and has one output.
  std::string text = without_dropped(fragment);
  for (const Global& global : fragment.globals) {
    if (!global.storage.empty() && global.storage != "uniform")
      blank(text, fragment.source, global.qualifiers);
  }
  text = with_definitions(text, "#define main fogbow_main\n" + definitions_for(fragment));
  return {kSamplingVertexStage, text + fill(kSamplingMain, {calls})};
}

std::vector<int> hidden_lines(const StageSource& vertex, const StageSource& fragment) {
  std::vector<int> lines;
  bool divides_stages = false;  // within #ifdef VERTEX, its #else or its #endif, which a reader needs to see
  std::string open;             // that flag for each #if that is open
  for (size_t i = 0; i < fragment.tokens.size(); ++i) {
    const Token& token = fragment.tokens[i];
    if (token.kind == TokenKind::hash) {
      const Tokens directive = directive_at(fragment.tokens.subspan(i));
      const std::string_view name = directive.size() > 1 ? directive[1].text : "";
      if (name.starts_with("if")) open.push_back(names_a_stage(directive));
      divides_stages = !open.empty() && open.back();
      if (name == "endif" && !open.empty()) open.pop_back();
    }
    const auto shows = [&](Fate fate) {
      return fate == Fate::kept || (fate == Fate::decided && divides_stages);
    };
    if (shows(vertex.fates[i]) || shows(fragment.fates[i])) continue;
    // Blank lines inside a dropped branch go with it.
    const bool follows_dropped =
        i > 0 && !lines.empty() && lines.back() >= fragment.tokens[i - 1].line &&
        (fragment.fates[i] == Fate::dropped || fragment.fates[i - 1] == Fate::dropped);
    const int first =
        follows_dropped ? lines.back() + 1 : std::max(token.line, lines.empty() ? 0 : lines.back() + 1);
    const int last = token.line + static_cast<int>(std::ranges::count(token.text, '\n'));
    for (int line = first; line <= last; ++line) lines.push_back(line);
  }
  return lines;
}

}  // namespace fogbow
