// A figure is plain data: its picture is a function of this and a size. Copying one is cheap.
#pragma once

#include <forward_list>
#include <glm/vec2.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "geometry/image.h"
#include "lesson/lesson.h"

namespace fogbow {

// Positions run from 0 to 1, from the bottom left of the picture.
struct Pointer {
  glm::vec2 position{0.5F};
  glm::vec2 held_at{0};     // the last position with the button down
  glm::vec2 pressed_at{0};  // where the button went down
  bool pressed = false;

  void move(glm::vec2 to, bool down);
  bool operator==(const Pointer&) const = default;
};

class Figure {
 public:
  double time_s = 0;
  Pointer pointer;

  const std::shared_ptr<const Lesson>& lesson() const { return lesson_; }
  const std::vector<Value>& values() const { return values_; }
  const std::vector<Setting>& changes() const { return reader_; }
  double evaluate(const Operand& operand) const;

  // Shows another step or another source. Settings and images carry over by name.
  void show(std::shared_ptr<const Lesson> lesson);

  // The page's starting values, which override the lesson's and yield to the reader's. Those that this step
  // has no use for are kept for another.
  void start_from(std::vector<Setting> settings);

  // The reader's change, clamped. A wrong name or value changes nothing, and gives false.
  bool set(const Setting& setting);
  void set(int parameter, const Value& value);
  void replace_changes(const std::vector<Setting>& changes);

  void set_image(std::string_view sampler, std::shared_ptr<const Image> image);
  std::shared_ptr<const Image> image(std::string_view sampler) const;

 private:
  struct Supplied {
    std::string sampler;
    std::shared_ptr<const Image> image;
  };

  void resolve();

  std::shared_ptr<const Lesson> lesson_ = std::make_shared<Lesson>();
  std::vector<Setting> page_;
  std::vector<Setting> reader_;
  std::vector<Value> values_;  // one per parameter of the lesson
  std::forward_list<Supplied> images_;
};

}  // namespace fogbow
