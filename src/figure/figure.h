// A figure is plain data: its picture is a function of this and a size. Copying one is cheap.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "figure/asset.h"
#include "lesson/lesson.h"

namespace fogbow {

// Frames are counted from the clock at this rate, so that a picture depends on its time alone.
inline constexpr double kFramesPerSecond = 60;

int frame_at(double time_s);

// Positions run from 0 to 1, from the bottom left of the picture.
struct Pointer {
  glm::vec2 position{0.5F};
  glm::vec2 held_at{0};     // the last position with the button down
  glm::vec2 pressed_at{0};  // where the button went down
  bool pressed = false;
  int frames_since_press = kLongAgo;

  static constexpr int kLongAgo = 2;

  void move(glm::vec2 to, bool down);
  // For one frame of a running clock, and at rest until the pointer does anything else.
  bool just_pressed() const { return frames_since_press < kLongAgo; }
  bool operator==(const Pointer&) const = default;
};

// Tells a figure from its copies, for a stage that keeps what its passes wrote.
struct Identity {
  std::shared_ptr<const char> token = std::make_shared<char>();

  Identity() = default;
  Identity(const Identity& /*other*/) {}
  Identity& operator=(const Identity&) = delete;
};

// One output of one pass.
struct Output {
  int pass = kOff;
  int index = 0;  // or Sampler::kDepth
};

class Figure {
 public:
  double time_s = 0;
  Pointer pointer;
  glm::ivec2 size{};  // on its page. A simulation runs at this size, whatever size it is drawn at
  Output shown;       // in place of the picture
  Identity identity;

  const std::shared_ptr<const Lesson>& lesson() const { return lesson_; }
  const std::vector<Value>& values() const { return values_; }
  const std::vector<Setting>& changes() const { return reader_; }
  double evaluate(const Operand& operand) const;
  int whole(const Operand& operand) const;
  glm::vec3 vector(const Operand* three) const;

  // Moves the clock on. A simulation skips no frame, so its clock goes no further than `most_frames`.
  void run(double elapsed_s, int most_frames);

  // Shows another step or another source. Settings and assets carry over by name.
  void show(std::shared_ptr<const Lesson> lesson);

  // The page's starting values, which override the lesson's and yield to the reader's. Those that this step
  // has no use for are kept for another.
  void start_from(std::vector<Setting> settings);

  // The reader's change, clamped. A wrong name or value changes nothing, and gives false.
  bool set(const Setting& setting);
  void set(int parameter, const Value& value);
  void replace_changes(std::vector<Setting> changes);

  void supply(std::string_view key, std::shared_ptr<const Asset> asset);
  // Null for kOff, and until the page has supplied it.
  std::shared_ptr<const Asset> asset(int index) const;

 private:
  void resolve();

  std::shared_ptr<const Lesson> lesson_ = std::make_shared<Lesson>();
  std::vector<Setting> page_;
  std::vector<Setting> reader_;
  std::vector<Value> values_;                         // one per parameter of the lesson
  std::vector<std::shared_ptr<const Asset>> assets_;  // one per asset
};

}  // namespace fogbow
