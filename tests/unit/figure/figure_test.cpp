#include "figure/figure.h"

#include <doctest/doctest.h>

#include <random>

#include "figure/gestures.h"
#include "figure/plot.h"

using namespace fogbow;
using doctest::Approx;

namespace {

Lesson sample_lesson() {
  return {.parameters = {{.name = "size", .initial = {2}, .min = 1, .max = 10},
                         {.name = "yaw", .min = -180, .max = 180},
                         {.name = "count", .initial = {3}, .min = 1, .max = 7, .integer = true},
                         {.name = "tint", .kind = Kind::color},
                         {.name = "on", .kind = Kind::toggle},
                         {.name = "law", .kind = Kind::choice, .options = {"linear", "exp"}}}};
}

Figure figure_of(Lesson lesson = sample_lesson()) {
  Figure figure;
  figure.show(std::make_shared<Lesson>(std::move(lesson)));
  return figure;
}

double number(const Figure& figure, std::string_view name) {
  return figure.values()[figure.lesson()->find_parameter(name)][0];
}

}  // namespace

TEST_CASE("the reader's value beats the page's, which beats the lesson's") {
  Figure figure = figure_of();
  CHECK(number(figure, "size") == 2);
  figure.start_from({written("size", "3")});
  CHECK(number(figure, "size") == 3);
  CHECK(figure.set(written("size", "4")));
  figure.start_from({written("size", "5")});
  CHECK(number(figure, "size") == 4);
  figure.replace_changes({});
  CHECK(number(figure, "size") == 5);
}

TEST_CASE("a value survives a step that narrows its range or lacks it") {
  Figure figure = figure_of();
  figure.set(written("size", "8"));
  figure.show(std::make_shared<Lesson>(Lesson{.parameters = {{.name = "size", .max = 5}}}));
  CHECK(number(figure, "size") == 5);
  figure.show(std::make_shared<Lesson>());
  figure.show(std::make_shared<Lesson>(sample_lesson()));
  CHECK(number(figure, "size") == 8);
}

TEST_CASE("a colour is read in each of its spellings") {
  for (const char* text : {"#3366ff", "#36F", "3366FF", "%233366ff", "0.2,0.4,1"}) {
    Figure figure = figure_of();
    CHECK(figure.set(written("tint", text)));
    CHECK(figure.changes()[0].text == "#3366ff");
    CHECK(figure.values()[3][1] == Approx(0.4));
  }
}

TEST_CASE("a lesson allows only values in range, and has no view of other steps' names") {
  const Lesson lesson = sample_lesson();
  for (const Setting& good :
       {written("size", "10"), written("count", "7"), written("law", "exp"), written("elsewhere", "?")})
    CHECK(lesson.allows(good));
  for (const Setting& bad :
       {written("size", "10.1"), written("size", ""), written("size", "nan"), written("count", "2.5"),
        written("law", "1"), written("on", "yes"), written("tint", "#12"), written("tint", "2,0,0")})
    CHECK_FALSE(lesson.allows(bad));
}

TEST_CASE("whatever is set, values stay in range, a refusal changes nothing, and changes replay") {
  const char* pieces[] = {"",  "-", "0",   "1", "7",   ".", "e",    "99",    "e308", "nan", "inf",
                          "#", "f", "abc", ",", "%23", " ", "true", "false", "exp",  "\xff"};
  std::mt19937 random(42);
  Figure figure = figure_of();
  const std::vector<Parameter>& parameters = figure.lesson()->parameters;
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    Setting setting{.name = parameters[random() % parameters.size()].name};
    for (unsigned count = random() % 4; count-- > 0;) setting.text += pieces[random() % std::size(pieces)];
    const std::vector<Value> before = figure.values();
    const bool taken = figure.set(written(setting.name, setting.text));
    accepted += taken;
    CHECK((taken || figure.values() == before));

    Figure replayed = figure_of();
    replayed.replace_changes(figure.changes());
    for (size_t i = 0; i < parameters.size(); ++i) {
      const double value = figure.values()[i][0];
      CHECK((value >= parameters[i].min && value <= parameters[i].max));
      CHECK(std::abs(replayed.values()[i][0] - value) <= (parameters[i].kind == Kind::color ? 0.5 / 255 : 0));
    }
  }
  CHECK(accepted > 100);
  CHECK(figure.changes().size() <= parameters.size());
}

TEST_CASE("a drag wraps a full turn, stops at any other limit, and a handle lands where it is put") {
  Lesson lesson = sample_lesson();
  const Operands moved = {{.parameter = 1}, {.parameter = 0}};
  lesson.aids = {{.kind = AidKind::drag, .operands = moved, .extent = {200, 20}}};
  Figure figure = figure_of(lesson);
  drag(figure, {1, 1});
  CHECK(number(figure, "yaw") == -160);
  CHECK(number(figure, "size") == 10);

  const Aid handle{.kind = AidKind::handle, .operands = moved, .extent = {0, 8}};
  move_handle(figure, handle, {0.25, 0.5});
  CHECK(number(figure, "yaw") == 2);
  CHECK(handle_position(figure, handle) == glm::dvec2(0.25, 0.5));
}

TEST_CASE("ticks are round, and a logarithmic plot of a power of ten is a straight line") {
  std::vector<double> values;
  for (const Tick& tick : round_ticks(-3, 47, 6)) values.push_back(tick.value);
  CHECK(values == std::vector<double>{0, 10, 20, 30, 40});
  CHECK(round_ticks(1, 1, 6).empty());
  CHECK(round_ticks(0, INFINITY, 6).empty());

  const Aid aid{.operands = {{.constant = 0}, {.constant = 4}, {.parameter = 0}},
                .extent = {Aid::kFitted, Aid::kFitted},
                .logarithmic = true};
  const glm::vec4 samples[] = {{1, 0, 0, 1}, {10, 0, 0, 1}, {100, 0, 0, 1}, {-1, 0, 0, 1}};
  const Plot plot = fit_plot(figure_of(), aid, samples);
  CHECK(plot.curves.size() == 1);
  for (int i = 0; i < 3; ++i) CHECK(plot.curves[0][i] == Approx(i / 2.0));
  CHECK(std::isnan(plot.curves[0][3]));
  CHECK(plot.marker == 0.5);
  for (const Tick& tick : plot.y_ticks) CHECK(tick.value == Approx(std::pow(100, tick.position)));
}

TEST_CASE("a logarithmic axis of less than a decade is marked at round values, in their true places") {
  const Aid aid{.operands = {{.constant = 0}, {.constant = 1}}, .extent = {2, 8}, .logarithmic = true};
  const glm::vec4 samples[] = {{3, 0, 0, 1}};
  const std::vector<Tick> ticks = fit_plot(figure_of(), aid, samples).y_ticks;
  CHECK(ticks.size() == 4);
  for (int i = 0; const Tick& tick : ticks) {
    CHECK(tick.value == 2 * ++i);
    CHECK(tick.position == Approx(std::log2(i) / 2));
  }
}

TEST_CASE("a stride is lowered to the multiple of four that is really used") {
  Figure figure = figure_of({.parameters = {{.name = "stride", .max = 40, .integer = true, .grain = 4}}});
  CHECK(figure.set(written("stride", "7")));
  CHECK(number(figure, "stride") == 4);
}
