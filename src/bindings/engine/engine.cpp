// The engine as the page sees it: a Figure class and a Stage class.
#include <emscripten/bind.h>

#include <algorithm>

#include "bindings/engine/context.h"
#include "bindings/engine/records.h"

#include "bindings/record.h"
#include "bindings/wire.h"
#include "figure/gestures.h"
#include "figure/pacing.h"
#include "stage/stage.h"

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
  Stage stage_;
};

struct PageFigure : Figure {
  Clock clock;
  Pacer pacer;
};

// Shows a lesson that the parser wrote out. If the driver rejects it, nothing changes and its log is
// returned; if it is damaged or of another version, false.
val open(PageFigure& figure, PageStage& stage, const val& wire) {
  const auto lesson = std::make_shared<Lesson>();
  ArraySource source(wire);
  if (!read_wire(source, *lesson)) return val(false);
  const gl::Program& program = stage->compile(lesson);
  if (!program.linked()) return val(program.log());
  figure.show(lesson);
  return {};
}

// The browser reads the numbers, which spares every reader the download of strtod.
Setting page_setting(const std::string& name, const std::string& text) {
  return spelled(name, text, [](std::string_view piece) {
    const bool blank = piece.find_first_not_of(' ') == piece.npos;
    return blank ? NAN : val::global("Number")(std::string(piece)).as<double>();
  });
}

// `flat` alternates names and values.
std::vector<Setting> page_settings(const val& flat) {
  std::vector<Setting> settings;
  for (int i = 0, count = flat["length"].as<int>(); i < count; i += 2) {
    settings.push_back(page_setting(flat[i].as<std::string>(), flat[i + 1].as<std::string>()));
  }
  return settings;
}

// Nothing if it was never moved; else its position, where it was last held, and where it went down.
val pointer_numbers(const PageFigure& figure) {
  const Pointer& pointer = figure.pointer;
  const glm::vec2 points[] = {pointer.position, pointer.held_at, pointer.pressed_at};
  return list(std::span(&points[0].x, pointer == Pointer() ? 0 : 6), [](double number) { return number; });
}

void set_pointer(PageFigure& figure, const val& numbers) {
  const auto point = [&](int i) { return glm::vec2(numbers[i].as<double>(), numbers[i + 1].as<double>()); };
  figure.pointer = numbers["length"].as<int>() == 6 ? Pointer{point(0), point(2), point(4)} : Pointer();
}

bool set(PageFigure& figure, const std::string& name, const std::string& value) {
  return figure.set(page_setting(name, value));
}

bool allows(PageFigure& figure, const std::string& name, const std::string& value) {
  return figure.lesson()->allows(page_setting(name, value));
}

void set_image(PageFigure& figure, const std::string& sampler, int width, int height, const val& bytes) {
  const auto image = std::make_shared<Image>(Image{.size = {width, height}});
  image->bytes.resize(bytes["length"].as<int>());
  image->floating = image->bytes.size() > 4U * width * height;
  val(emscripten::typed_memory_view(image->bytes.size(), reinterpret_cast<uint8_t*>(image->bytes.data())))
      .call<val>("set", bytes);
  figure.set_image(sampler, image);
}

int read_probe(PageStage& stage, const PageFigure& figure, const std::string& fragment, int width, int height,
               int x, int y, int columns, int rows, const val& slots) {
  std::vector<int> wanted(slots["length"].as<int>());
  for (int i = 0; int& slot : wanted) slot = slots[i++].as<int>();
  return stage->read_probe(figure, fragment, {width, height}, {{x, y}, {columns, rows}}, wanted);
}

// With its top row first, as the page's images have it.
val collect_picture(PageStage& stage, int ticket, int columns) {
  std::vector<uint32_t> pixels = stage->collect(ticket);
  for (auto low = pixels.begin(), high = pixels.end(); high - low > columns; low += columns) {
    high -= columns;
    std::swap_ranges(low, low + columns, high);
  }
  return typed_array<uint32_t>(pixels);
}

val collect_aids(PageStage& stage, int ticket, const PageFigure& figure) {
  const std::vector<uint32_t> words = stage->collect(ticket);
  std::vector<glm::vec4> samples(words.size() / 4);
  std::memcpy(static_cast<void*>(samples.data()), words.data(), words.size() * sizeof(words[0]));
  return readings_record(figure, samples);
}

}  // namespace

EMSCRIPTEN_BINDINGS(engine) {
  using F = PageFigure;
  emscripten::class_<F>("Figure")
      .constructor()
      .function(
          "copyFrom", +[](F& figure, const F& other) { figure = other; })
      .function("open", &open)
      .function(
          "showSame", +[](F& figure, const F& other) { figure.show(other.lesson()); })
      .function(
          "state", +[](F& figure) { return state_record(figure); })
      .function(
          "startFrom", +[](F& figure, const val& flat) { figure.start_from(page_settings(flat)); })
      .function(
          "setChanges", +[](F& figure, const val& flat) { figure.replace_changes(page_settings(flat)); })
      .function("pointer", &pointer_numbers)
      .function("setPointer", &set_pointer)
      .function(
          "releasePointer", +[](F& figure) { figure.pointer.pressed = false; })
      .function("set", &set)
      .function("allows", &allows)
      .function(
          "forgetChanges", +[](F& figure) { figure.replace_changes({}); })
      .function(
          "takeChanges", +[](F& figure, const F& other) { figure.replace_changes(other.changes()); })
      .function("setImage", &set_image)
      .function(
          "time", +[](F& figure) { return figure.time_s; })
      .function(
          "setTime", +[](F& figure, double time_s) { figure.time_s = time_s; })
      .function(
          "tick", +[](F& figure, double now_ms) { figure.time_s += figure.clock.tick(now_ms); })
      .function(
          "hold", +[](F& figure) { figure.clock.hold(); })
      .function(
          "motionScale", +[](F& figure) { return figure.pacer.scale(); })
      .function(
          "observe", +[](F& figure, double scale, double cost_ms) { figure.pacer.observe(scale, cost_ms); })
      .function(
          "point", +[](F& figure, double u, double v, bool down) { figure.pointer.move({u, v}, down); })
      .function(
          "drag", +[](F& figure, double du, double dv) { drag(figure, {du, dv}); })
      .function(
          "moveHandle", +[](F& figure, int aid, double u, double v) {
            move_handle(figure, figure.lesson()->aids[aid], {u, v});
          });

  using S = PageStage;
  emscripten::class_<S>("Stage")
      .constructor<const val&>()
      .function(
          "draw",
          +[](S& stage, const F& figure, int width, int height) { stage->draw(figure, {width, height}); })
      .function(
          "readPicture",
          +[](S& stage, const F& figure, int width, int height, int x, int y, int columns, int rows) {
            return stage->read_picture(figure, {width, height}, {{x, y}, {columns, rows}});
          })
      .function(
          "readAids", +[](S& stage, const F& figure, int width,
                          int height) { return stage->read_aids(figure, {width, height}); })
      .function("readProbe", &read_probe)
      .function("collectPicture", &collect_picture)
      .function("collectAids", &collect_aids)
      .function(
          "collectWords", +[](S& stage, int ticket) { return typed_array<uint32_t>(stage->collect(ticket)); })
      .function("sweep", +[](S& stage) { stage->sweep(); });
}

}  // namespace fogbow
