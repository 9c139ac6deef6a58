#include "figure/figure.h"

#include <algorithm>

namespace fogbow {

void Pointer::move(glm::vec2 to, bool down) {
  position = to;
  if (down) held_at = to;
  if (down && !pressed) pressed_at = to;
  pressed = down;
}

double Figure::evaluate(const Operand& operand) const {
  return operand.parameter < 0 ? operand.constant : values_[operand.parameter][operand.component];
}

void Figure::show(std::shared_ptr<const Lesson> lesson) {
  lesson_ = std::move(lesson);
  std::erase_if(images_, [this](const Supplied& supplied) {
    return std::ranges::none_of(lesson_->samplers, [&](const Sampler& sampler) {
      return sampler.name == supplied.sampler && sampler.supply == Supply::page;
    });
  });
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
  values_[parameter] = clamp(declared, value);
  std::erase_if(reader_, [&](const Setting& setting) { return setting.name == declared.name; });
  reader_.push_back(spell(declared, values_[parameter]));
}

void Figure::replace_changes(const std::vector<Setting>& changes) {
  reader_ = changes;
  resolve();
}

void Figure::set_image(std::string_view sampler, std::shared_ptr<const Image> image) {
  std::erase_if(images_, [sampler](const Supplied& supplied) { return supplied.sampler == sampler; });
  images_.push_front({std::string(sampler), std::move(image)});
}

std::shared_ptr<const Image> Figure::image(std::string_view sampler) const {
  const auto found = std::ranges::find(images_, sampler, &Supplied::sampler);
  return found == images_.end() ? nullptr : found->image;
}

void Figure::resolve() {
  values_.clear();
  for (const Parameter& parameter : lesson_->parameters) {
    Value value = parameter.initial;
    for (const std::vector<Setting>* layer : {&page_, &reader_}) {
      for (const Setting& setting : *layer) {
        if (setting.name == parameter.name) value = interpret(parameter, setting).value_or(value);
      }
    }
    values_.push_back(clamp(parameter, value));
  }
}

}  // namespace fogbow
