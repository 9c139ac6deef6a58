// Gives a lesson its orbit camera and its light. Their controls are annotations like any other.
#include "base/numbers.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

// The holes are the three starting values, and the lowest pitch.
constexpr char kOrbit[] = {
#embed "shaders/lib/orbit.glsl"
    , 0};
constexpr char kLight[] = {
#embed "shaders/lib/light.glsl"
    , 0};

// The author's `start`, if there is one, gives each of three sliders its starting value, or a parameter to
// stand in its place.
Operands add_sliders(Reader& reader, const char* sliders, const Annotation* start, Place place,
                     std::array<const char*, 4> holes) {
  Operands given;
  if (start) {
    place = start->place;
    reader.add_operands(start->values, place, given);
    if (given.size() != 3) reader.diagnostics.error(place, "option-length", {start->keyword, "3"});
    for (size_t i = 0; i < 3 && i < start->values.size(); ++i) {
      if (to_number(start->values[i])) holes[i] = start->values[i].c_str();
    }
  }
  while (given.size() < 3) given.push_back(fixed(0));
  const std::string text = fill(sliders, {holes[0], holes[1], holes[2], holes[3]});
  for (int i = 0; const Annotation& slider : read_annotations(text, place, reader.diagnostics)) {
    if (given[i].parameter < 0) {
      for (const Operand& operand : read_parameter(reader, slider, nullptr)) given[i] = operand;
    }
    ++i;
  }
  return given;
}

}  // namespace

void need_camera(Reader& reader, const Branch& step, Place place, bool grounded) {
  Operands& camera = reader.lesson.scene.camera;
  if (!camera.empty()) return;
  using Holes = std::array<const char*, 4>;
  camera = add_sliders(reader, kOrbit, step.last("camera"), place,
                       grounded ? Holes{"14", "6", "1", "0"} : Holes{"25", "20", "1", "-85"});
}

void need_light(Reader& reader, const Branch& step, Place place) {
  Operands& light = reader.lesson.scene.light;
  if (!light.empty()) return;
  if (!step.last("light") && reader.lesson.find_parameter("lightPosition.z") >= 0)
    return reader.add_operands({{"lightPosition"}}, place, light);
  light = add_sliders(reader, kLight, step.last("light"), place, {"-0.4", "1.2", "1.5"});
}

void add_scene_aids(Reader& reader) {
  const Scene& scene = reader.lesson.scene;
  if (!scene.camera.empty()) {
    reader.lesson.aids.push_back(
        {.kind = AidKind::drag, .operands = {scene.camera[0], scene.camera[1]}, .extent = {-180, -90}});
    reader.outline.aids.emplace_back();
  }
  if (!scene.light.empty()) {
    reader.lesson.aids.push_back({.kind = AidKind::handle, .operands = scene.light});
    reader.outline.aids.push_back({.text = {"☀", "☀"}});
  }
}

}  // namespace fogbow
