#include "lesson/names.h"

#include <span>
#include <string>

#include "base/text.h"

namespace fogbow {
namespace {

// Spellings in lower case without underscores, in the order of the enumerators after `none`.
constexpr const char* kInputSpellings[] = {
    "resolution",
    "resolution.y",
    "ratio",
    "channelresolution",
    "time globaltime",
    "timedelta delta",
    "frame",
    "mouse",
    "umouse",
    "imouse",
    "cameraposition viewpos",
    "lightdirection lightdir",
    "lightposition lightpos",
    "repeatindex",
    "model modelmatrix",
    "view viewmatrix",
    "projection projectionmatrix pmatrix",
    "modelview modelviewmatrix mvmatrix",
    "mvp mvpmatrix modelviewprojection modelviewprojectionmatrix",
    "normalmatrix",
    "viewprojection viewprojectionmatrix vpmatrix",
    "worldnormalmatrix",
    "lightmatrix lightspacematrix",
    "lightmvp",
    "identity",
    "skymatrix",
};
constexpr const char* kFieldSpellings[] = {
    "position pos", "normal",  "uv uv0 texcoord texcoord0 texcoords texturecoord texturecoordinate",
    "color colour", "tangent", "bitangent",
};

template <typename Enum>
Enum look_up(std::string_view name, std::span<const char* const> spellings, const char* prefixes) {
  std::string plain;
  for (const char letter : name) {
    if (letter != '_') plain += static_cast<char>(letter | 0x20);
  }
  std::vector<std::string_view> stems = {plain};
  for (const std::string_view prefix : split(prefixes, ' ')) {
    if (plain.starts_with(prefix)) stems.push_back(stems[0].substr(prefix.size()));
  }
  for (const std::string_view stem : stems) {
    for (size_t i = 0; i < spellings.size(); ++i) {
      for (const std::string_view spelling : split(spellings[i], ' ')) {
        if (spelling == stem) return static_cast<Enum>(i + 1);
      }
    }
  }
  return Enum::none;
}

}  // namespace

Input input_named(std::string_view name, bool is_matrix) {
  const Input input = look_up<Input>(name, kInputSpellings, "u i fogbow");
  return (input >= Input::model) == is_matrix ? input : Input::none;
}

Input input_of_uniform(std::string_view name, bool is_matrix, bool is_array) {
  const Input input = input_named(name, is_matrix);
  return (input == Input::texture_size) == is_array ? input : Input::none;
}

std::string_view input_choices() {
  return "resolution, resolution.y, ratio, time, iTimeDelta, iFrame, mouse, u_mouse, iMouse, cameraPosition, "
         "lightDirection, lightPosition, modelMatrix, viewMatrix, projectionMatrix, modelViewMatrix, "
         "viewProjectionMatrix, mvp, normalMatrix, worldNormalMatrix, lightMatrix, lightMvp, skyMatrix, "
         "identity, position, unitPosition, pixelPosition, positionAndUv, normal, uv, color, rainbow, "
         "tangent, bitangent";
}

Field field_named(std::string_view name) {
  return look_up<Field>(name, kFieldSpellings, "a v in vertex avertex frag fragment vfragment fogbow");
}

}  // namespace fogbow
