// Turns Shadertoy's JSON, from its API or an export, into one file with a pass for each buffer.
#include <algorithm>

#include "annotation/annotation.h"
#include "annotation/write.h"
#include "base/map.h"
#include "base/word_set.h"
#include "dialect/data.h"
#include "dialect/unwrap.h"
#include "dialect/wrappers.h"

namespace fogbow {
namespace {

constexpr char kAroundJson[] = " \t\r\n\uFEFF";

// Parts of the names of Shadertoy's media, which are hashes.
constexpr WordSet kLargeNoise = "e21ccb15e69a6e1cfb 0f633d58fb432e56f5 aba9a8d250014f00ec tex12 tex16";
constexpr WordSet kSmallNoise = "e9c5c094fb8c8413e0 f1054a2c83d6c0ba5d 50d313de049320005c tex10 tex11 tex15";
constexpr WordSet kPhotographs = "b6e94e2a01f5be53e9 8ee8b9097488b31560 d96f2017a2192821b5 tex04 tex14";

// Passes that stand in for what a figure has not: a keyboard with no key down, and a steady hum.
constexpr char kKeyboard[] = "void mainImage(out vec4 color, vec2 pixel) { color = vec4(0.0); }";
constexpr char kSound[] = R"(void mainImage(out vec4 color, vec2 pixel) {
  float x = pixel.x / 512.0;
  float spectrum = 0.8 * exp(-2.0 * x) * (0.8 + 0.2 * sin(40.0 * x + 4.0 * iTime));
  float wave = 0.5 + 0.2 * sin(50.0 * x + 8.0 * iTime);
  color = vec4(pixel.y < 1.0 ? spectrum : wave, 0.0, 0.0, 1.0);
})";

// The API and an export name some things differently.
const std::string& either(const Data& data, const char* key, const char* other) {
  return data[data[key].empty() ? other : key].text;
}

struct Tab {
  std::string_view name;  // of its pass
  std::string_view id;    // of its output, by which an input names it
  const Data* data;
  std::string channels;  // their declarations
};

class Converter {
 public:
  explicit Converter(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  std::string convert(const Data& shader) {
    std::string common;
    const Data* image = nullptr;
    for (const Data& pass : shader["renderpass"].items) {
      const std::string& type = pass["type"].text;
      if (type == "image" || (type.empty() && !image)) image = &pass;
      if (type == "common") common = pass["code"].text;
      if (type == "sound") diagnostics_.note(0, "shadertoy-sound");
      if (type == "cubemap") diagnostics_.warn(0, "shadertoy-cubemap");
      if (type != "buffer" || tabs_.size() == 4) continue;
      const std::string& id = pass["outputs"].find("id").text;
      tabs_.push_back({.name = buffer_letter(id, pass["name"].text), .id = id, .data = &pass});
    }
    if (!image) {
      diagnostics_.error(0, "shadertoy-no-image");
      return "";
    }
    sort_by(tabs_, [](const Tab& tab) { return tab.name[0]; });
    tabs_.push_back({.name = "image", .data = image});

    for (Tab& tab : tabs_) tab.channels = channels_of(*tab.data);
    const Data& info = shader["info"];
    std::string text =
        fill("// {0} by {1}, from Shadertoy\n", {quoted(info["name"].text), quoted(info["username"].text)});
    if (tabs_.size() == 1 && !has_keyboard_ && !has_sound_)
      return fill("{0}{1}{2}\n{3}\n", {text, tabs_[0].channels, common, (*image)["code"].text});

    if (has_keyboard_) text += "//! pass[keyboard] width=256 height=3 format=rgba8\n";
    if (has_sound_) text += "//! pass[sound] width=512 height=2 format=rgba8\n";
    for (const Tab& tab : tabs_)
      append(text, "//! pass[{0}]{1}\n", {tab.name, tab.data == image ? "" : " format=rgba32f"});
    if (has_keyboard_) append(text, "#ifdef PASS_KEYBOARD\n{0}\n#else\n", {kKeyboard});
    if (has_sound_) append(text, "#ifdef PASS_SOUND\n{0}\n#else\n", {kSound});
    for (const Tab& tab : tabs_) {
      if (!tab.channels.empty())
        append(text, "#ifdef {0}\n{1}#endif\n", {macro_for("PASS_", tab.name), tab.channels});
    }
    if (!common.empty()) append(text, "\n// Common\n{0}\n", {common});
    for (const Tab& tab : tabs_)
      append(text, "\n#ifdef {0}\n{1}\n#endif\n", {macro_for("PASS_", tab.name), (*tab.data)["code"].text});
    return fill("{0}{1}{2}", {text, has_sound_ ? "#endif\n" : "", has_keyboard_ ? "#endif\n" : ""});
  }

 private:
  // `a` to `d`, by the ids that the API and an export give the four buffers.
  static std::string_view buffer_letter(std::string_view id, std::string_view name) {
    const std::string_view letter = letter_of(id);
    return !letter.empty()       ? letter
           : name.ends_with('B') ? "b"
           : name.ends_with('C') ? "c"
           : name.ends_with('D') ? "d"
                                 : "a";
  }

  static std::string_view letter_of(std::string_view id) {
    constexpr WordSet kIds[] = {"257 4dXGR8", "258 XsXGR8", "259 4sXGR8", "260 XdfGR8"};
    for (size_t i = 0; i < std::size(kIds); ++i) {
      if (kIds[i].contains(id)) return std::string_view("abcd").substr(i, 1);
    }
    return "";
  }

  std::string_view buffer_for(const Data& input) {
    const std::string& id = input["id"].text;
    for (const Tab& tab : tabs_) {
      if (tab.name != "image" && (tab.id == id || tab.name == letter_of(id))) return tab.name;
    }
    // A buffer with no tab is black, like the keyboard.
    has_keyboard_ = true;
    return "keyboard";
  }

  std::string channels_of(const Data& pass) {
    std::string text;
    for (const Data& input : pass["inputs"].items) {
      const std::string &kind = either(input, "ctype", "type"), &url = either(input, "src", "filepath");
      const std::string& number = input["channel"].text;
      if (!is_one_of(number, "0 1 2 3")) continue;
      const Data& sampler = input["sampler"];
      const bool is_sound = is_one_of(kind, "music musicstream mic");
      const bool is_pass = is_sound || is_one_of(kind, "buffer keyboard");
      has_sound_ |= is_sound;
      has_keyboard_ |= kind == "keyboard";
      const std::string_view content = kind == "buffer"    ? buffer_for(input)
                                       : is_pass           ? is_sound ? "sound" : "keyboard"
                                       : kind == "cubemap" ? "sky"
                                       : kind == "volume" || kLargeNoise.any_within(url)   ? "noise"
                                       : kSmallNoise.any_within(url)                       ? "noise64"
                                       : kind != "texture" || kPhotographs.any_within(url) ? "card"
                                                                                           : "stone";
      const std::string annotation = fill("{0}[{1}]", {is_pass             ? "buffer"
                                                       : kind == "cubemap" ? "cubemap"
                                                                           : "texture",
                                                       content});
      if (kind != "buffer")
        diagnostics_.note(0, "shadertoy-stand-in", {fill("iChannel{0}", {number}), kind, annotation});
      const std::string& filter = sampler["filter"].text;
      append(text, "uniform {0} iChannel{1}; //! {2} filter={3}{4}\n",
             {kind == "cubemap"  ? "samplerCube"
              : kind == "volume" ? "sampler3D"
                                 : "sampler2D",
              number, annotation, is_one_of(filter, "nearest mipmap") ? filter.c_str() : "linear",
              kind == "cubemap"                  ? ""
              : sampler["wrap"].text == "repeat" ? " wrap=repeat"
                                                 : " wrap=clamp"});
    }
    return text;
  }

  Diagnostics& diagnostics_;
  std::vector<Tab> tabs_;
  bool has_keyboard_ = false, has_sound_ = false;
};

}  // namespace

bool is_shadertoy_json(std::string_view text) {
  text = trimmed(text, kAroundJson);
  return (text.starts_with('{') || text.starts_with('[')) && text.contains("\"renderpass\"");
}

std::optional<std::string> from_shadertoy(std::string_view text, Diagnostics& diagnostics) {
  if (!is_shadertoy_json(text)) return std::nullopt;
  const std::optional<Data> data = read_data(trimmed(text, kAroundJson));
  if (!data) {
    diagnostics.error(1, "broken-json");
    return std::nullopt;
  }
  // The API wraps a shader in {"Shader": …}, and an export in a list.
  const Data* shader = &*data;
  while ((*shader)["renderpass"].empty() && !shader->items.empty()) {
    const auto inner = std::ranges::find_if(
        shader->items, [](const Data& item) { return !item.find("renderpass").empty(); });
    if (inner == shader->items.end()) break;
    shader = &*inner;
  }
  return Converter(diagnostics).convert(*shader);
}

}  // namespace fogbow
