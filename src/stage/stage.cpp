#include "stage/stage.h"

#include <algorithm>
#include <climits>
#include <cstring>

namespace fogbow {
namespace {

constexpr int kMostRepeats = 256;

constexpr char kScreenVertexStage[] = {
#embed "shaders/lib/screen.vert"
    , 0};
constexpr char kPresentingStage[] = {
#embed "shaders/lib/present.frag"
    , 0};

// The modes of present.frag. With perspective, depths are shown as distances, up to twice the camera's.
enum class Presentation { opaque, premultiplied, depth, perspective_depth };

// The passes up to the last stepped one. Those after it leave nothing for the next frame.
int simulated_passes(const Lesson& lesson) {
  int count = static_cast<int>(lesson.passes.size());
  while (count > 0 && !lesson.passes[count - 1].stepped) --count;
  return count;
}

// A simulated pass sees the time of its frame, and any other the clock's.
Moment moment_of(const Figure& figure, const Buffers& buffers, int index) {
  return {figure, index, buffers.passes[index].layout.size,
          index < simulated_passes(*figure.lesson()) ? buffers.frame / kFramesPerSecond : figure.time_s};
}

int repeats_of(const Figure& figure, const Pass& pass) {
  return std::clamp(figure.whole(pass.repeat), 1, kMostRepeats);
}

}  // namespace

bool Stage::compiling(const std::shared_ptr<const Lesson>& lesson) {
  const bool tells = enable_("KHR_parallel_shader_compile");
  for (const Program& each : lesson->programs) {
    painter_.resources.compile(lesson, each, each.shaders);
    if (!each.sampling.fragment.empty()) painter_.resources.compile(lesson, each, each.sampling);
  }
  return tells && painter_.resources.compiling(*lesson);
}

std::optional<std::string> Stage::refusal(const std::shared_ptr<const Lesson>& lesson) {
  for (const Program& each : lesson->programs) {
    gl::Program& program = painter_.resources.compile(lesson, each, each.shaders);
    if (!program.linked()) return program.log();
  }
  return {};
}

Buffers& Stage::buffers_of(const Figure& figure) {
  const std::shared_ptr<const char>& token = figure.identity.token;
  if (bring_forward(buffers_, [&](const Buffers& each) { return each.figure.lock() == token; }))
    return buffers_.front();
  // Any but a simulation's can be drawn again, so only those of the last few figures are kept.
  constexpr int kMostKept = 4;
  int count = 0;
  buffers_.remove_if([&](const Buffers& each) {
    return each.figure.expired() ||
           (each.frame < 0 && !each.passes.empty() && each.passes[0].latest && ++count > kMostKept);
  });
  buffers_.emplace_front().figure = token;
  return buffers_.front();
}

void Stage::fork(const Figure& original, const Figure& copy) {
  forget(copy);
  buffers_.emplace_front(buffers_of(original)).figure = copy.identity.token;
}

void Stage::forget(const Figure& figure) {
  buffers_of(figure);
  buffers_.pop_front();
}

void Stage::sweep() {
  painter_.resources.sweep();
  buffers_.remove_if([](const Buffers& each) { return each.figure.expired() || each.lesson.expired(); });
}

const Buffers& Stage::advance(const Figure& figure, glm::ivec2 size, int most_frames) {
  Buffers& buffers = buffers_of(figure);
  buffers.fit(figure, size, enable_);
  const int count = buffers.usable ? simulated_passes(*figure.lesson()) : 0;
  for (const int last = std::max(frame_at(figure.time_s), 0);
       count > 0 && buffers.frame < last && most_frames-- > 0;) {
    ++buffers.frame;
    for (int pass = 0; pass < count; ++pass) run_if_stale(figure, buffers, pass);
  }
  return buffers;
}

// Brings every pass that is kept up to date. Null if they cannot be.
Buffers* Stage::update(const Figure& figure, glm::ivec2 size) {
  if (!advance(figure, size, INT_MAX).usable) return nullptr;
  Buffers& buffers = buffers_of(figure);
  for (int index = 0; const Pass& pass : figure.lesson()->passes) {
    if (pass.kept && !pass.stepped) run_if_stale(figure, buffers, index);
    ++index;
  }
  return &buffers;
}

bool Stage::keeps_passes(const Figure& figure) {
  const Buffers& buffers = buffers_of(figure);
  if (buffers.lesson.lock() != figure.lesson() || buffers.size != figure.size) return false;
  const int last = static_cast<int>(buffers.passes.size()) - 1;
  for (int index = 0; index < last; ++index) {
    if (painter_.reads({moment_of(figure, buffers, index), buffers}) != buffers.passes[index].reads)
      return false;
  }
  return last > 0;
}

void Stage::run_if_stale(const Figure& figure, Buffers& buffers, int index) {
  const Pass& pass = figure.lesson()->passes[index];
  Buffers::Buffer& buffer = buffers.passes[index];
  const gl::Layout& layout = buffer.layout;
  Task task{moment_of(figure, buffers, index), buffers};
  if (!pass.stepped) {
    std::vector<double> reads = painter_.reads(task);
    if (reads == buffer.reads) return;
    buffer.reads = std::move(reads);
  }
  for (int& run = task.moment.repeat_index; run < repeats_of(figure, pass); ++run) {
    const gl::Target& target = buffers.begin_run(pass, index);
    render(task, target.name(), layout, {{}, layout.size});
    for (int output = 0; layout.mipmapped && output < layout.outputs; ++output) {
      glBindTexture(GL_TEXTURE_2D, target.texture(output));
      glGenerateMipmap(GL_TEXTURE_2D);
    }
  }
}

// Binds a target, ready for its colours to be cleared.
void Stage::begin(const Figure& figure, GLuint framebuffer, const gl::Layout& layout, gl::Rectangle area) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glViewport(0, 0, layout.size.x, layout.size.y);
  glEnable(GL_SCISSOR_TEST);
  glScissor(area.origin.x, area.origin.y, area.size.x, area.size.y);
  painter_.state.apply(figure);
  if (layout.depth) glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
}

// One run of a pass, into a framebuffer of that layout.
bool Stage::render(const Task& task, GLuint framebuffer, const gl::Layout& layout, gl::Rectangle area) {
  const Figure& figure = task.moment.figure;
  const Lesson& lesson = *figure.lesson();
  const Pass& pass = lesson.passes[task.moment.pass];

  // Beyond 4K the samples would take hundreds of megabytes.
  constexpr int kMostMultisampledPixels = 4096 * 2304;
  const bool multisampled = pass.antialiased && layout.outputs == 1 && layout.format != GL_RGBA32F &&
                            layout.size.x * layout.size.y <= kMostMultisampledPixels &&
                            (layout.format != GL_RGBA16F || enable_("EXT_color_buffer_float"));
  const gl::Target* samples =
      multisampled ? &painter_.resources.scratch(
                         {.size = layout.size, .format = layout.format, .depth = layout.depth, .samples = 4})
                   : nullptr;
  begin(figure, samples ? samples->name() : framebuffer, layout, area);

  if (layout.outputs > 1) gl::draw_to(~0, layout.outputs);
  for (int output = 0; output < layout.outputs; ++output) {
    glm::vec4 color(0, 0, 0, layout.format == GL_RGB8);
    if (output == 0 && !pass.background.empty()) color = {figure.vector(pass.background.data()), color.a};
    glClearBufferfv(GL_COLOR, output, &color.r);
  }
  if (!painter_.paint(task)) return false;
  if (samples)
    gl::copy(*samples, framebuffer,
             GL_COLOR_BUFFER_BIT | (pass.kept && pass.depth ? GL_DEPTH_BUFFER_BIT : 0));
  return true;
}

void Stage::draw(const Figure& figure, glm::ivec2 size, glm::ivec2 canvas) {
  draw_picture(figure, size, canvas, {{}, canvas}, 0);
}

bool Stage::draw_picture(const Figure& figure, glm::ivec2 size, glm::ivec2 canvas, gl::Rectangle area,
                         GLuint framebuffer) {
  const Lesson& lesson = *figure.lesson();
  const Buffers* buffers = update(figure, size);
  if (!buffers) return false;
  const int last = static_cast<int>(lesson.passes.size()) - 1;
  const Output shown = figure.shown.pass == kOff ? Output{last, 0} : figure.shown;
  const Pass& pass = lesson.passes[shown.pass];
  const Buffers::Buffer& buffer = buffers->passes[shown.pass];
  gl::Layout layout = buffer.layout;

  const gl::Target* target = buffer.latest.get();
  if (!pass.kept) {
    layout.size = (layout.size * canvas - 1) / size + 1;
    const Task task{.moment = moment_of(figure, *buffers, last),
                    .buffers = *buffers,
                    .stretch = glm::vec2(buffer.layout.size) / glm::vec2(layout.size)};
    const bool as_it_is = layout.size == canvas && !lesson.transparent;
    if (as_it_is && !pass.depth && !pass.antialiased) return render(task, framebuffer, layout, area);
    // The canvas has no depth, and samples resolve only into a format that is known to be theirs.
    target = &painter_.resources.scratch(layout);
    if (!render(task, target->name(), layout, layout.size == canvas ? area : gl::Rectangle{{}, layout.size}))
      return false;
    if (as_it_is) {
      gl::copy(*target, framebuffer, GL_COLOR_BUFFER_BIT);
      return true;
    }
  }

  Presentation mode =
      lesson.transparent && shown.pass == last ? Presentation::premultiplied : Presentation::opaque;
  if (shown.index == Sampler::kDepth) {
    const bool perspective = !lesson.scene.camera.empty() && !figure.whole(pass.from_light);
    mode = perspective ? Presentation::perspective_depth : Presentation::depth;
  }
  // A grid of a fixed size shows its cells.
  const bool smooth =
      buffer.filterable && shown.index >= 0 && (pass.size.size() < 2 || layout.size.x > canvas.x);
  begin(figure, framebuffer, {.size = canvas}, area);
  if (!presenter_) presenter_.emplace(kScreenVertexStage, kPresentingStage);
  glUseProgram(presenter_->name());
  const glm::vec3 view(canvas, static_cast<int>(mode));
  glUniform3fv(glGetUniformLocation(presenter_->name(), "view"), 1, &view.x);
  painter_.units.bind(
      0, SamplerKind::flat,
      {.target = target, .output = shown.index, .filter = smooth ? Filter::linear : Filter::nearest},
      painter_.resources);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  return true;
}

int Stage::read_picture(const Figure& figure, glm::ivec2 size, glm::ivec2 canvas, gl::Rectangle area) {
  // First, since the other passes take scratch targets too.
  if (!update(figure, size)) return -1;
  const GLenum format = figure.lesson()->transparent ? GL_RGBA8 : GL_RGB8;
  const GLuint target =
      painter_.resources.scratch({.size = canvas, .format = format, .readable = true}).name();
  if (!draw_picture(figure, size, canvas, area, target)) return -1;
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  const int ticket = readbacks.open(area.size.x * area.size.y);
  readbacks.read(area, false);
  return ticket;
}

// Adds to the newest ticket.
bool Stage::run_inspection(const Figure& figure, const Buffers& buffers, const Inspection& inspection) {
  const Pass& pass = figure.lesson()->passes[inspection.pass];
  const gl::Rectangle area = inspection.area;
  Task task{moment_of(figure, buffers, inspection.pass), buffers, &inspection};
  task.moment.repeat_index = repeats_of(figure, pass) - 1;
  const bool whole = inspection.assembly == Assembly::primitives;
  const gl::Layout layout{.size = whole ? task.moment.size : area.origin + area.size,
                          .format = GL_RGBA32UI,
                          .depth = whole && pass.depth};
  const GLuint target = painter_.resources.scratch(layout).name();
  for (const int slot : inspection.slots) {
    constexpr GLuint kZeros[4] = {};
    begin(figure, target, layout, area);
    glClearBufferuiv(GL_COLOR, 0, kZeros);
    task.slot = slot;
    if (!painter_.paint(task)) return false;
    readbacks.read(area, true);
  }
  return true;
}

int Stage::inspect(const Figure& figure, glm::ivec2 size, const Inspection& inspection) {
  const std::shared_ptr<const Lesson>& lesson = figure.lesson();
  const int begun = painter_.resources.programs_begun();
  for (int index = 0; const Draw& draw : lesson->passes[inspection.pass].draws) {
    if (index++ == inspection.draw || inspection.draw == kOff)
      painter_.resources.compile(lesson, lesson->programs[draw.program],
                                 inspection.shaders(*lesson, draw.program));
  }
  if (painter_.resources.programs_begun() != begun) return kCompiling;

  const Buffers* buffers = update(figure, size);
  if (!buffers) return -1;
  const int ticket =
      readbacks.open(4 * inspection.area.size.x * inspection.area.size.y * inspection.slots.size());
  return run_inspection(figure, *buffers, inspection) ? ticket : readbacks.cancel(ticket);
}

int Stage::read_aids(const Figure& figure, glm::ivec2 size) {
  const Lesson& lesson = *figure.lesson();
  const Buffers* buffers = update(figure, size);
  if (!buffers) return -1;
  const int ticket = readbacks.open(4 * kSamplesPerPlot * lesson.aids.size());
  Inspection inspection{.programs = std::vector<Shaders>(lesson.programs.size()),
                        .slots = {-1},
                        .assembly = Assembly::screen,
                        .data = std::vector<uint32_t>(4),
                        .afterwards = true};
  for (const Aid& aid : lesson.aids) {
    ++inspection.slots[0];
    if (!aid.is_sampled()) continue;
    const int program = lesson.passes[aid.pass].draws[aid.draw].program;
    const bool swept = aid.kind == AidKind::plot;
    inspection.programs[program] = lesson.programs[program].sampling;
    inspection.pass = aid.pass;
    inspection.draw = aid.draw;
    inspection.area.size = {swept ? kSamplesPerPlot : 1, 1};
    // The ends of a plot's sweep, and the number of steps between them.
    const float sweep[] = {swept ? static_cast<float>(figure.evaluate(aid.operands[0])) : 0,
                           swept ? static_cast<float>(figure.evaluate(aid.operands[1])) : 0,
                           kSamplesPerPlot - 1, 0};
    std::memcpy(inspection.data.data(), sweep, sizeof sweep);
    if (!run_inspection(figure, *buffers, inspection)) return readbacks.cancel(ticket);
  }
  return ticket;
}

}  // namespace fogbow
