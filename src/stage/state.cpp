#include "stage/state.h"

#include <GLES3/gl3.h>

#include <utility>

namespace fogbow {

int mode_of(const Figure& figure, const Operands& arguments) {
  return arguments.empty() ? kOff : figure.whole(arguments[0]);
}

void StateSetter::apply(const Figure& figure, const State& state, Colors colors) {
  const bool plain = colors == Colors::blended && state.blend.empty() && state.depth.empty() &&
                     state.stencil.empty() && state.cull.empty();
  if (std::exchange(plain_, plain) && plain) return;

  int values[9] = {};
  const auto enable = [&](GLenum feature, const Operands& arguments) {
    const bool on = mode_of(figure, arguments) != kOff;
    on ? glEnable(feature) : glDisable(feature);
    for (int i = 0; const Operand& argument : arguments) values[i++] = figure.whole(argument);
    return on;
  };

  if (colors == Colors::exact) {
    glDisable(GL_BLEND);
  } else if (enable(GL_BLEND, state.blend)) {
    glBlendFuncSeparate(values[0], values[1], values[2], values[3]);
    glBlendEquation(values[4]);
    const glm::vec3 constant = figure.vector(&state.blend[5]);
    glBlendColor(constant.r, constant.g, constant.b, figure.evaluate(state.blend[8]));
  } else if (colors == Colors::premultiplied) {
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ZERO, GL_ONE, GL_ZERO);
    glBlendEquation(GL_FUNC_ADD);
  }

  const bool tests_depth = enable(GL_DEPTH_TEST, state.depth);
  if (tests_depth) glDepthFunc(values[0]);
  // The masks hold for clearing too, so they are open whenever their test is off.
  glDepthMask(!tests_depth || values[1]);

  const bool tests_stencil = enable(GL_STENCIL_TEST, state.stencil);
  if (tests_stencil) {
    glStencilFunc(values[0], values[1], values[2]);
    glStencilOp(values[3], values[4], values[5]);
  }
  glStencilMask(tests_stencil ? values[6] : 0xff);

  const bool culls = enable(GL_CULL_FACE, state.cull);
  if (culls) glCullFace(values[0]);
  glFrontFace(state.cull.empty() ? GL_CCW : values[1]);
  const bool writes = colors != Colors::dropped;
  glColorMask(writes, writes, writes, writes);
}

}  // namespace fogbow
