// The Figure class as the page sees it.
#include "bindings/engine/figure.h"

#include <emscripten/em_js.h>

#include <forward_list>

#include "bindings/engine/channel.h"
#include "bindings/engine/methods.h"
#include "bindings/engine/records.h"
#include "figure/gestures.h"
#include "lesson/wire.h"

// clang-format off
EM_JS(void, upload_asset, (int serial, int stream, int part), { Module["assets"].get(serial)["upload"](GLctx, stream, part); });
EM_JS(void, release_asset, (int serial), { Module["assets"].delete(serial); });
// clang-format on

namespace fogbow {
namespace {

using emscripten::val;

struct PageAsset : Asset {
  ~PageAsset() override { release_asset(serial); }
  void upload(Stream stream, int part) const override {
    upload_asset(serial, static_cast<int>(stream), part);
  }
};

// As web/engine/asset.ts describes it. There is one for each serial, however many figures hold it.
std::shared_ptr<const Asset> take_asset() {
  static std::forward_list<std::weak_ptr<const Asset>> known;
  const int serial = Inbox::whole();
  if (serial == 0) return nullptr;
  const glm::ivec2 size{Inbox::whole(), Inbox::whole()};
  const bool mipmapped = Inbox::whole() != 0;
  std::vector<Part> parts(Inbox::whole());
  for (Part& part : parts) part = {Inbox::whole(), Inbox::whole(), {take_asset(), take_asset()}};
  known.remove_if([](const auto& each) { return each.expired(); });
  for (const auto& each : known) {
    if (each.lock()->serial == serial) return each.lock();
  }
  const auto asset = std::make_shared<PageAsset>();
  asset->serial = serial;
  asset->size = size;
  asset->mipmapped = mipmapped;
  asset->parts.swap(parts);
  known.push_front(asset);
  return asset;
}

void supply(PageFigure& figure, const val& key_and_asset) {
  const std::string key = Inbox(key_and_asset).text();
  figure.supply(key, take_asset());
}

// `flat` alternates names and values.
std::vector<Setting> settings_of(const val& flat) {
  std::vector<Setting> settings;
  for (const Inbox inbox(flat); Inbox::left() > 0;) {
    const std::string name = Inbox::text();
    settings.push_back(spelled(name, Inbox::text(), page_number));
  }
  return settings;
}

// False if it is damaged, or of another version.
bool show(PageFigure& figure, const val& wire) {
  const auto lesson = std::make_shared<Lesson>();
  Inbox inbox(wire);
  const bool whole = WireReader(inbox).read_lesson(*lesson);
  if (whole) figure.show(lesson);
  return whole;
}

bool set(PageFigure& figure, const std::string& name, const std::string& value) {
  return figure.set(spelled(name, value, page_number));
}

bool allows(PageFigure& figure, const std::string& name, const std::string& value) {
  return figure.lesson()->allows(spelled(name, value, page_number));
}

val state(PageFigure& figure) {
  put_state(figure);
  return outbox::take();
}

val shaders(PageFigure& figure) {
  outbox::list(figure.lesson()->programs, [](const Program& program) {
    outbox::text(program.shaders.vertex);
    outbox::text(program.shaders.fragment);
    outbox::record("vertex fragment");
  });
  return outbox::take();
}

// Nothing if it was never moved; else its position, where it was last held, and where it went down.
val pointer(PageFigure& figure) {
  const Pointer& pointer = figure.pointer;
  const glm::vec2 points[] = {pointer.position, pointer.held_at, pointer.pressed_at};
  outbox::list(std::span(&points[0].x, pointer == Pointer() ? 0 : 6), outbox::number);
  return outbox::take();
}

void set_pointer(PageFigure& figure, const val& numbers) {
  const auto point = [] { return glm::vec2{Inbox::number(), Inbox::number()}; };
  figure.pointer = Inbox(numbers).left() == 6 ? Pointer{point(), point(), point()} : Pointer();
}

// What each of the last draws cost, at that share of the full resolution, or at 0 if they were no motion.
void observe(PageFigure& figure, double scale, double cost_ms, int draws) {
  figure.pacer.observe(scale, cost_ms);
  figure.slicer.observe(cost_ms, draws);
}

}  // namespace

EMSCRIPTEN_BINDINGS(figure) {
  using F = PageFigure;
  // clang-format off
  emscripten::register_type<Held>("{ readonly at: number }");
  emscripten::function("newFigure", +[](const Held& original) {
    const F* from = reinterpret_cast<F*>(address_of(original));
    return reinterpret_cast<uintptr_t>(from ? new F(*from) : new F());
  });
  method<[](F& figure) { delete &figure; }>("Figure_free");
  method<show>("Figure_show");
  method<[](F& figure, const Held& other) { figure.show(object_of<F>(other).lesson()); }>("Figure_showSame");
  method<[](F& figure, int pass, int index) { figure.shown = {pass, index}; }>("Figure_showOutput");
  method<[](F& figure) { return figure.shown.pass; }>("Figure_shownPass");
  method<[](F& figure, int width, int height) { figure.size = {width, height}; }>("Figure_resize");
  method<supply>("Figure_supply");
  method<state>("Figure_state");
  method<shaders>("Figure_shaders");
  method<[](F& figure, const val& flat) { figure.start_from(settings_of(flat)); }>("Figure_startFrom");
  method<[](F& figure, const val& flat) { figure.replace_changes(settings_of(flat)); }>("Figure_setChanges");
  method<set>("Figure_set");
  method<allows>("Figure_allows");
  method<[](F& figure) { return figure.time_s; }>("Figure_time");
  method<[](F& figure, double time_s) { figure.time_s = time_s; }>("Figure_setTime");
  method<[](F& figure) { return (frame_at(figure.time_s) + 1) / kFramesPerSecond; }>("Figure_nextFrame");
  method<[](F& figure, double now_ms) { figure.run(figure.clock.tick(now_ms), figure.slicer.frames()); }>("Figure_tick");
  method<[](F& figure) { figure.clock.hold(); }>("Figure_hold");
  method<[](F& figure) { return figure.pacer.scale(); }>("Figure_motionScale");
  method<[](F& figure) { return can_stretch(figure); }>("Figure_canStretch");
  method<observe>("Figure_observe");
  method<[](F& figure, double u, double v, bool down) { figure.pointer.move({u, v}, down); }>("Figure_point");
  method<[](F& figure) { figure.pointer.move(figure.pointer.position, false); }>("Figure_releasePointer");
  method<pointer>("Figure_pointer");
  method<set_pointer>("Figure_setPointer");
  method<[](F& figure, double du, double dv) { drag(figure, {du, dv}); }>("Figure_drag");
  method<[](F& figure, int aid, double u, double v) { move_handle(figure, figure.lesson()->aids[aid], {u, v}); }>("Figure_moveHandle");
  // clang-format on
}

}  // namespace fogbow
