// The built-in models as the page sees them. web/assets/shapes.ts takes each part as it is made.
#include "geometry/shapes.h"

#include <emscripten/em_js.h>
#include <emscripten/em_macros.h>

#include <optional>

#include "geometry/field.h"
#include "geometry/patterns.h"

// clang-format off
EM_JS(void, hand_over, (const void* vertices, const void* vertices_end, const void* indices, const void* indices_end,
                        const void* texels, int side, bool mipmapped), {
  const copy = (from, to) => HEAPU8.slice(from, to).buffer;
  Module["take"](copy(vertices, vertices_end), copy(indices, indices_end), copy(texels, texels + 4 * side * side),
                 side, mipmapped);
});
// clang-format on

namespace fogbow {
namespace {

// In the order of SHAPES in web/assets/shapes.ts.
enum class Name { knot, sphere, cube, torus, plane, monument, field };

void add_part(Mesh mesh, std::optional<Pattern> pattern = {}) {
  make_tangents(mesh);
  const std::vector<uint8_t> texels = pattern ? pattern_texels(*pattern) : std::vector<uint8_t>();
  // A palette's columns would run together in its mipmaps.
  hand_over(mesh.vertices.data(), std::to_address(mesh.vertices.end()), mesh.indices.data(),
            std::to_address(mesh.indices.end()), texels.data(), pattern ? kPatternSide : 0,
            pattern != Pattern::palette);
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void make(Name name, bool coarse, bool dome) {
  switch (name) {
    case Name::knot: return add_part(knot(coarse));
    case Name::sphere: return add_part(sphere());
    case Name::cube: return add_part(cube());
    case Name::torus: return add_part(torus());
    case Name::plane: return add_part(plane());
    case Name::monument: return add_part(knot(coarse), Pattern::stripes);
    case Name::field:
      add_part(field_scenery(coarse), Pattern::palette);
      if (!coarse) add_part(field_avenue(), Pattern::paving);
      add_part(field_lawn(coarse), Pattern::lawn);
      if (dome) add_part(field_dome(), Pattern::palette);
  }
}

}  // namespace fogbow
