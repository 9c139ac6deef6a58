// The Stage class as the page sees it. A size is [width, height], and an area [x, y, width, height].
#include "stage/stage.h"

#include "bindings/engine/channel.h"
#include "bindings/engine/context.h"
#include "bindings/engine/figure.h"
#include "bindings/engine/methods.h"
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

PageFigure& figure_of(const Held& held) { return object_of<PageFigure>(held); }

glm::ivec2 take_pair() { return {Inbox::whole(), Inbox::whole()}; }

gl::Rectangle take_area() { return {take_pair(), take_pair()}; }

glm::ivec2 first_pair(const val& array) {
  const Inbox inbox(array);
  return take_pair();
}

val refusal(PageStage& stage, const Held& held) {
  const std::optional<std::string> log = stage->refusal(figure_of(held).lesson());
  log ? outbox::text(*log) : outbox::nothing();
  return outbox::take();
}

// Sizes the passes, and if the size is followed by 1, takes a simulation one slice towards its clock.
val advance(PageStage& stage, const Held& held, const val& size_and_run) {
  PageFigure& figure = figure_of(held);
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

void draw(PageStage& stage, const Held& held, const val& size_and_canvas) {
  PageFigure& figure = figure_of(held);
  const glm::ivec2 size = first_pair(size_and_canvas);
  stage->draw(figure, size, take_pair());
}

int read_picture(PageStage& stage, const Held& held, const val& size_canvas_and_area) {
  PageFigure& figure = figure_of(held);
  const glm::ivec2 size = first_pair(size_canvas_and_area), canvas = take_pair();
  return stage->read_picture(figure, size, canvas, take_area());
}

// web/engine/inspect.ts writes the items.
int inspect(PageStage& stage, const Held& held, const val& items) {
  PageFigure& figure = figure_of(held);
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

val collect_aids(PageStage& stage, int ticket, const Held& held) {
  PageFigure& figure = figure_of(held);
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
  // clang-format off
  emscripten::function("newStage", +[](const val& webgl2) { return reinterpret_cast<uintptr_t>(new S(webgl2)); });
  method<[](S& stage) { delete &stage; }>("Stage_free");
  method<[](S& stage, const Held& figure) { return stage->compiling(figure_of(figure).lesson()); }>("Stage_compiling");
  method<refusal>("Stage_refusal");
  method<advance>("Stage_advance");
  method<[](S& stage, const Held& figure) { return stage->keeps_passes(figure_of(figure)); }>("Stage_keepsPasses");
  method<draw>("Stage_draw");
  method<read_picture>("Stage_readPicture");
  method<[](S& stage, const Held& figure, const val& size) { return stage->read_aids(figure_of(figure), first_pair(size)); }>("Stage_readAids");
  method<inspect>("Stage_inspect");
  method<collect_words>("Stage_collectWords");
  method<collect_aids>("Stage_collectAids");
  method<[](S& stage, const Held& original, const Held& copy) { stage->fork(figure_of(original), figure_of(copy)); }>("Stage_fork");
  method<[](S& stage, const Held& figure) { stage->forget(figure_of(figure)); }>("Stage_forget");
  method<[](S& stage) { stage->sweep(); }>("Stage_sweep");
  // clang-format on
}

}  // namespace fogbow
