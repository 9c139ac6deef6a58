// Finds a start that shows something for each number and vector, from its use and from the words in its name.
#include <algorithm>

#include "guess/clues.h"

namespace fogbow::guess {
namespace {

// Places for lights round a model that is 2 units across. The first lights every face of a cube that the
// camera sees.
constexpr double kLights[][3] = {{1.3, 1.5, 1.8}, {-2, 0.8, 1.2}, {0.6, -1.4, 1.8}, {-1.2, 1.8, -1.2}};
constexpr double kPalette[][3] = {{1, 0.55, 0.25}, {0.25, 0.55, 1}, {0.4, 0.8, 0.4}, {0.9, 0.35, 0.6}};

constexpr char kOfLamp[] = "light lamp sun spot";
constexpr char kOfColor[] = "color colour col rgb rgba tint albedo diffuse ambient specular emissi ka kd ks";

constexpr int kGuessedDigits = 4;

struct Rule {
  const char* words;
  double low, start, high;
};

// For a float. The first that fits holds.
constexpr Rule kScalars[] = {
    {"shini shiny gloss", 1, 32, 128},
    {"gamma", 1, 2.2, 3},
    {"rough", 0.05, 0.4, 1},
    {"metal", 0, 0.2, 1},
    {"exposure", 0, 1, 4},
    {"ao occlusion alpha opacity", 0, 1, 1},
    {"ambient ka", 0, 0.2, 1},
    {"constant", 0.1, 1, 2},
    {"linear", 0, 0.09, 1},
    {"quadratic", 0, 0.03, 1},
    {"outer", 0, 0.8, 1},  // the cosines of a spotlight's cone
    {"cutoff inner limit", 0, 0.9, 1},
    {"ior refract eta", 0.5, 0.75, 2},
    {"bias epsilon", 0, 0.005, 0.05},
    {"density", 0, 0.2, 1},
    {"near", 0.01, 0.25, 5},
    {"far", 1, 10, 100},
    {"life duration period", 0.1, 5, 10},
    {"freq", 0, 10, 40},
    {"count num tiles levels segments", 1, 8, 32},
    {"texel", 0, 0.004, 0.02},
    {"amplitude heightscale displace distort", 0, 0.05, 0.5},
    {"angle theta rotat", -3.14, 0.5, 3.14},
    {"sin", -1, 0.5, 1},
    {"cos", -1, 0.87, 1},
    {"down pressed", 0, 0, 1},
    {"scale zoom speed intensity bright contrast saturat gain weight flip", 0, 1, 2},
};

// Between the nearest and the farthest of a model, from the camera.
constexpr Rule kFog[] = {{"start near min", 0, 3, 10}, {"end far max", 0, 6, 20}};

Start slider(double low, std::initializer_list<double> numbers, double high) {
  return {.numbers = numbers, .low = low, .high = high};
}
// All its components start alike.
Start slider(double low, double start, double high) { return {.numbers = {start}, .low = low, .high = high}; }

Start input(const char* name) { return {.kind = Start::Kind::input, .input = name}; }

Start color(const double (&channels)[3], double gain = 1) {
  return {.kind = Start::Kind::color,
          .numbers = {gain * channels[0], gain * channels[1], gain * channels[2]}};
}

std::optional<Start> by_rule(std::span<const Rule> rules, const Name& name) {
  const auto rule = std::ranges::find_if(rules, [&](const Rule& each) { return name.has(each.words); });
  return rule == rules.end() ? std::optional<Start>() : slider(rule->low, rule->start, rule->high);
}

// Annotated variables are counted too, so that pinning one down changes none of the others.
class Chooser {
 public:
  explicit Chooser(const Clues& clues) : clues_(clues), flow_(clues.flow) {
    for (const Variable& each : clues.subject.variables) {
      if (each.input == Input::light_position && !each.is_annotated) lights_.insert(each.name, 0);
    }
    for (const Variable& each : clues.subject.variables) {
      if (is_light_place(each)) lights_.insert(owner_of(each), count_lights());
    }
  }

  Start choose(const Variable& variable) {
    const glsl::Type& type = variable.type;
    const Name name(leaf_of(variable));
    if (type.base == glsl::Base::boolean) {
      const bool is_on = name.has("light tex texture hdr bloom fog shadows blinn enable show");
      return {.kind = type.is_scalar() ? Start::Kind::checkbox : Start::Kind::value,
              .numbers = {is_on ? 1.0 : 0.0}};
    }
    Start start = type.is_integral() ? whole(variable, name)
                  : type.rows == 1   ? scalar(variable, name)
                  : type.rows == 2   ? pair(variable, name)
                                     : triple(variable, name);
    if (start.kind == Start::Kind::slider) {
      start.numbers.resize(std::min(type.rows, 3), double{start.numbers.back()});
      // The w of a point is 1, and that of a direction or an offset 0.
      if (type.rows == 4)
        start.numbers.push_back(is_light_place(variable) || (!variable.is_uniform && !type.is_integral()));
    }
    start.secondary |= variable.element > 0;
    return start;
  }

 private:
  static std::string_view leaf_of(const Variable& variable) {
    return std::string_view(variable.family).substr(variable.family.rfind('.') + 1);
  }
  static std::string_view owner_of(const Variable& variable) {
    return std::string_view(variable.name).substr(0, variable.name.rfind('.'));
  }

  bool is_camera(const Variable& variable) const {
    const Name name(variable.family);
    return name.has("cam camera camara eye view") && !name.has(kOfLamp) &&
           !name.has("dir direction up right front forward port");
  }

  bool is_light_place(const Variable& variable) const {
    const Name name(leaf_of(variable));
    if (!variable.is_uniform || variable.type.rows < 3 || !variable.type.is_vector() || is_camera(variable) ||
        name.has(kOfColor) || name.has("dir direction"))
      return false;
    if (flow_.among(flow_.position.sources, variable.family)) return false;
    return flow_.usage(variable.family).met_point ||
           (Name(variable.family).has(kOfLamp) && name.has("pos position location loc"));
  }

  int count_lights() const { return static_cast<int>(lights_.values().size()); }
  int light_of(const Variable& variable) const {
    return lights_.value_or(owner_of(variable), variable.element);
  }

  Start whole(const Variable& variable, const Name& name) const {
    const Usage& usage = flow_.usage(variable.family);
    if (name.has("frame") && variable.type.is_scalar()) return input("iFrame");
    if (variable.type.rows == 2 && name.has("resolution size viewport")) return input("resolution");
    if (name.has(kOfLamp) && usage.bound) return slider(0, 1, 4);
    if (usage.divisor || usage.sharpens_cosine ||
        name.has("count num samples octaves iter steps size radius") || (usage.bound && variable.is_uniform))
      return slider(1, usage.sharpens_cosine ? 32.0 : 4.0, usage.sharpens_cosine ? 128 : 16);
    return slider(0, 0, 4);
  }

  Start scalar(const Variable& variable, const Name& name) const {
    const Usage& usage = flow_.usage(variable.family);
    const bool is_size =
        usage.divides_pixels || usage.divides_vertex || name.has("screen canvas viewport window");
    if (name.has("delta dt")) return input("iTimeDelta");
    if (name.has("time elapsed second clock millis") && !name.has("life start end scale total max"))
      return input("time");
    if (name.has("frame")) return input("iFrame");
    if (name.has("aspect")) return input("ratio");
    if (is_size && name.has("width w height h"))
      return input(name.has("width w") ? "resolution" : "resolution.y");
    if (flow_.among(flow_.point_size, variable.family) && name.has("size radius")) return slider(1, 12, 64);
    if (usage.sharpens_cosine) return slider(1, 32, 128);
    if (const auto mode = usage.compared_with; mode && *mode >= 1 && *mode <= 4) return slider(0, *mode, 4);
    if (const auto start = Name(variable.family).has("fog") ? by_rule(kFog, name) : std::nullopt)
      return *start;
    if (const auto start = by_rule(kScalars, name)) return *start;
    if (name.has("radius range") && Name(variable.family).has(kOfLamp)) return slider(0, 10, 20);
    if (usage.blends || name.has("mouse threshold mix")) return slider(0, 0.5, 1);
    if (usage.exponent) return slider(0.1, 2, 8);
    if (usage.divides_pixels) return slider(1, 32, 256);
    if (usage.divisor) return slider(0.1, 1, 4);
    if (usage.added && name.has("offset shift translat x y z")) return slider(-1, 0.1, 1);
    return slider(0, 0.5, name.has("dist distance radius size") ? 4 : 1);
  }

  Start pair(const Variable& variable, const Name& name) const {
    const Usage& usage = flow_.usage(variable.family);
    if (name.has("texel step inv inverse pixelsize")) return slider(0, 0.004, 0.02);
    if (usage.divides_pixels || name.has("resolution res viewport screen canvas dimension") ||
        (name.has("size") && usage.divisor) || usage.divides_vertex)
      return input("resolution");
    if (name.has("mouse pointer touch cursor")) return input("mouse");
    if (name.has("fog")) return slider(0, {3, 6}, 20);
    if (name.has("dir direction")) return slider(-1, {1, 0}, 1);
    if (name.has("rotat")) return slider(-1, {0, 1}, 1);  // a sine and a cosine
    if (name.has("scale size tiling repeat zoom")) return slider(0, 1, 4);
    if (flow_.among(flow_.position.sources, variable.family) || name.has("offset shift translat")) {
      const double reach = range_of(clues_).screen == Screen::pixels ? 300 : 1;
      return slider(-reach, 0, reach);
    }
    return slider(0, 0.5, 1);
  }

  Start triple(const Variable& variable, const Name& name) {
    const Usage& usage = flow_.usage(variable.family);
    if (name.has(kOfColor)) return shade(variable, name);
    if (usage.divides_pixels || name.has("resolution")) return input("resolution");
    if (name.has("weight"))
      return {.kind = Start::Kind::value,
              .numbers = variable.type.rows == 3 ? Numbers{1, 0, 0} : Numbers{1, 0, 0, 0}};
    if (is_camera(variable)) return input("cameraPosition");
    if (name.has("right")) return slider(-1, {1, 0, 0}, 1);
    if (name.has("up axis")) return slider(-1, {0, 1, 0}, 1);
    if (is_light_place(variable)) {
      const int light = light_of(variable);
      if (light == 0) return input("lightPosition");
      return {.numbers = light_place(light), .low = -5, .high = 5, .secondary = true};
    }
    if (name.has("dir direction normal") ||
        (usage.direction && (usage.normalised || Name(variable.family).has(kOfLamp))))
      return light_direction(usage.points_away, light_of(variable));
    if (name.has("scale size")) return slider(0, 1, 4);
    if (usage.angle || name.has("theta angle rotat")) return slider(-180, {20, 30, 0}, 180);
    if (flow_.among(flow_.position.sources, variable.family) ||
        name.has("pos position offset translat center centre plane") ||
        !flow_.among(flow_.color.sources, variable.family))
      return slider(-2, 0, 2);
    return shade(variable, name);
  }

  Start shade(const Variable& variable, const Name& name) {
    constexpr double kWhite[] = {1, 1, 1}, kSky[] = {0.65, 0.78, 0.92}, kWarm[] = {1, 0.9, 0.75};
    const bool of_light = Name(variable.family).has(kOfLamp);
    // Several lights share the exposure.
    const double share = of_light && count_lights() > 2 && variable.name.contains('.') ? 0.4 : 1;
    if (name.has("emissi offset add")) return color(kWhite, 0);
    if (name.has("fog sky background")) return color(kSky);
    if (name.has("ambient ka")) {
      if (!Name(variable.family).has("material")) return color(kWhite, 0.2 * share * share);
      // A material's is dimmed by a light's, if there is one.
      const bool is_lit = std::ranges::any_of(clues_.subject.variables, [&](const Variable& other) {
        return other.family != variable.family && Name(other.family).has("ambient");
      });
      return color(kPalette[0], is_lit ? 1 : 0.2);
    }
    if (name.has("specular ks")) return color(kWhite, (of_light ? 1 : 0.5) * share);
    if (of_light) return color(kWhite, (name.has("diffuse") ? 0.8 : 1) * share);
    if (name.has("mult tint") || (clues_.reads_an_image() && colors_ == 0)) return ++colors_, color(kWarm);
    return color(kPalette[colors_++ % 4]);
  }

  const Clues& clues_;
  const Flow& flow_;
  Map<std::string_view, int> lights_;  // by the name of the struct or the vector
  int colors_ = 0;
};

}  // namespace

Numbers light_place(int light) {
  const auto [x, y, z] = kLights[light % 4];
  return {x, y, z};
}

Start light_direction(bool points_away, int light) {
  if (!points_away && light == 0) return input("lightDirection");
  const auto [x, y, z] = kLights[light % 4];
  const double scale = (points_away ? -100 : 100) / std::sqrt(x * x + y * y + z * z);
  Start start =
      slider(-1, {std::round(x * scale) / 100, std::round(y * scale) / 100, std::round(z * scale) / 100}, 1);
  start.secondary = true;
  return start;
}

std::vector<Start> find_starts(const Clues& clues) {
  Chooser chooser(clues);
  std::vector<Start> starts;
  for (const Variable& each : clues.subject.variables) {
    const bool has_start = each.type.is_basic() && !each.type.is_matrix() && each.is_read &&
                           clues.fields[clues.index_of(each)] == Field::none;
    starts.push_back(has_start ? chooser.choose(each) : Start{.kind = Start::Kind::value, .numbers = {0}});
  }
  return starts;
}

std::string listed(const Numbers& numbers) { return number_list(numbers, kGuessedDigits); }

int Start::parameters() const {
  return kind == Start::Kind::slider ? static_cast<int>(numbers.size())
                                     : kind == Start::Kind::color || kind == Start::Kind::checkbox;
}

std::string Start::annotation() const {
  const char* more = secondary ? " more" : "";
  switch (kind) {
    case Start::Kind::input: return fill("input[{0}]", {input});
    case Start::Kind::value: return fill("value[{0}]", {listed(numbers)});
    case Start::Kind::color: return fill("color[{0}]{1}", {listed(numbers), more});
    case Start::Kind::checkbox: return fill("checkbox[{0}]{1}", {numbers[0] != 0 ? "true" : "false", more});
    case Start::Kind::slider: break;
  }
  return fill("{0}{1}", {slider_for(low, numbers, high, kGuessedDigits), more});
}

}  // namespace fogbow::guess
