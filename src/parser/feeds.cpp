// Finds what feeds a uniform or an attribute: a control, input[…], value[…], or the input that its name asks
// for.
#include "base/numbers.h"
#include "parser/reader.h"

namespace fogbow {
namespace {

// One number stands for all of a vector's, and for a matrix's diagonal. An array takes them in turn.
void read_value(Reader& reader, const Slot& slot, Uniform& uniform) {
  const Annotation& annotation = *slot.annotation;
  Operands given;
  reader.add_operands(annotation.values, annotation.place, given);
  const size_t size = slot.type.components();
  if (given.size() > 1 && given.size() % size != 0) return report_wrong_type(reader, annotation, slot);
  for (size_t i = 0; i < size; ++i) {
    const bool is_zero = given.size() == 1 && slot.type.is_matrix() && i % (slot.type.rows + 1) != 0;
    uniform.operands.push_back(is_zero ? fixed(0) : given[(slot.element * size + i) % given.size()]);
  }
}

std::string float_literal(double value) {
  const std::string text = number_text(value);
  return fill(text.find_first_of(".e") == text.npos ? "{0}.0" : "{0}", {text});
}

// A mesh's field, or something that is made from one. Returns false for any other word.
bool read_field(const Slot& slot, Feed& feed) {
  const Annotation& annotation = *slot.annotation;
  const std::string& word = annotation.values[0];
  const std::string type = slot.type.name();
  feed.attribute.field = Field::position;
  if (word == "unitPosition" || word == "pixelPosition") {
    feed.screen = word == "unitPosition" ? Screen::unit : Screen::pixels;
    if (annotation.has("width") || annotation.has("height")) {
      feed.before = "(";
      feed.after = fill(" * {0}(vec4({1}, {2}, 1, 1)))", {type, float_literal(annotation.number("width", 1)),
                                                          float_literal(annotation.number("height", 1))});
    }
  } else if (word == "rainbow") {
    feed.before = fill("{0}(vec4(clamp(0.55 + 0.6 * ", {type});
    feed.after = slot.type.rows < 3 ? ", 0.0, 1.0), 1, 1, 1))" : ".xyz, 0.0, 1.0), 1))";
    if (slot.type.rows == 2) feed.after = ", 0.0, 1.0), 1, 1))";
  } else if (word == "positionAndUv" && slot.type.rows == 4) {
    feed.before = "(";
    feed.after = ".xyxy * vec4(1, 1, 0.5, 0.5) + vec4(0, 0, 0.5, 0.5))";
  } else {
    feed.attribute.field = field_named(word);
  }
  return feed.attribute.field != Field::none;
}

void read_input(Reader& reader, const Slot& slot, Feed& feed) {
  const Annotation& annotation = *slot.annotation;
  const std::string& word = annotation.values[0];
  const bool is_matrix = slot.type.is_matrix();
  Input& input = feed.attribute.value.input;
  input = input_named(word, is_matrix);
  if (input == Input::texture_size) input = Input::none;
  bool fits = input != Input::none;
  if (!fits && read_field(slot, feed)) {
    fits = !slot.is_uniform() && !is_matrix && slot.type.base == glsl::Base::real;
  } else if (!fits && input_named(word, !is_matrix) == Input::none) {
    return reader.diagnostics.error(annotation.place, kUnknownName, {word, input_choices()});
  }
  for (const char* function : {"inverse", "transpose"}) {
    if (!annotation.has(function)) continue;
    fits &= is_matrix && slot.name == slot.variable->name;
    feed.before = fill("{0}({1}", {function, feed.before});
    feed.after += ')';
  }
  if (!fits) report_wrong_type(reader, annotation, slot);
  reader.outline.top_left_origin |= annotation.has("topleft");
}

}  // namespace

bool Feed::is_set() const {
  return attribute.field != Field::none || attribute.column != kOff || attribute.value.input != Input::none ||
         !attribute.value.operands.empty();
}

Feed read_feed(Reader& reader, const Slot& slot) {
  Feed feed;
  Uniform& value = feed.attribute.value = {.name = slot.name, .shape = shape_of(slot.type)};
  const Annotation* annotation = slot.annotation;
  if (annotation && (value.shape.size == 0 || describes_sampler(*annotation))) {
    report_wrong_type(reader, *annotation, slot);
  } else if (annotation && annotation->keyword == "input") {
    read_input(reader, slot, feed);
  } else if (annotation && annotation->keyword == "value") {
    read_value(reader, slot, value);
  } else if (const Operands* control = reader.control_of(slot)) {
    value.operands = *control;
  } else if (slot.is_uniform() && value.shape.size > 0) {
    value.input = input_of_uniform(slot.family, slot.type.is_matrix(), slot.name.contains('['));
  } else if (slot.type.base == glsl::Base::real && (slot.type.is_scalar() || slot.type.is_vector())) {
    feed.attribute.field = field_named(slot.family);
  }
  return feed;
}

}  // namespace fogbow
