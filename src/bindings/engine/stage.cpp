// The Stage class as the page sees it. A size is [width, height], and an area [x, y, width, height].
#include "stage/stage.h"

#include <emscripten/bind.h>

#include "bindings/engine/channel.h"
#include "bindings/engine/context.h"
#include "bindings/engine/figure.h"
#include "bindings/engine/records.h"

// WebGL2 has this in place of GLES3's buffer mapping.
extern "C" void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void* data);

namespace fogbow {

namespace {

using emscripten::val;

class PageStage {
 public:
  explicit PageStage(const val& webgl2) : context_(webgl2) {}
  PageStage(const PageStage&) = delete;
  PageStage& operator=(const PageStage&) = delete;
  ~PageStage() { context_.make_current(); }

  Stage* operator->() {
    context_.make_current();
    return &stage_;
  }

 private:
  Context context_;
  Stage stage_{Context::enable_extension};
};

glm::ivec2 take_pair() { return {Inbox::whole(), Inbox::whole()}; }

gl::Rectangle take_area() { return {take_pair(), take_pair()}; }

glm::ivec2 first_pair(const val& array) {
  const Inbox inbox(array);
  return take_pair();
}

// Shows a lesson in the figure. If it cannot, gives the driver's log, or false for one that is damaged or of
// another version.
val open(PageStage& stage, PageFigure& figure, const val& wire) {
  const std::shared_ptr<const Lesson> lesson = read_lesson(wire);
  if (!lesson) {
    outbox::flag(false);
  } else if (const std::optional<std::string> log = stage->compile(lesson)) {
    outbox::text(*log);
  } else {
    figure.show(lesson);
    outbox::nothing();
  }
  return outbox::take();
}

// Sizes the passes, and if the size is followed by 1, takes a simulation one slice towards its clock.
val advance(PageStage& stage, PageFigure& figure, const val& size_and_run) {
  const glm::ivec2 size = first_pair(size_and_run);
  const int most_frames = Inbox::left() > 0 ? figure.slicer.frames() : 0;
  const int before = stage->advance(figure, size, 0).frame;
  const Buffers& buffers = stage->advance(figure, size, most_frames);
  figure.slicer.ran(buffers.frame - before);
  const bool runs = buffers.usable && figure.lesson()->is_simulation();
  outbox::number(runs ? (buffers.frame + 1.0) / (std::max(frame_at(figure.time_s), 0) + 1) : 1);
  outbox::flag(buffers.usable);
  outbox::text(buffers.notice);
  outbox::list(buffers.passes, [](const Buffers::Buffer& pass) {
    outbox::list(std::span(&pass.layout.size.x, 2), outbox::number);
  });
  outbox::record("progress usable notice sizes");
  return outbox::take();
}

int read_picture(PageStage& stage, PageFigure& figure, const val& size_and_area) {
  const glm::ivec2 size = first_pair(size_and_area);
  return stage->read_picture(figure, size, take_area());
}

// web/engine/inspect.ts writes the items.
int inspect(PageStage& stage, PageFigure& figure, const val& items) {
  const glm::ivec2 size = first_pair(items);
  Inspection inspection{.pass = Inbox::whole(),
                        .programs = std::vector<Shaders>(Inbox::whole()),
                        .area = take_area(),
                        .slots = std::vector<int>(Inbox::whole()),
                        .assembly = static_cast<Assembly>(Inbox::whole()),
                        .draw = Inbox::whole(),
                        .part = Inbox::whole(),
                        .first = Inbox::whole(),
                        .count = Inbox::whole(),
                        .group = Inbox::whole(),
                        .data = std::vector<uint32_t>(Inbox::whole())};
  for (uint32_t& word : inspection.data) word = static_cast<uint32_t>(Inbox::number());
  for (int& slot : inspection.slots) slot = Inbox::whole();
  for (Shaders& shaders : inspection.programs) shaders = {Inbox::text(), Inbox::text()};
  const int passes = static_cast<int>(figure.lesson()->passes.size());
  if (inspection.pass < 0) inspection.pass += passes;
  return inspection.pass >= 0 && inspection.pass < passes ? stage->inspect(figure, size, inspection) : -1;
}

val collect_words(PageStage& stage, int ticket) {
  stage->readbacks.collect(ticket, outbox::pack_buffer);
  return outbox::take();
}

val collect_aids(PageStage& stage, int ticket, PageFigure& figure) {
  stage->readbacks.collect(ticket, [&](size_t words) {
    std::vector<glm::vec4> samples(words / 4);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, words * sizeof(float), samples.data());
    put_readings(figure, samples);
  });
  return outbox::take();
}

}  // namespace

EMSCRIPTEN_BINDINGS(stage) {
  using S = PageStage;
  using F = PageFigure;
  // clang-format off
  emscripten::class_<S>("Stage")
      .constructor<const val&>()
      .function("open", &open)
      .function("advance", &advance)
      .function("draw", +[](S& stage, F& figure, const val& size) { stage->draw(figure, first_pair(size)); })
      .function("readPicture", &read_picture)
      .function("readAids", +[](S& stage, F& figure, const val& size) { return stage->read_aids(figure, first_pair(size)); })
      .function("inspect", &inspect)
      .function("collectWords", &collect_words)
      .function("collectAids", &collect_aids)
      .function("fork", +[](S& stage, F& original, F& copy) { stage->fork(original, copy); })
      .function("forget", +[](S& stage, F& figure) { stage->forget(figure); })
      .function("sweep", +[](S& stage) { stage->sweep(); });
  // clang-format on
}

}  // namespace fogbow
