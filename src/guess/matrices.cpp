// Finds each matrix's role. A vertex goes from the model's space through the world's and the eye's to clip
// space, and the matrices on its way share those steps out among them.
#include <algorithm>

#include "guess/clues.h"

namespace fogbow::guess {
namespace {

enum Space { kModel, kWorld, kEye, kClip, kUnsaid };

// By the spaces that they go from and to.
constexpr Input kSteps[4][4] = {
    {Input::identity, Input::model, Input::model_view, Input::model_view_projection},
    {Input::identity, Input::identity, Input::view, Input::view_projection},
    {Input::identity, Input::identity, Input::identity, Input::projection},
    {Input::identity, Input::identity, Input::identity, Input::identity},
};

constexpr std::pair<Input, const char*> kNames[] = {
    {Input::model, "modelMatrix"},
    {Input::view, "viewMatrix"},
    {Input::projection, "projectionMatrix"},
    {Input::model_view, "modelViewMatrix"},
    {Input::view_projection, "viewProjectionMatrix"},
    {Input::model_view_projection, "mvp"},
    {Input::normal_matrix, "normalMatrix"},
    {Input::world_normal_matrix, "worldNormalMatrix"},
    {Input::light_matrix, "lightMatrix"},
    {Input::light_model_matrix, "lightMvp"},
    {Input::identity, "identity"},
    {Input::sky_matrix, "skyMatrix"},
};

constexpr char kOfLight[] = "light shadow depth bias";
constexpr char kOfTexture[] = "tex texture uv st";

Space end_of(Input input) {
  for (const auto& from : kSteps) {
    const auto to = std::ranges::find(from, input) - from;
    if (to > 0 && to < 4) return static_cast<Space>(to);
  }
  return input == Input::light_matrix || input == Input::light_model_matrix ? kClip : kUnsaid;
}

// The space that its input or its name says that it leads to.
Space end_of(const Variable& matrix) {
  if (matrix.input != Input::none) return end_of(matrix.input);
  const Name name(matrix.family);
  if (name.has("proj mvp wvp pvm vp pv p clip persp ortho")) return kClip;
  if (name.has("view mv v camera cam eye look")) return kEye;
  if (name.has("model world m object local instance transform xform rot rotat translat scale")) return kWorld;
  return kUnsaid;
}

struct Casting {
  const Clues& clues;
  bool keeps_names;
  Roles roles;

  bool is_fixed(const Variable& matrix) const {
    return matrix.is_annotated || (keeps_names && matrix.input != Input::none);
  }

  // Those that take a step: not the bones of a skin.
  std::vector<std::pair<const Variable*, Factor>> steps_of(const Lineage& lineage) const {
    std::vector<std::pair<const Variable*, Factor>> steps;
    for (const Factor& factor : lineage.factors) {
      const Variable* matrix = clues.variable_of(factor.source);
      if (matrix && !matrix->name.contains('[') && matrix->input != Input::identity)
        steps.emplace_back(matrix, factor);
    }
    return steps;
  }

  // The way to gl_Position. The last matrix projects, and one that says nothing takes the latest step left.
  void share_out_position() {
    const auto steps = steps_of(clues.flow.position);
    std::vector<Space> ends(steps.size());
    for (size_t i = steps.size(); i-- > 0;) {
      const Variable& matrix = *steps[i].first;
      const Space said = end_of(matrix);
      if (i + 1 == steps.size()) {
        ends[i] = kClip;
      } else if (said != kUnsaid) {
        ends[i] = std::min(said, ends[i + 1]);
      } else {
        const Variable& next = *steps[i + 1].first;
        const bool next_views = ends[i + 1] == kClip && (next.input == Input::view_projection ||
                                                         Name(next.family).has("view vp pv camera cam"));
        ends[i] = next_views ? kWorld : static_cast<Space>(std::max(ends[i + 1] - 1, 0));
      }
    }
    // A model may stand still, but the sky has to be scaled round the camera.
    const bool starts_in_world =
        !steps.empty() && !clues.flow.position.at_horizon &&
        (steps[0].first->input == Input::view || steps[0].first->input == Input::view_projection);
    Space from = starts_in_world ? kWorld : kModel;
    for (size_t i = 0; i < steps.size(); from = ends[i++]) {
      const auto& [matrix, factor] = steps[i];
      const bool is_named = matrix->input != Input::none || matrix->name.contains('.');
      roles.insert(matrix->family,
                   {kSteps[from][ends[i]], factor.inverted && !is_named, factor.transposed && !is_named});
    }
  }

  // Another way that the position goes, as to where it is lit.
  void share_out(const Lineage& lineage) {
    Space from = kModel;
    for (const auto& [matrix, factor] : steps_of(lineage)) {
      const Name name(matrix->family);
      Space to = end_of(*matrix);
      if (to == kUnsaid) to = static_cast<Space>(std::min(from + 1, 3));
      Input input = matrix->input != Input::none ? matrix->input : kSteps[from][to];
      if (matrix->input == Input::none && (name.has(kOfLight) || name.has(kOfTexture)))
        input = from == kModel ? Input::light_model_matrix : Input::light_matrix;
      roles.insert(matrix->family, {input});
      from = std::min(end_of(roles[matrix->family].input), kClip);
    }
  }

  // The way from a pixel of a flat figure to its direction in the sky. The first matrix takes all of it.
  void aim_at_sky(const Lineage& ray) {
    const auto steps = steps_of(ray);
    if (steps.empty() || ray.origin < 0 || clues.flow.usages[ray.origin].kind != Usage::Kind::attribute)
      return;
    const auto& [first, factor] = steps[0];
    if (first->input != Input::sky_matrix) {
      // An author who has said what is drawn may have given the names a camera.
      const bool is_free =
          !first->is_annotated && (first->input == Input::none || clues.subject.drawn == Drawn::unsaid);
      if (!is_free || first->type.rows < 4 || end_of(*first) < kClip ||
          clues.flow.among(clues.flow.position.sources, first->family))
        return;
    }
    roles.insert(first->family,
                 {Input::sky_matrix, !factor.inverted, factor.transposed, first->input != Input::sky_matrix});
    for (const auto& step : steps) roles.insert(step.first->family, {.overrules_name = true});
  }

  // Where light is worked out, if the shader shows it.
  Space lit_space() const {
    for (const Lineage& lineage : clues.flow.lit) {
      const auto steps = steps_of(lineage);
      const Role* role = steps.empty() ? nullptr : roles.find(steps.back().first->family);
      if (clues.field_of(lineage) == Field::position && role && end_of(role->input) < kClip)
        return end_of(role->input);
    }
    return kUnsaid;
  }

  void turn_normals(const Lineage& lineage, Space lit) {
    const auto steps = steps_of(lineage);
    if (steps.size() != 1 || steps[0].second.inverted) return;
    const Variable& matrix = *steps[0].first;
    if (matrix.input != Input::none && matrix.input != Input::normal_matrix) return;
    const Space said = matrix.input == Input::normal_matrix ? kUnsaid : end_of(matrix);
    const bool to_eye = said != kUnsaid  ? said == kEye
                        : lit != kUnsaid ? lit == kEye
                                         : matrix.input == Input::normal_matrix;
    roles.insert(matrix.family, {to_eye ? Input::normal_matrix : Input::world_normal_matrix});
  }

  // For one that is on no known way.
  static Role role_by_name(const Variable& matrix) {
    const Name name(matrix.family);
    const Space to = end_of(matrix);
    if (matrix.input != Input::none) return {matrix.input};
    if (matrix.name.contains('[') || matrix.type.rows < 3 || name.has(kOfTexture) || name.has("color colour"))
      return {};
    if (name.has(kOfLight)) return {Input::light_matrix};
    if (name.has("normal")) return {Input::world_normal_matrix};
    if (to == kUnsaid) return {};
    const Space from = name.has("model world m mv mvp wvp pvm") || to == kWorld ? kModel
                       : to == kEye || name.has("view vp pv camera")            ? kWorld
                                                                                : kEye;
    return {kSteps[from][to], name.has("inv inverse") && !matrix.name.contains('.')};
  }
};

}  // namespace

std::string Role::annotation() const {
  const char* name = std::ranges::find(kNames, input, &std::pair<Input, const char*>::first)->second;
  return fill("input[{0}]{1}{2}", {name, inverted ? " inverse" : "", transposed ? " transpose" : ""});
}

bool is_in_space(const Clues& clues) {
  const Lineage& position = clues.flow.position;
  if (clues.position < 0 || clues.subject.variables[clues.position].type.rows < 3 ||
      (position.samples[0][2] == position.samples[1][2] && !position.at_horizon))
    return false;
  const bool is_solid = clues.needs_a_solid();
  return std::ranges::any_of(position.factors, [&](const Factor& factor) {
    const Variable* matrix = clues.variable_of(factor.source);
    // Cocos's sprites are flat.
    return matrix && matrix->type.rows == 4 && matrix->input != Input::identity &&
           !Name(matrix->family).has("cc") &&
           (is_solid || position.factors.size() > 2 || end_of(*matrix) >= kClip);
  });
}

Roles find_roles(const Clues& clues, bool in_space, bool keeps_names) {
  Casting casting{.clues = clues, .keeps_names = keeps_names};
  for (const Lineage& ray : clues.flow.sky_rays) {
    if (!in_space) casting.aim_at_sky(ray);
  }
  for (const Variable& each : clues.subject.variables) {
    if (!each.type.is_matrix()) continue;
    if (casting.is_fixed(each))
      casting.roles.insert(each.family, {each.input == Input::none ? Input::identity : each.input});
    if (!in_space && clues.subject.vertex) casting.roles.insert(each.family, {});
  }
  casting.share_out_position();
  for (const Lineage& lineage : clues.flow.transformed) {
    if (clues.field_of(lineage) == Field::position) casting.share_out(lineage);
  }
  const Space lit = casting.lit_space();
  for (const Lineage& lineage : clues.flow.transformed) {
    const Field field = clues.field_of(lineage);
    if (field == Field::normal || field >= Field::tangent) casting.turn_normals(lineage, lit);
  }
  for (const Variable& each : clues.subject.variables) {
    if (each.type.is_matrix()) casting.roles.insert(each.family, Casting::role_by_name(each));
  }
  return std::move(casting.roles);
}

}  // namespace fogbow::guess
