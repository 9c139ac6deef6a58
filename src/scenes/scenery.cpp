#include "scenes/scenery.h"

#include <cmath>

#include "geometry/field.h"

namespace fogbow {
namespace {

template <Mesh (*make)(bool)>
MeshMaker at_detail(bool coarse) {
  return coarse ? +[] { return make(true); } : +[] { return make(false); };
}

MeshMaker model_of(const Scene& scene) {
  switch (scene.kind) {
    case SceneKind::sphere: return sphere;
    case SceneKind::cube: return cube;
    case SceneKind::torus: return torus;
    case SceneKind::plane: return plane;
    default: return at_detail<knot>(scene.coarse);
  }
}

// Turned about the vertical by the clock, never by the frame, so that every machine shows the same at one
// time.
glm::mat4 place(const Figure& figure, glm::vec3 centre, float scale) {
  const double turns = figure.time_s * figure.lesson()->scene.spin_deg_per_s / 360;
  const glm::vec3 front = scale * around_y(static_cast<float>(turns - std::floor(turns)));
  return {{front.z, 0, -front.x, 0}, {0, scale, 0, 0}, {front, 0}, {centre, 1}};
}

}  // namespace

Scenery arrange_scenery(const Figure& figure, float aspect) {
  const Lesson& lesson = *figure.lesson();
  const Scene& scene = lesson.scene;
  Scenery scenery;
  if (!scene.has_camera()) {
    // One triangle is faster than two, but an author's vertex stage may move the corners into view.
    const MeshMaker screen = lesson.own_vertex_stage && !lesson.attributes.empty() ? plane : screen_triangle;
    scenery.parts.push_back({scene.kind == SceneKind::table ? nullptr : screen});
    return scenery;
  }

  const bool field = scene.kind == SceneKind::field;
  const glm::vec3 centre(0, field ? 15 : 0, 0);
  const auto camera = [&](int i) { return static_cast<float>(figure.evaluate(scene.camera[i])); };
  scenery.camera = orbit_camera({.target = centre,
                                 .distance = (field ? 62 : 4) / camera(2),
                                 .yaw_deg = camera(0),
                                 .pitch_deg = camera(1),
                                 .far = field ? 3 * kFieldRadius : 100},
                                aspect);
  scenery.parts.push_back(
      {model_of(scene), field ? Pattern::stripes : Pattern::card, place(figure, centre, field ? 10 : 1)});
  if (field) {
    scenery.light_direction = kSunDirection;
    scenery.parts.push_back({at_detail<field_scenery>(scene.coarse), Pattern::palette});
    scenery.parts.push_back({at_detail<field_avenue>(scene.coarse), Pattern::paving});
    scenery.parts.push_back({at_detail<field_lawn>(scene.coarse), Pattern::lawn});
    if (scene.dome) scenery.parts.push_back({field_dome, Pattern::palette});
  }
  return scenery;
}

}  // namespace fogbow
