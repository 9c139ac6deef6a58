#include "stage/stage.h"

namespace fogbow {
namespace {

constexpr GLuint kZeros[4] = {};
constexpr float kFarthest = 1;

// Every draw sets all the state that it needs, since figures share the context.
void begin(glm::ivec2 size, gl::Rectangle area, bool depth) {
  glViewport(0, 0, size.x, size.y);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.origin.x, area.origin.y, area.size.x, area.size.y);
  depth ? glEnable(GL_DEPTH_TEST) : glDisable(GL_DEPTH_TEST);
  if (depth) glClearBufferfv(GL_DEPTH, 0, &kFarthest);
}

void copy(GLuint from, GLuint to, glm::ivec2 size) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

float aspect_of(glm::ivec2 size) { return static_cast<float>(size.x) / size.y; }

}  // namespace

const gl::Program& Stage::compile(const std::shared_ptr<const Lesson>& lesson) {
  return *painter_.resources.pipeline(lesson, Purpose::picture, lesson->picture).program;
}

void Stage::draw(const Figure& figure, glm::ivec2 size) { draw_picture(figure, size, {{}, size}, 0); }

bool Stage::draw_picture(const Figure& figure, glm::ivec2 size, gl::Rectangle area, GLuint framebuffer) {
  const Lesson& lesson = *figure.lesson();
  const Pipeline& pipeline = painter_.resources.pipeline(figure.lesson(), Purpose::picture, lesson.picture);
  if (!pipeline.program->linked()) return false;

  // Only geometry has edges to smooth. Beyond 4K the samples would take hundreds of megabytes.
  const bool geometry = lesson.scene.kind != SceneKind::screen;
  constexpr int kMostMultisampledPixels = 4096 * 2304;
  geometry ? multisampled_.bind(size, size.x * size.y <= kMostMultisampledPixels ? 4 : 0)
           : glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  begin(size, area, lesson.scene.has_camera());

  glm::vec4 background(0, 0, 0, 1);
  for (size_t i = 0; i < 3 && i < lesson.scene.background.size(); ++i) {
    background[static_cast<int>(i)] = figure.evaluate(lesson.scene.background[i]);
  }
  glClearBufferfv(GL_COLOR, 0, &background.x);
  painter_.paint(figure, pipeline, arrange_scenery(figure, aspect_of(size)), size);

  if (geometry) {
    // Samples resolve only into the same format, and the canvas's is the browser's choice.
    plain_.bind(size);
    copy(multisampled_.name(), plain_.name(), size);
    if (framebuffer != plain_.name()) copy(plain_.name(), framebuffer, size);
  }
  return true;
}

int Stage::read_picture(const Figure& figure, glm::ivec2 size, gl::Rectangle area) {
  plain_.bind(size);
  if (!draw_picture(figure, size, area, plain_.name())) return -1;
  plain_.bind(size);
  const int ticket = readbacks_.open(area.size.x * area.size.y);
  readbacks_.read(area, false);
  return ticket;
}

int Stage::read_aids(const Figure& figure, glm::ivec2 size) {
  const Lesson& lesson = *figure.lesson();
  const Pipeline& pipeline = painter_.resources.pipeline(figure.lesson(), Purpose::sampling, lesson.sampling);
  if (!pipeline.program->linked()) return -1;
  Scenery scenery = arrange_scenery(figure, aspect_of(size));
  // The functions see the matrices of the main model.
  scenery.parts.erase(scenery.parts.begin() + 1, scenery.parts.end());
  scenery.parts[0].mesh = screen_triangle;

  const glm::ivec2 rows(kSamplesPerAid, lesson.aids.size());
  bits_.bind(rows);
  for (int row = 0; row < rows.y; ++row) {
    const Aid& aid = lesson.aids[row];
    if (!aid.is_sampled()) continue;
    const bool swept = aid.kind == AidKind::plot;
    begin(rows, {{0, row}, {swept ? rows.x : 1, 1}}, false);
    glUseProgram(pipeline.program->name());
    if (swept) {
      glUniform3f(glGetUniformLocation(pipeline.program->name(), "fogbow_sweep"),
                  figure.evaluate(aid.operands[0]), figure.evaluate(aid.operands[1]), kSamplesPerAid - 1);
    }
    painter_.paint(figure, pipeline, scenery, size);
  }
  const int ticket = readbacks_.open(4 * rows.x * rows.y);
  readbacks_.read({{}, rows}, true);
  return ticket;
}

int Stage::read_probe(const Figure& figure, const std::string& fragment, glm::ivec2 size, gl::Rectangle area,
                      std::span<const int> slots) {
  const Lesson& lesson = *figure.lesson();
  const Pipeline& pipeline =
      painter_.resources.pipeline(figure.lesson(), Purpose::probing, {lesson.picture.vertex, fragment});
  if (!pipeline.program->linked()) return -1;
  const Scenery scenery = arrange_scenery(figure, aspect_of(size));

  bits_.bind(size);
  const int ticket = readbacks_.open(4 * area.size.x * area.size.y * slots.size());
  for (const int slot : slots) {
    begin(size, area, lesson.scene.has_camera());
    glClearBufferuiv(GL_COLOR, 0, kZeros);
    glUseProgram(pipeline.program->name());
    glUniform1i(glGetUniformLocation(pipeline.program->name(), "fogbow_slot"), slot);
    painter_.paint(figure, pipeline, scenery, size);
    readbacks_.read(area, true);
  }
  return ticket;
}

}  // namespace fogbow
