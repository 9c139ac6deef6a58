#include "figure/figure.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogbow {
namespace {

int to_int(double number) { return static_cast<int>(std::clamp(std::floor(number), -2e9, 2e9)); }

Value fit(const Parameter& parameter, Value value) {
  value = clamp(parameter, value);
  if (parameter.grain > 0) value[0] = std::floor(value[0] / parameter.grain) * parameter.grain;
  return value;
}

}  // namespace

// n / 60.0 * 60 can fall just short of n.
int frame_at(double time_s) { return to_int(time_s * kFramesPerSecond + 1e-6); }

void Pointer::move(glm::vec2 to, bool down) {
  frames_since_press = down && !pressed ? 0 : kLongAgo;
  position = to;
  if (down) held_at = to;
  if (down && !pressed) pressed_at = to;
  pressed = down;
}

double Figure::evaluate(const Operand& operand) const {
  if (operand.parameter < 0) return operand.constant;
  const double value = values_[operand.parameter][operand.component];
  return operand.meanings.empty() ? value : operand.meanings[static_cast<size_t>(value)];
}

int Figure::whole(const Operand& operand) const { return to_int(evaluate(operand)); }

glm::vec3 Figure::vector(const Operand* three) const {
  return {evaluate(three[0]), evaluate(three[1]), evaluate(three[2])};
}

void Figure::run(double elapsed_s, int most_frames) {
  const int frame = frame_at(time_s);
  if (pointer.just_pressed()) most_frames = 1;
  time_s += lesson_->is_simulation() ? std::min(elapsed_s, most_frames / kFramesPerSecond) : elapsed_s;
  if (pointer.just_pressed() && frame_at(time_s) != frame) ++pointer.frames_since_press;
}

void Figure::show(std::shared_ptr<const Lesson> lesson) {
  const std::shared_ptr<const Lesson> before = std::exchange(lesson_, std::move(lesson));
  const auto supplied = std::exchange(assets_, decltype(assets_)(lesson_->assets.size()));
  for (size_t i = 0; i < supplied.size(); ++i) supply(before->assets[i].key, supplied[i]);
  shown = {};
  resolve();
}

void Figure::start_from(std::vector<Setting> settings) {
  page_ = std::move(settings);
  resolve();
}

bool Figure::set(const Setting& setting) {
  const int index = lesson_->find_parameter(setting.name);
  const std::optional<Value> value =
      index < 0 ? std::nullopt : interpret(lesson_->parameters[index], setting);
  if (value) set(index, *value);
  return value.has_value();
}

void Figure::set(int parameter, const Value& value) {
  const Parameter& declared = lesson_->parameters[parameter];
  values_[parameter] = fit(declared, value);
  std::erase_if(reader_, [&](const Setting& setting) { return setting.name == declared.name; });
  reader_.push_back(spell(declared, values_[parameter]));
}

void Figure::replace_changes(std::vector<Setting> changes) {
  reader_ = std::move(changes);
  resolve();
}

void Figure::supply(std::string_view key, std::shared_ptr<const Asset> asset) {
  const auto found = std::ranges::find(lesson_->assets, key, &AssetName::key);
  if (found != lesson_->assets.end()) assets_[found - lesson_->assets.begin()] = std::move(asset);
}

std::shared_ptr<const Asset> Figure::asset(int index) const { return index < 0 ? nullptr : assets_[index]; }

void Figure::resolve() {
  values_.clear();
  for (const Parameter& parameter : lesson_->parameters) {
    Value value = parameter.initial;
    for (const std::vector<Setting>* layer : {&page_, &reader_}) {
      for (const Setting& setting : *layer) {
        if (setting.name == parameter.name) value = interpret(parameter, setting).value_or(value);
      }
    }
    values_.push_back(fit(parameter, value));
  }
}

}  // namespace fogbow
