// Reads what each sampler holds: an image, a cubemap, a computed table or a pass's output.
#include <algorithm>

#include "base/text.h"
#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr size_t kMostAssets = 256;

constexpr Word kFilters[] = {{"nearest", static_cast<int>(Filter::nearest)},
                             {"linear", static_cast<int>(Filter::linear)},
                             {"mipmap", static_cast<int>(Filter::mipmap)},
                             {"linear_mipmap_linear", static_cast<int>(Filter::mipmap)}};
constexpr Word kWraps[] = {
    {"repeat", static_cast<int>(Wrap::repeat)},       {"clamp", static_cast<int>(Wrap::clamp)},
    {"mirror", static_cast<int>(Wrap::mirror)},       {"webgl1", static_cast<int>(Wrap::webgl1)},
    {"clamp_to_edge", static_cast<int>(Wrap::clamp)}, {"mirrored_repeat", static_cast<int>(Wrap::mirror)}};

// Those of src/textures, by the kind of sampler that they fit. The first is what one holds with no
// annotation.
constexpr const char* kBuiltIn[] = {"card checks sprite white noise noise64 stone bricks normals",
                                    "unshadowed", "sky", "noise"};
constexpr const char* kBuiltInKinds[] = {"texture", "texture", "cube", "volume"};

std::optional<SamplerKind> kind_of(std::string_view type) {
  if (type == "sampler2D") return SamplerKind::flat;
  if (type == "sampler2DShadow") return SamplerKind::shadow;
  if (type == "samplerCube") return SamplerKind::cube;
  if (type == "sampler3D") return SamplerKind::volume;
  return {};
}

std::vector<std::string_view> built_in_for(SamplerKind kind) {
  return split(kBuiltIn[static_cast<int>(kind)], ' ');
}

// A built-in texture's name, or a URL.
int add_texture(Reader& reader, SamplerKind kind, std::string_view name, Place place) {
  if (name.starts_with("fogbow:")) name.remove_prefix(7);
  Request request{.urls = {std::string(name)}, .place = place};
  if (std::ranges::contains(built_in_for(kind), name)) {
    request.kind = kBuiltInKinds[static_cast<int>(kind)];
  } else if (kind == SamplerKind::flat || kind == SamplerKind::cube) {
    request.kind = kind == SamplerKind::flat ? "image" : "cubemap";
  } else {
    reader.diagnostics.error(place, kUnknownName, {name, kBuiltIn[static_cast<int>(kind)]});
  }
  return add_asset(reader, std::move(request));
}

void read_texture(Reader& reader, const Annotation& annotation, Sampler& sampler) {
  const std::vector<std::string>& values = annotation.values;
  const bool cube = sampler.kind == SamplerKind::cube;
  if (cube && values.size() == 6) {
    sampler.asset = fixed(add_asset(reader, {.kind = "cubemap", .urls = values, .place = annotation.place}));
    return;
  }
  if (cube && values.size() != 1) reader.diagnostics.error(annotation.place, "cubemap-faces");
  sampler.asset = read_word(reader, values[0], [&](std::string_view name) {
    return add_texture(reader, sampler.kind, name, annotation.place);
  });
  if (values[0] == "normals") sampler.part_texture = 1;
}

void read_table(Reader& reader, const Annotation& annotation, Sampler& sampler) {
  Operands arguments;
  reader.add_operands(std::span(annotation.values).subspan(1), annotation.place, arguments);
  const std::string& table = annotation.values[0];
  sampler.asset = fixed(add_asset(reader, {.kind = "table", .urls = {table}, .place = annotation.place},
                                  fill("table {0} {1}", {table, sampler.name}), std::move(arguments)));
}

void read_buffer(Reader& reader, const Annotation& annotation, Sampler& sampler) {
  std::vector<Word> passes;
  for (int i = 0; const PassLabels& pass : reader.outline.passes) {
    if (!pass.name.empty()) passes.push_back({pass.name.c_str(), i++});
  }
  sampler.pass = read_word(reader, annotation.values[0], annotation.place, passes);
  const bool depth = annotation.has("depth") || sampler.kind == SamplerKind::shadow;
  sampler.output = depth ? fixed(Sampler::kDepth) : read_number(reader, annotation, "output", 0);
}

// `nearest` and `clamp` may stand alone, or be set by a checkbox.
Operand read_mode(Reader& reader, const Annotation& annotation, const char* option, Vocabulary modes,
                  const Word& shorthand, int fallback) {
  if (!annotation.has(shorthand.spelling)) return read_word(reader, annotation, option, modes, fallback);
  const std::string_view toggle = annotation.option(shorthand.spelling);
  const Word truths[] = {{"false", fallback}, {"true", shorthand.meaning}};
  return read_word(reader, toggle.empty() ? "true" : toggle, annotation.place, truths);
}

bool fits(const Annotation& annotation, SamplerKind kind) {
  if (annotation.keyword == "buffer") return kind == SamplerKind::flat || kind == SamplerKind::shadow;
  if (annotation.keyword == "cubemap") return kind == SamplerKind::cube;
  if (annotation.keyword == "table") return kind == SamplerKind::flat;
  return annotation.keyword == "texture" && kind != SamplerKind::shadow;
}

}  // namespace

int add_asset(Reader& reader, Request request, std::string key, Operands arguments) {
  if (key.empty()) {
    key = request.kind;
    for (const std::string& url : request.urls) append(key, " {0}", {url});
  }
  std::vector<AssetName>& assets = reader.lesson.assets;
  const auto known = std::ranges::find(assets, key, &AssetName::key);
  if (known != assets.end()) return static_cast<int>(known - assets.begin());
  if (!within_limit(reader.diagnostics, assets.size() + 1, kMostAssets, "too-many-assets", request.place))
    return 0;
  assets.push_back({std::move(key), std::move(arguments)});
  reader.outline.requests.push_back(std::move(request));
  return static_cast<int>(assets.size()) - 1;
}

Sampler read_sampler(Reader& reader, const Slot& slot) {
  const Annotation* annotation = slot.annotation;
  const glsl::Symbol& uniform = *slot.variable;
  const std::optional<SamplerKind> kind = kind_of(slot.type.sampler);
  Sampler sampler{.name = slot.name, .kind = kind.value_or(SamplerKind::flat)};
  if (!annotation) {
    if (!kind) reader.diagnostics.warn(uniform.place, "sampler-unfed", {slot.family, slot.type.sampler});
    if (kind == SamplerKind::flat) sampler.part_texture = 0;
    // Every part of the landscape has a texture of its own.
    if (kind && !(kind == SamplerKind::flat && reader.outline.landscape))
      sampler.asset = fixed(add_texture(reader, *kind, built_in_for(*kind)[0], uniform.place));
    return sampler;
  }
  if (!kind || !fits(*annotation, *kind)) {
    report_wrong_type(reader, *annotation, slot);
    return sampler;
  }

  const bool buffer = annotation->keyword == "buffer", table = annotation->keyword == "table";
  (buffer ? read_buffer : table ? read_table : read_texture)(reader, *annotation, sampler);
  // A lookup just outside a shadow map should not find a shadow from its far side.
  const bool clamped = table || sampler.output == fixed(Sampler::kDepth);
  sampler.filter =
      read_mode(reader, *annotation, "filter", kFilters, kFilters[0], kFilters[buffer ? 1 : 2].meaning);
  sampler.wrap = read_mode(reader, *annotation, "wrap", kWraps, kWraps[1], kWraps[clamped].meaning);
  return sampler;
}

}  // namespace fogbow
