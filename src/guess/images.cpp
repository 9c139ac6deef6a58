// Gives each flat sampler that nothing feeds a built-in image: one that suits it, and not the same as
// another's.
#include <algorithm>

#include "guess/clues.h"

namespace fogbow::guess {
namespace {

constexpr std::string_view kPictures[] = {"card", "checks", "bricks", "stone", "noise"};

// Empty for an ordinary picture.
std::string_view special_image(const Clues& clues, const Variable& sampler) {
  const Name name(sampler.family);
  if (name.has("normal bump nrm") ||
      (clues.flow.usage(sampler.family).normalised && !name.has("pos position")))
    return "normals";
  if (name.has("shadow ao ssao occlusion lightmap")) return "white";
  if (name.has("noise random")) return "noise";
  if (name.has("spec rough metal gloss height depth displace")) return "stone";
  return "";
}

}  // namespace

void guess_images(const Clues& clues, std::vector<Guess>& guesses) {
  std::vector<const Variable*> unfed;
  std::vector<std::string_view> taken;
  for (const Variable& each : clues.subject.variables) {
    if (each.type.name() != "sampler2D" || !each.is_read || each.is_added) continue;
    if (!each.is_annotated) unfed.push_back(&each);
    if (each.is_annotated && each.texture.find_first_of("./:") == std::string::npos && !each.texture.empty())
      taken.push_back(each.texture);
  }
  const bool is_alone = unfed.size() == 1 && taken.empty();
  for (const Variable* sampler : unfed) {
    std::string_view image = is_alone ? "" : special_image(clues, *sampler);
    if (image.empty()) {
      const auto* free = std::ranges::find_if(
          kPictures, [&](std::string_view each) { return !std::ranges::contains(taken, each); });
      image = taken.emplace_back(free == std::end(kPictures) ? kPictures[0] : *free);
    }
    guesses.push_back(
        {"guess-image", clues.index_of(*sampler), {{fill("texture[{0}]", {image}), sampler->name}}});
  }
}

}  // namespace fogbow::guess
