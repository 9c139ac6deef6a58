#include "probe/instrument.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/word_set.h"
#include "probe/capture.h"

namespace fogbow {
namespace {

using glsl::Node;
using glsl::Storage;
using glsl::Symbol;
using std::to_string;

constexpr char kPrelude[] = {
#embed "src/probe/prelude.glsl"
    , 0};

constexpr char kScreenStage[] = {
#embed "shaders/lib/screen.vert"
    , 0};

// Of the inputs of a trace, whose first records they would otherwise crowd.
constexpr int kMostInputRecords = 512;

Place authors(Place place) { return place.file == kAddedFile ? Place() : place; }

// Those that main can call, and main, in the order of the text.
std::vector<const Node*> reachable_functions(const glsl::Shader& shader) {
  std::vector<const Node*> found = {shader.function("main")->node};
  std::unordered_set<const Symbol*> seen;
  for (size_t i = 0; i < found.size(); ++i) {
    glsl::walk(*found[i], [&](const Node& node) {
      const bool calls = node.kind == Node::Kind::call && node.symbol && node.symbol->node->body();
      if (calls && seen.insert(node.symbol).second) found.push_back(node.symbol->node);
    });
  }
  std::ranges::sort(found, {}, &Node::token);
  return found;
}

// GLSL for the three words of each record.
std::vector<std::string> records_of(const Piece& piece) {
  std::vector<std::string> records;
  if (!piece.indices.empty()) {
    std::vector<std::string> indices = piece.indices;
    indices.resize(kMostIndices, "0");
    records.push_back(fill("ivec3({0}, {1}, {2})", {indices[0], indices[1], indices[2]}));
  }
  for (const std::string& column : columns_of(piece)) {
    records.push_back(column + ".xyz");
    if (piece.type.rows == 4) records.push_back(column + ".www");
  }
  return records;
}

class Instrumenter {
  using Kind = Change::Kind;

 public:
  Instrumenter(const glsl::Shader& shader, Purpose purpose, const Watched& watched)
      : shader_(shader), purpose_(purpose), watched_(watched), edits_(shader) {}

  Instrumented run() {
    list_functions();
    if (purpose_ == Purpose::probe) choose_probed();
    if (purpose_ == Purpose::watch) choose_watched();
    const std::string start = note_globals();
    rename_main(shader_, edits_);
    if (purpose_ >= Purpose::trace) pass_callers();
    for (const Node* function : definitions_) {
      const Piece caller{"Fogbow_caller", "", glsl::kInt, {}};
      const Notes entry = notes_for({Kind::call, function->place, function->symbol, nullptr, caller});
      edits_.wrap(function->body()->first, "", as_statements(entry));
      hook_changes(shader_, *function, edits_, [this](const Change& change) { return notes_for(change); });
    }
    make_plain(shader_, Storage::out, edits_);
    if (replays()) make_plain(shader_, Storage::in, edits_);
    result_.lanes = lanes_of(shader_);
    if (replays() && (result_.lanes == 1 || discards(shader_))) let_loops_end();

    const bool main_is_numbered = purpose_ >= Purpose::trace && number_of(shader_.function("main")) >= 0;
    const std::string footer =
        fill("void main() {\nFogbow_begin();\n{0}{1}\nFogbow_entry({2});\nFogbow_end({3});\n}\n",
             {replays() ? load_inputs(shader_) : "", start, main_is_numbered ? "0" : "", color()});
    result_.shader = edits_.print({.header = header(), .footer = footer});
    return std::move(result_);
  }

 private:
  bool replays() const { return purpose_ <= Purpose::trace; }

  int number_of(const Symbol* function) const {
    const auto found = numbers_.find(function);
    return found == numbers_.end() ? -1 : found->second;
  }

  // Fogbow's own functions have no number and no sites, unless the whole stage is Fogbow's.
  void list_functions() {
    definitions_ = reachable_functions(shader_);
    const bool all_added = std::ranges::all_of(definitions_, &Symbol::is_added, &Node::symbol);
    for (const Node* node : definitions_) {
      if (node->symbol->is_added() && !all_added) continue;
      numbers_[node->symbol] = static_cast<int>(result_.functions.size());
      Function function{glsl::without_prefixes(node->text), authors(node->place).file, {}};
      for (const glsl::Token& token : shader_.tokens_of(*node)) {
        const bool is_new = function.lines.empty() || token.place.line > function.lines.back();
        if (is_new && token.place.file == function.file) function.lines.push_back(token.place.line);
      }
      result_.functions.push_back(std::move(function));
    }
  }

  static bool is_shown_input(const Symbol& symbol) {
    return symbol.storage == Storage::uniform && symbol.uses > 0;
  }

  // In the order of a probe's results: the inputs and globals, then the entry point's own variables.
  void choose_probed() {
    std::vector<const Symbol*> locals;
    std::unordered_set<const Symbol*> named;
    for (const Node* function : definitions_) {
      if (number_of(function->symbol) < 0 || !is_one_of(function->text, "main mainImage transition"))
        continue;
      glsl::walk(*function, [&](const Node& node) {
        const bool declares = node.kind == Node::Kind::declarator || node.kind == Node::Kind::parameter;
        if (declares && node.symbol->kind != Symbol::Kind::member) locals.push_back(node.symbol);
        if (node.kind == Node::Kind::name) named.insert(node.symbol);
      });
    }
    std::vector<const Symbol*> chosen = stage_inputs(shader_);
    for (const Symbol* global : shader_.globals()) {
      const bool is_variable = global->storage == Storage::none || global->storage == Storage::out;
      if (is_shown_input(*global) || (is_variable && named.contains(global))) chosen.push_back(global);
    }
    std::ranges::sort(chosen, {}, &Symbol::token);
    chosen.append_range(locals);

    int columns = 0;
    for (const Symbol* variable : chosen) {
      if (columns > kMostProbedColumns) break;
      for (const Piece& piece : pieces_of(whole(*variable))) {
        probed_[variable].append_range(add_site({Kind::unset, variable->place, nullptr, variable, piece}));
        columns += result_.sites.back().columns;
      }
    }
  }

  void choose_watched() {
    const std::string_view name =
        std::string_view(watched_.name).substr(0, watched_.name.find_first_of(".["));
    for (const Node* function : definitions_) {
      const bool uses_it = std::ranges::contains(shader_.tokens_of(*function), name, &glsl::Token::text);
      is_confined_ = is_confined_ || (uses_it && function->text == watched_.within);
    }
  }

  // Statements for what has a value before main starts.
  std::string note_globals() {
    Notes notes;
    const auto add = [&](Kind kind, const Symbol* variable) {
      if (kind == Kind::input && purpose_ != Purpose::probe && result_.records() > kMostInputRecords) return;
      notes.append_range(notes_for({kind, variable->place, nullptr, variable, whole(*variable)}));
    };
    for (const Symbol* input : stage_inputs(shader_)) add(Kind::input, input);
    for (const Symbol* global : shader_.globals()) {
      if (is_shown_input(*global)) add(Kind::input, global);
    }
    for (const Symbol* global : shader_.globals()) {
      if (global->storage != Storage::none && global->storage != Storage::out) continue;
      add(global->node->initialiser() && !global->is_added() ? Kind::declaration : Kind::unset, global);
    }
    return as_statements(notes);
  }

  bool is_traced(const Change& change) const {
    if (purpose_ == Purpose::blank || change.kind == Kind::unset) return false;
    // The initialiser of a global may have been moved into a function of Fogbow's.
    const bool was_moved = change.kind == Kind::assignment && change.place.file != kAddedFile;
    return !change.function || number_of(change.function) >= 0 || was_moved;
  }

  Notes notes_for(const Change& change) {
    Notes notes;
    if (purpose_ == Purpose::probe) {
      // A variable that a loop's condition declares cannot be named there.
      const auto found = probed_.find(change.variable);
      if (found != probed_.end() && change.value.code.starts_with(change.variable->name))
        notes = found->second;
    } else if (is_traced(change)) {
      for (Change part = change; const Piece& piece : pieces_of(change.value)) {
        const bool is_watched =
            piece.name == watched_.name &&
            (!is_confined_ || (change.function && change.function->name == watched_.within));
        part.value = piece;
        if (purpose_ != Purpose::watch || is_watched) notes.append_range(add_site(part));
      }
    }
    if (change.kind == Kind::discard) notes.emplace_back(replays() ? "Fogbow_discard()" : "discard");
    return notes;
  }

  Notes add_site(const Change& change) {
    const glsl::Type& type = change.value.type;
    int record = result_.records() + 1;
    result_.sites.push_back({.kind = change.kind,
                             .name = change.value.name,
                             .type = type.name(),
                             .base = type.base,
                             .rows = type.rows,
                             .columns = type.columns * std::max(type.length, 1),
                             .is_array = type.is_array(),
                             .indexed = !change.value.indices.empty(),
                             .place = authors(change.place),
                             .function = number_of(change.function),
                             .variable = change.variable ? change.variable->token : -1,
                             .record = record});
    Notes notes;
    for (const std::string& words : records_of(change.value)) {
      const int code = 2 * record++ + (notes.empty() && is_step(change.kind));
      notes.push_back(fill("Fogbow_note({0}, {1})", {to_string(code), words}));
    }
    return notes;
  }

  // Each function gets one more parameter: the number of the place that called it.
  void pass_callers() {
    const auto append = [this](int bracket, std::string_view text) {
      if (edits_.text_of(bracket - 1) == "void") edits_.replace(bracket - 1, "");
      const bool is_first = is_one_of(shader_.source.tokens[bracket - 1].text, "( void");
      edits_.wrap(bracket, fill("{0}{1}", {is_first ? "" : ", ", text}), "");
    };
    for (const Node& node : shader_.nodes) {
      if (number_of(node.symbol) < 0) continue;
      if (node.kind == Node::Kind::function) {
        append(node.body() ? node.body()->first - 1 : node.last - 1, "highp int Fogbow_caller");
      } else if (node.kind == Node::Kind::call) {
        const Node* around = node.enclosing(Node::Kind::function);
        append(node.last, to_string(result_.callers.size()));
        result_.callers.push_back({around ? number_of(around->symbol) : -1, authors(node.place)});
      }
    }
  }

  // For a replay that is discarded, or that has its record.
  void let_loops_end() {
    for (const Node& node : shader_.nodes) {
      if (node.kind < Node::Kind::for_loop || node.kind > Node::Kind::do_loop) continue;
      const Node& body = node.kind == Node::Kind::do_loop ? node[0] : *node.children.back();
      edits_.wrap(body, "{ if (Fogbow_records > Fogbow_enough) break; ", " }");
    }
  }

  // GLSL for the first output, as a vec4.
  std::string color() const {
    if (shader_.source.stage == glsl::Stage::vertex) return "gl_Position";
    constexpr std::string_view kPadding[] = {", 0, 0, 1", ", 0, 1", ", 1", ""};
    for (const Symbol* output : shader_.globals()) {
      if (output->storage == Storage::out && output->location <= 0)
        return fill("vec4({0}{1})", {bare_columns_of(whole(*output))[0], kPadding[output->type.rows - 1]});
    }
    return "vec4(0)";
  }

  std::string header() const {
    const std::pair<const char*, int> numbers[] = {{"REPLAY", replays()},
                                                   {"FAULT", purpose_ == Purpose::fault},
                                                   {"WORK", purpose_ == Purpose::work},
                                                   {"VERTEX", shader_.source.stage == glsl::Stage::vertex},
                                                   {"LANES", result_.lanes},
                                                   {"SLOTS", replays() ? slots_of(shader_) : 1},
                                                   {"ROW", kItemsPerRow}};
    std::string text;
    for (const auto& [name, value] : numbers)
      text += fill("#define FOGBOW_{0} {1}\n", {name, to_string(value)});
    return text + kPrelude;
  }

  const glsl::Shader& shader_;
  const Purpose purpose_;
  const Watched& watched_;
  glsl::Edits edits_;
  Instrumented result_;
  std::vector<const Node*> definitions_;
  std::unordered_map<const Symbol*, int> numbers_;   // of functions
  std::unordered_map<const Symbol*, Notes> probed_;  // what reports each variable whole
  bool is_confined_ = false;                         // to the function of the watch
};

}  // namespace

int Instrumented::site_of(int record) const {
  if (record > records()) return -1;
  return static_cast<int>(std::ranges::upper_bound(sites, record, {}, &Site::record) - sites.begin()) - 1;
}

std::string screen_stage() { return kScreenStage; }

Instrumented instrument(const glsl::Shader& shader, Purpose purpose, const Watched& watched) {
  return Instrumenter(shader, purpose, watched).run();
}

}  // namespace fogbow
