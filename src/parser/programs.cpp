// Reads one draw's program: its two stages, and what feeds each of their uniforms and attributes.
#include <algorithm>

#include "glsl/text.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr size_t kMostSamplers = 16;
constexpr size_t kMostAttributes = 16;

const Annotation* annotation_of(const Branch& branch, const Global& uniform) {
  const auto& all = branch.annotations;
  for (auto at = std::ranges::lower_bound(all, uniform.line, {}, &Annotation::line);
       at != all.end() && (*at)->line <= uniform.last_line; ++at) {
    const bool beside = (*at)->line == uniform.line || (*at)->line == uniform.last_line;
    if (beside && (declares_parameter(**at) || describes_sampler(**at))) return *at;
  }
  return nullptr;
}

void read_uniform(Reader& reader, const Global& uniform, const Annotation* annotation, Program& program) {
  Uniform bound{.name = std::string(uniform.name), .shape = shape_of(uniform.type)};
  if (annotation && !declares_parameter(*annotation)) return report_wrong_type(reader, *annotation, uniform);
  if (const auto control = reader.by_uniform.find(bound.name); control != reader.by_uniform.end()) {
    const bool own = annotation && reader.by_annotation.contains(annotation->token);
    bound.operands = own ? reader.by_annotation[annotation->token] : control->second;
  } else if (bound.shape.size > 0) {
    bound.input = input_named(uniform.name, uniform.type);
  }
  // One that is unset is still given its zeros, since the program may be shared with a lesson that sets it.
  if (bound.input == Input::none && bound.operands.empty())
    reader.say_once(Severity::warning, uniform.line, "uniform-unset", {uniform.name});
  if (bound.shape.size > 0) program.uniforms.push_back(std::move(bound));
}

// Shadertoy gives the size of iChannelN in iChannelResolution[N].
void spread_texture_sizes(Program& program) {
  const auto sizes = std::ranges::find(program.uniforms, Input::texture_size, &Uniform::input);
  if (sizes == program.uniforms.end()) return;
  const Uniform array = *sizes;
  program.uniforms.erase(sizes);
  for (int i = 0; i < std::ssize(program.samplers); ++i) {
    const std::string_view name = program.samplers[i].name;
    if (name.starts_with("iChannel"))
      program.uniforms.push_back(
          {fill("{0}[{1}]", {array.name, name.substr(8)}), array.shape, array.input, {}, i});
  }
}

void read_uniforms(Reader& reader, const Branch& branch, std::span<const Global> globals, Program& program) {
  Names done;  // a uniform that both stages declare is read once, where it has its annotation
  for (const bool annotated : {true, false}) {
    for (const Global& global : globals) {
      if (global.storage != "uniform") continue;
      const Annotation* annotation = annotation_of(branch, global);
      if ((annotation != nullptr) != annotated || !done.insert(global.name).second) continue;
      if (!global.type.contains("sampler")) {
        read_uniform(reader, global, annotation, program);
      } else if (within_limit(reader.diagnostics, program.samplers.size() + 1, kMostSamplers,
                              "too-many-textures", global.line)) {
        program.samplers.push_back(read_sampler(reader, global, annotation));
      }
    }
  }
  spread_texture_sizes(program);
}

// `columns` is 0 unless a vertex table feeds them.
void read_attributes(Reader& reader, std::span<const Global> globals, int columns, Program& program) {
  std::vector<const Global*> inputs;  // by location, else in order of declaration
  const auto location = [](const Global* input) { return to_number(input->location).value_or(1e9); };
  for (const Global& global : globals) {
    if (global.storage != "in" && global.storage != "attribute") continue;
    if (!within_limit(reader.diagnostics, inputs.size() + 1, kMostAttributes, "too-many-attributes",
                      global.line))
      return;
    inputs.insert(std::ranges::upper_bound(inputs, location(&global), {}, location), &global);
  }

  const bool names_position = std::ranges::any_of(
      inputs, [](const Global* input) { return field_named(input->name) == Field::position; });
  int column = 0;
  for (const Global* input : inputs) {
    const Shape shape = shape_of(input->type);
    Attribute attribute{.value = {.name = std::string(input->name), .shape = shape}};
    if (shape.size == 0)
      return reader.diagnostics.error(input->line, kUnknownName, {input->type, "float, vec2, vec3, vec4"});
    if (shape.matrix) {
      attribute.value.input = Input::identity;
    } else if (shape.scalar == 'f' && columns == 0) {
      attribute.field = input == inputs[0] && !names_position ? Field::position : field_named(input->name);
    } else if (shape.scalar == 'f' && column < columns) {
      attribute.column = column;
      attribute.columns = std::min(shape.size, columns - column);
      column += attribute.columns;
    }
    if (attribute.field == Field::none && attribute.column == kOff) {
      if (!shape.matrix) attribute.value.operands = {fixed(0), fixed(0), fixed(0), fixed(1)};
      reader.say_once(Severity::warning, input->line, kUnfed, {input->name});
    }
    program.attributes.push_back(std::move(attribute));
  }
}

int written_outputs(std::span<const Global> globals, const Names& reached) {
  int outputs = 0;
  for (const Global& global : globals) {
    if (global.storage != "out" || !reached.contains(global.name)) continue;
    outputs |= 1 << static_cast<int>(std::clamp(to_number(global.location).value_or(0), 0.0, 7.0));
  }
  // A macro may have declared the only one.
  return std::ranges::contains(globals, "out", &Global::storage) ? outputs : !reached.empty();
}

// What has no place in the scene is drawn as it is given, though its fragment stage may ask about the camera.
void flatten(Reader& reader, const Branch& branch, Ground ground, const Names& in_vertex_stage,
             Program& program) {
  for (Uniform& uniform : program.uniforms) {
    if (uniform.input < Input::model || !in_vertex_stage.contains(uniform.name)) continue;
    uniform.input = Input::identity;
    if (ground == Ground::flat_table)
      reader.say_once(Severity::note, branch.last("vertex")->line, "table-is-flat");
  }
}

// Whether a stage mentions one of these inputs, other than to declare it.
bool reads(const Program& program, const StageSource& stage, std::initializer_list<Input> inputs) {
  std::unordered_map<std::string_view, int> mentions;
  for (const Uniform& uniform : program.uniforms) {
    if (std::ranges::contains(inputs, uniform.input)) mentions[uniform.name] = 0;
  }
  return !mentions.empty() && std::ranges::any_of(stage.kept, [&mentions](const Token& token) {
    const auto found = token.kind == TokenKind::word ? mentions.find(token.text) : mentions.end();
    return found != mentions.end() && ++found->second > 1;
  });
}

}  // namespace

ReadProgram read_program(Reader& reader, const Branch& branch, Ground ground, int table_columns) {
  Program program;
  program.shaders.fragment = stage_text(branch.fragment);
  program.shaders.vertex = branch.own_vertex_stage ? stage_text(branch.vertex)
                                                   : default_vertex_stage(reader, branch.fragment.globals);
  const std::string default_text = branch.own_vertex_stage ? "" : program.shaders.vertex;
  const std::vector<Token> default_tokens = tokenize(default_text);
  const Tokens vertex_tokens = branch.own_vertex_stage ? branch.vertex.kept : default_tokens;
  std::vector<Global> globals =
      branch.own_vertex_stage ? branch.vertex.globals : find_globals(default_tokens);
  if (!branch.own_vertex_stage) {
    for (Global& global : globals) global.line = global.last_line = 0;
  }
  read_attributes(reader, globals, table_columns, program);
  globals.append_range(branch.fragment.globals);
  read_uniforms(reader, branch, globals, program);

  const Names in_vertex_stage = reached_names(vertex_tokens),
              in_fragment_stage = reached_names(branch.fragment.kept);
  program.outputs = written_outputs(branch.fragment.globals, in_fragment_stage);
  if (branch.own_vertex_stage && !program.attributes.empty()) program.screen = Screen::clip;
  if (ground == Ground::screen || ground == Ground::flat_table)
    flatten(reader, branch, ground, in_vertex_stage, program);

  // A shader that declares the time but never reads it has nothing to animate.
  Outline& outline = reader.outline;
  for (const StageSource* stage : {&branch.vertex, &branch.fragment}) {
    outline.reads_time |= reads(program, *stage, {Input::time, Input::frame});
    outline.reads_pointer |=
        reads(program, *stage, {Input::mouse_unit, Input::mouse_pixels, Input::mouse_shadertoy});
  }
  outline.reads_vertex_id |= in_vertex_stage.contains("gl_VertexID");

  std::vector<bool> reached;
  for (const Sampler& sampler : program.samplers)
    reached.push_back(in_vertex_stage.contains(sampler.name) || in_fragment_stage.contains(sampler.name));
  return {std::move(program), std::move(reached)};
}

}  // namespace fogbow
