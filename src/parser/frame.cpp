// Reads a step's passes, and the draws of each. One rule serves passes and objects: each defines a macro, and
// an annotation belongs to the branch that it stands in.
#include "parser/frame.h"

#include <algorithm>
#include <bit>

namespace fogbow {
namespace {

constexpr int kLongestSide = 4096;
constexpr int kMostRepeats = 256;

constexpr Word kFormats[] = {{"rgba8", static_cast<int>(Format::rgba8)},
                             {"rgba16f", static_cast<int>(Format::rgba16f)},
                             {"rgba32f", static_cast<int>(Format::rgba32f)}};
constexpr Word kCameras[] = {{"orbit", 0}, {"light", 1}};

// A sampler that a pass really reads.
struct Lookup {
  int pass;
  int program, sampler;
};

struct Frame {
  Reader& reader;
  const Branch& step;
  bool tables_are_objects;

  std::vector<Lookup> lookups;
};

// A parameter's value is held to the same bounds when the pass runs.
Operand read_bounded(Reader& reader, const Annotation& annotation, const char* option, double least,
                     int most) {
  const Operand operand = read_number(reader, annotation, option, 1);
  if (operand.parameter < 0 && (operand.constant < least || operand.constant > most))
    reader.diagnostics.error(annotation.place, "option-range", {option, least < 1 ? "0" : "1", most});
  return operand;
}

void read_target(Frame& frame, const Annotation& annotation, Pass& pass) {
  Reader& reader = frame.reader;
  if (annotation.has("width") != annotation.has("height") ||
      (annotation.has("width") && annotation.has("size")))
    reader.diagnostics.error(annotation.place, "pass-size");
  if (annotation.has("size")) pass.size = {read_bounded(reader, annotation, "size", 1e-6, 4)};
  if (annotation.has("width")) {
    pass.size = {read_bounded(reader, annotation, "width", 1, kLongestSide),
                 read_bounded(reader, annotation, "height", 1, kLongestSide)};
  }
  pass.repeat = read_bounded(reader, annotation, "repeat", 1, kMostRepeats);
  pass.format = read_word(reader, annotation, "format", kFormats, static_cast<int>(Format::rgba16f));
  pass.from_light = read_word(reader, annotation, "camera", kCameras, 0);
  pass.antialiased = annotation.has("antialias");
  if (std::ranges::contains(meanings_of(pass.from_light), 1))
    need_light(reader, frame.step, annotation.place);
}

void read_background(Reader& reader, const Annotation& annotation, Pass& pass, bool is_picture) {
  if (annotation.values[0] == "transparent") {
    reader.lesson.transparent |= is_picture;
    return;
  }
  reader.add_operands(annotation.values, annotation.place, pass.background);
  if (pass.background.size() != 3) reader.diagnostics.error(annotation.place, "background-color");
}

bool reads(const Program& program, Input input) {
  return std::ranges::contains(program.uniforms, input, &Uniform::input) ||
         std::ranges::any_of(program.attributes,
                             [input](const Attribute& each) { return each.value.input == input; });
}

// `annotation` is null for the one draw of a pass that declares no object.
void add_draws(Frame& frame, const Branch& branch, const Annotation* annotation, int index) {
  Reader& reader = frame.reader;
  Lesson& lesson = reader.lesson;
  const Place place = annotation ? annotation->place : Place();
  if (annotation && annotation->option("position").contains("lightPosition"))
    need_light(reader, frame.step, place);
  std::vector<Object> objects = read_objects(reader, branch, annotation, frame.tables_are_objects);
  if (reader.diagnostics.failed()) return;

  const int shape = meanings_of(objects[0].shape)[0];
  const Ground ground = shape == Object::kScreen  ? Ground::screen
                        : shape != Object::kTable ? Ground::mesh
                        : annotation              ? Ground::table
                                                  : Ground::flat_table;
  const bool in_space = ground == Ground::mesh || ground == Ground::table;
  if (in_space) need_camera(reader, frame.step, place, reader.outline.landscape);
  const State state = read_state(reader, branch, in_space);
  auto [program, reached] = read_program(reader, branch, ground, objects[0].table.columns);
  if (reads(program, Input::sky_matrix)) need_camera(reader, frame.step, place);
  for (const Input input : {Input::light_position, Input::light_matrix, Input::light_model_matrix}) {
    if (reads(program, input)) need_light(reader, frame.step, place);
  }

  Pass& pass = lesson.passes[index];
  pass.outputs = std::max(pass.outputs, std::bit_width<unsigned>(program.outputs));
  pass.depth |= !state.depth.empty() || !state.stencil.empty();
  // Only geometry has edges to smooth.
  pass.antialiased |= ground != Ground::screen && index + 1 == std::ssize(lesson.passes);
  const int known = static_cast<int>(std::ranges::find(lesson.programs, program) - lesson.programs.begin());
  if (known == std::ssize(lesson.programs)) lesson.programs.push_back(std::move(program));
  for (const int sampler : reached) frame.lookups.push_back({index, known, sampler});
  for (Object& object : objects) {
    reader.outline.spins |= !object.placement.empty() && object.placement.back() != fixed(0);
    pass.draws.push_back({known, std::move(object), state});
    reader.outline.passes[index].objects.push_back(annotation ? object_name(*annotation) : "");
  }
}

void read_pass(Frame& frame, int index) {
  Reader& reader = frame.reader;
  const Branch& branch = frame.step.part(reader.outline.passes[index].name);
  if (const Annotation* background = branch.last("background"))
    read_background(reader, *background, reader.lesson.passes[index],
                    index + 1 == std::ssize(reader.lesson.passes));

  Names macros;
  bool has_objects = false;
  for (const Annotation* annotation : branch.annotations) {
    if (!declares_object(*annotation) || reader.diagnostics.failed()) continue;
    const std::string name = object_name(*annotation);
    if (!macros.insert(macro_for("", name)))
      return reader.diagnostics.error(annotation->place,
                                      annotation->keyword == "scene" ? "one-scene" : kDeclaredTwice, {name});
    has_objects = true;
    add_draws(frame, branch.part(name), annotation, index);
  }
  if (!has_objects && !reader.diagnostics.failed()) add_draws(frame, branch.part(""), nullptr, index);
}

// Decides which passes are kept, and which are stepped with the clock.
void link_passes(Frame& frame) {
  std::vector<Pass>& passes = frame.reader.lesson.passes;
  for (Pass& pass : passes) pass.kept = &pass != &passes.back();
  for (const Lookup& lookup : frame.lookups) {
    const int index = lookup.pass;
    const Sampler& sampler = frame.reader.lesson.programs[lookup.program].samplers[lookup.sampler];
    for (const int read : meanings_of(sampler.pass)) {
      if (read == kOff) continue;
      passes[read].depth |= sampler.output == fixed(Sampler::kDepth);
      if (sampler.output.parameter < 0 &&
          (sampler.output.constant >= passes[read].outputs || sampler.output.constant < -1)) {
        const PassLabels& labels = frame.reader.outline.passes[read];
        frame.reader.diagnostics.error(
            labels.place, "no-such-output",
            {labels.name, static_cast<int>(sampler.output.constant), sampler.name});
      }
      if (read < index) continue;
      for (Pass* pass : {&passes[index], &passes[read]}) pass->stepped = pass->kept = true;
    }
  }
}

// Each aid goes to the last pass that has its function, and there to the first object.
void place_all_aids(Frame& frame) {
  Reader& reader = frame.reader;
  const auto unplaced = [&] {
    return std::ranges::any_of(reader.lesson.aids, [](const Aid& aid) { return aid.pass == kOff; });
  };
  for (int pass = static_cast<int>(reader.lesson.passes.size()) - 1; pass >= 0 && unplaced(); --pass) {
    const PassLabels& labels = reader.outline.passes[pass];
    const Branch& branch = frame.step.part(labels.name);
    for (int draw = 0; draw < std::ssize(labels.objects) && unplaced(); ++draw)
      place_aids(reader, branch.part(labels.objects[draw]), pass, draw);
  }
  for (int i = 0; const Aid& aid : reader.lesson.aids) {
    const AidLabels& labels = reader.outline.aids[i++];
    if (aid.pass == kOff) reader.diagnostics.error(labels.place, "aid-out-of-reach", {labels.function});
  }
}

}  // namespace

void read_frame(Reader& reader, const Branch& step) {
  const bool tables_are_objects = std::ranges::any_of(step.annotations, [](const Annotation* each) {
    return declares_object(*each) && each->values[each->keyword == "object"] == "table";
  });
  Frame frame{reader, step, tables_are_objects, {}};
  std::vector<Pass>& passes = reader.lesson.passes;
  if (const Annotation* camera = step.last("camera")) {
    const Annotation* scene = step.last("scene");
    need_camera(reader, step, camera->place, scene && scene->values[0] == "field");
  }
  if (const Annotation* light = step.last("light")) need_light(reader, step, light->place);

  for (const Annotation* annotation : step.annotations) {
    if (annotation->keyword != "pass") continue;

    const std::string& name = annotation->values[0];
    for (const PassLabels& earlier : reader.outline.passes) {
      if (macro_for("", earlier.name) == macro_for("", name))
        reader.diagnostics.error(annotation->place, kDeclaredTwice, {name});
    }
    read_target(frame, *annotation, passes.emplace_back());
    reader.outline.passes.push_back({.name = name, .place = annotation->place});
  }
  if (passes.empty()) {
    passes.emplace_back();
    reader.outline.passes.emplace_back();
  }

  for (int index = 0; index < std::ssize(passes) && !reader.diagnostics.failed(); ++index)
    read_pass(frame, index);
  if (reader.diagnostics.failed()) return;
  link_passes(frame);
  add_scene_aids(reader);
  read_aids(reader, step);
  if (!reader.diagnostics.failed()) place_all_aids(frame);
}

}  // namespace fogbow
