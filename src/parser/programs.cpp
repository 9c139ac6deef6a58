// Reads one draw's program: its two stages, and what feeds each of their uniforms and attributes.
#include <algorithm>

#include "base/numbers.h"
#include "base/word_set.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr size_t kMostSamplers = 16;
constexpr size_t kMostAttributes = 16;

// Shadertoy gives the size of iChannelN in iChannelResolution[N].
void add_texture_size(Uniform size, int channel, Program& program) {
  const auto sampler = std::ranges::find(program.samplers, fill("iChannel{0}", {channel}), &Sampler::name);
  if (sampler == program.samplers.end()) return;
  size.sampler = static_cast<int>(sampler - program.samplers.begin());
  program.uniforms.push_back(std::move(size));
}

// Returns the feeds of the uniforms, samplers aside, and of the inputs.
Feeds read_slots(Reader& reader, const Pair& pair, Program& program) {
  Feeds feeds;
  Names done;  // a uniform that both stages declare is read once, where it has its annotation
  for (const bool annotated : {true, false}) {
    for (const Slot& slot : pair.slots) {
      if (!slot.is_uniform() || (slot.annotation != nullptr) != annotated || !done.insert(slot.name))
        continue;
      if (slot.type.base != glsl::Base::sampler) {
        feeds.emplace_back(&slot, read_feed(reader, slot));
      } else if (within_limit(reader.diagnostics, program.samplers.size() + 1, kMostSamplers,
                              "too-many-textures", slot.variable->place)) {
        program.samplers.push_back(read_sampler(reader, slot));
      }
    }
  }
  for (const Slot& slot : pair.slots) {
    if (!slot.is_uniform()) feeds.emplace_back(&slot, read_feed(reader, slot));
  }
  return feeds;
}

void add_uniforms(Reader& reader, const Feeds& feeds, Program& program) {
  for (const auto& [slot, feed] : feeds) {
    if (!slot->is_uniform()) continue;
    if (!feed.is_set() && slot->is_read())
      reader.diagnostics.warn(slot->variable->place, kUnset, {slot->family});
    const Uniform& uniform = feed.attribute.value;
    if (uniform.input == Input::texture_size) {
      add_texture_size(uniform, slot->element, program);
    } else if (uniform.shape.size > 0) {
      // One that is unset is still given its zeros, since the program may be shared with a lesson that sets
      // it.
      program.uniforms.push_back(uniform);
    }
  }
}

bool may_vary(const Feeds::value_type& input) {
  const auto& [slot, feed] = input;
  return slot->type.base == glsl::Base::real && !slot->type.is_matrix() &&
         (!slot->annotation || feed.attribute.field != Field::none);
}

// How many of a table's columns each attribute takes: as many as it has components, unless `sizes` says.
std::vector<int> share_columns(std::span<Feeds::value_type* const> inputs, std::string_view sizes,
                               int columns) {
  std::vector<int> shares;
  const std::vector<std::string_view> given = split(sizes, ',');
  int total = 0;
  for (size_t next = 0; const auto* input : inputs) {
    const int size = may_vary(*input) ? input->first->type.rows : 0;
    const double share = size > 0 && next < given.size() ? to_number(given[next++]).value_or(size) : size;
    total += shares.emplace_back(static_cast<int>(std::clamp<double>(share, 0, size)));
  }
  // A C array leaves out the w and the alpha that GL supplies, and then the z.
  for (size_t i = 0; sizes == "fit" && i <= shares.size() && total > columns; ++i) {
    int& share = shares[i % shares.size()];
    if (share == (i < shares.size() ? 4 : 3)) --share, --total;
  }
  return shares;
}

// `columns` is 0 unless a vertex table feeds them.
void add_attributes(Reader& reader, const Branch& draw, Feeds& feeds, int columns, Program& program) {
  std::vector<Feeds::value_type*> inputs;  // by location, else in order of declaration
  for (auto& input : feeds) {
    if (input.first->is_uniform()) continue;
    if (!within_limit(reader.diagnostics, inputs.size() + 1, kMostAttributes, "too-many-attributes",
                      input.first->variable->place))
      return;
    inputs.push_back(&input);
  }
  sort_by(inputs, [](const auto* input) { return input->first->order(); });

  const bool has_position = std::ranges::any_of(
      inputs, [](const auto* input) { return input->second.attribute.field == Field::position; });
  const auto row =
      std::ranges::find_if(draw.annotations, [](const Annotation* each) { return each->has("sizes"); });
  const std::vector<int> shares =
      share_columns(inputs, row == draw.annotations.end() ? "" : (*row)->option("sizes"), columns);
  for (int column = 0, i = 0; auto* input : inputs) {
    const int share = shares[i++];
    auto& [slot, feed] = *input;
    Attribute& attribute = feed.attribute;
    const Shape shape = attribute.value.shape;
    if (shape.size == 0)
      return reader.diagnostics.error(slot->variable->place, "attribute-type",
                                      {slot->family, slot->type.name()});
    if (may_vary(*input) && columns > 0) {
      feed = {.attribute = {.value = attribute.value, .columns = std::min(share, columns - column)}};
      if (attribute.columns > 0) attribute.column = std::exchange(column, column + attribute.columns);
    } else if (may_vary(*input) && input == inputs[0] && !has_position && !slot->annotation) {
      attribute.field = Field::position;
    }
    if (!feed.is_set()) {
      if (shape.matrix) attribute.value.input = Input::identity;
      attribute.value.operands = {fixed(0), fixed(0), fixed(0), fixed(1)};
      if (slot->variable->uses > 0) reader.diagnostics.warn(slot->variable->place, kUnfed, {slot->family});
    }
    program.screen = std::max(program.screen, feed.screen);
    program.attributes.push_back(attribute);
  }
}

int written_outputs(const glsl::Shader& fragment, const Names& reached) {
  int outputs = 0;
  for (const glsl::Symbol* global : fragment.globals()) {
    if (global->storage != glsl::Storage::out || !reached.contains(global->name)) continue;
    const int count = std::clamp(global->type.length, 1, 8);
    outputs |= ((1 << count) - 1) << std::clamp(global->location, 0, 7);
  }
  return outputs & 0xff;
}

bool differentiates(const glsl::Shader& fragment) {
  constexpr WordSet kDerivatives = "dFdx dFdy fwidth";
  return std::ranges::any_of(fragment.nodes, [&](const glsl::Node& node) {
    return node.kind == glsl::Node::Kind::call && kDerivatives.contains(node.text);
  });
}

// What has no place in the scene is drawn as it is given, though it may ask about the sky, and its fragment
// stage about the camera.
void leave_in_place(Reader& reader, const Branch& draw, Ground ground, const Names& in_vertex_stage,
                    Feeds& feeds) {
  for (auto& [slot, feed] : feeds) {
    Input& input = feed.attribute.value.input;
    if (input < Input::model || input >= Input::identity || !in_vertex_stage.contains(slot->variable->name))
      continue;
    input = Input::identity;
    if (ground == Ground::flat_table) {
      const auto first = std::ranges::find(draw.annotations, "vertex", &Annotation::keyword);
      reader.diagnostics.advise((*first)->place, "table-is-flat", {}, {"//! scene[table]", true});
    }
  }
}

// A shader that declares the time but never reads it has nothing to animate.
void note_what_is_read(Outline& outline, const Pair& pair, const Feeds& feeds) {
  Names used;
  for (const Slot& slot : pair.slots) {
    if (slot.variable->uses > 0) used.insert(slot.name);
  }
  for (const auto& [slot, feed] : feeds) {
    const Input input = used.contains(slot->name) ? feed.attribute.value.input : Input::none;
    outline.reads_tangents |= feed.attribute.field >= Field::tangent;
    outline.reads_time |= input == Input::time || input == Input::frame;
    outline.reads_pointer |= input >= Input::mouse_unit && input <= Input::mouse_shadertoy;
  }
}

}  // namespace

ReadProgram read_program(Reader& reader, const Branch& draw, Ground ground, int table_columns) {
  const Pair& pair = *draw.pair;
  const Names in_vertex_stage = reached_names(pair.vertex.shader);
  const Names in_fragment_stage = reached_names(pair.fragment.shader);
  Program program;
  Feeds feeds = read_slots(reader, pair, program);
  const bool is_flat = ground == Ground::screen || ground == Ground::flat_table;
  if (is_flat) leave_in_place(reader, draw, ground, in_vertex_stage, feeds);
  add_uniforms(reader, feeds, program);
  if (pair.own_vertex_stage) {
    add_attributes(reader, draw, feeds, table_columns, program);
    program.shaders.vertex = stage_text(pair.vertex.shader, feeds);
  } else {
    write_default_vertex_stage(reader, feeds, is_flat, program);
  }
  program.shaders.fragment = stage_text(pair.fragment.shader, feeds);
  program.outputs = written_outputs(pair.fragment.shader, in_fragment_stage);
  program.differentiates = differentiates(pair.fragment.shader);
  note_what_is_read(reader.outline, pair, feeds);
  reader.outline.top_left_origin |=
      std::ranges::contains(pair.vertex.shader.globals(), "fogbow_top_left", &glsl::Symbol::name);
  reader.outline.reads_vertex_id |= in_vertex_stage.contains("gl_VertexID");

  std::vector<int> reached;
  for (int i = 0; i < std::ssize(program.samplers); ++i) {
    const std::string_view name = program.samplers[i].name,
                           variable = name.substr(0, name.find_first_of(".["));
    if (in_vertex_stage.contains(variable) || in_fragment_stage.contains(variable)) reached.push_back(i);
  }
  return {std::move(program), std::move(reached)};
}

}  // namespace fogbow
