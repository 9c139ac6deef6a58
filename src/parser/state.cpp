// Reads blend, depth, stencil, cull and primitive. Their words are GL's names in lower case.
#include <GLES3/gl3.h>

#include "parser/frame.h"

namespace fogbow {
namespace {

constexpr Word kFactors[] = {
    {"off", kOff},
    {"zero", GL_ZERO},
    {"one", GL_ONE},
    {"src_color", GL_SRC_COLOR},
    {"one_minus_src_color", GL_ONE_MINUS_SRC_COLOR},
    {"dst_color", GL_DST_COLOR},
    {"one_minus_dst_color", GL_ONE_MINUS_DST_COLOR},
    {"src_alpha", GL_SRC_ALPHA},
    {"one_minus_src_alpha", GL_ONE_MINUS_SRC_ALPHA},
    {"dst_alpha", GL_DST_ALPHA},
    {"one_minus_dst_alpha", GL_ONE_MINUS_DST_ALPHA},
    {"constant_color", GL_CONSTANT_COLOR},
    {"one_minus_constant_color", GL_ONE_MINUS_CONSTANT_COLOR},
    {"constant_alpha", GL_CONSTANT_ALPHA},
    {"one_minus_constant_alpha", GL_ONE_MINUS_CONSTANT_ALPHA},
    {"src_alpha_saturate", GL_SRC_ALPHA_SATURATE},
};
constexpr Word kEquations[] = {
    {"add", GL_FUNC_ADD},
    {"subtract", GL_FUNC_SUBTRACT},
    {"reverse_subtract", GL_FUNC_REVERSE_SUBTRACT},
    {"min", GL_MIN},
    {"max", GL_MAX},
    {"func_add", GL_FUNC_ADD},
    {"func_subtract", GL_FUNC_SUBTRACT},
    {"func_reverse_subtract", GL_FUNC_REVERSE_SUBTRACT},
};
constexpr Word kTests[] = {
    {"off", kOff},         {"never", GL_NEVER},     {"less", GL_LESS},         {"equal", GL_EQUAL},
    {"lequal", GL_LEQUAL}, {"greater", GL_GREATER}, {"notequal", GL_NOTEQUAL}, {"gequal", GL_GEQUAL},
    {"always", GL_ALWAYS},
};
constexpr Word kOperations[] = {
    {"keep", GL_KEEP}, {"zero", GL_ZERO},           {"replace", GL_REPLACE},     {"incr", GL_INCR},
    {"decr", GL_DECR}, {"incr_wrap", GL_INCR_WRAP}, {"decr_wrap", GL_DECR_WRAP}, {"invert", GL_INVERT},
};
constexpr Word kFaces[] = {
    {"off", kOff}, {"back", GL_BACK}, {"front", GL_FRONT}, {"front_and_back", GL_FRONT_AND_BACK}};
constexpr Word kWindings[] = {{"ccw", GL_CCW}, {"cw", GL_CW}};
constexpr Word kPrimitives[] = {
    {"triangles", GL_TRIANGLES},       {"lines", GL_LINES},         {"points", GL_POINTS},
    {"line_strip", GL_LINE_STRIP},     {"line_loop", GL_LINE_LOOP}, {"triangle_strip", GL_TRIANGLE_STRIP},
    {"triangle_fan", GL_TRIANGLE_FAN},
};

bool is_off(const Operand& word) { return word == fixed(kOff); }

Operands read_blend(Reader& reader, const Annotation& annotation) {
  const std::vector<std::string>& words = annotation.values;
  Operands blend;
  // Only the first factor can turn blending off.
  for (const std::string& word : words)
    blend.push_back(
        read_word(reader, word, annotation.place, Vocabulary(kFactors).subspan(blend.empty() ? 0 : 1)));
  if (is_off(blend[0])) return {};
  if (words.size() != 2 && words.size() != 4) {
    reader.diagnostics.error(annotation.place, "blend-factors");
    return {};
  }
  if (words.size() == 2) {
    // Where the page shows through, alpha is how much of it is covered.
    const bool covers = reader.lesson.transparent;
    blend.push_back(covers ? fixed(GL_ONE) : Operand(blend[0]));
    blend.push_back(covers ? fixed(GL_ONE_MINUS_SRC_ALPHA) : Operand(blend[1]));
  }
  blend.push_back(read_word(reader, annotation, "equation", kEquations, GL_FUNC_ADD));
  add_numbers(reader, annotation, "constant", {0, 0, 0, 0}, blend);
  return blend;
}

Operands read_stencil(Reader& reader, const Annotation& annotation) {
  Operands stencil = {read_word(reader, annotation.values[0], annotation.place, kTests)};
  if (is_off(stencil[0])) return {};
  reader.add_operands(std::span(annotation.values).subspan(1), annotation.place, stencil);
  if (stencil.size() > 3) reader.diagnostics.error(annotation.place, "stencil-values");
  if (stencil.size() == 1) stencil.push_back(fixed(1));
  if (stencil.size() == 2) stencil.push_back(fixed(0xff));
  for (const char* outcome : {"fail", "zfail", "pass"})
    stencil.push_back(read_word(reader, annotation, outcome, kOperations, GL_KEEP));
  stencil.push_back(read_number(reader, annotation, "write", 0xff));
  return stencil;
}

}  // namespace

// The last of each kind in the branch holds, so an object's own can follow one for all.
State read_state(Reader& reader, const Branch& branch, bool has_depth) {
  State state;
  const auto word = [&](const Annotation* annotation, Vocabulary vocabulary) {
    return read_word(reader, annotation->values[0], annotation->place, vocabulary);
  };
  if (has_depth) state.depth = {fixed(GL_LESS), fixed(true)};
  if (const Annotation* depth = branch.last("depth")) {
    state.depth = {word(depth, kTests), read_word(reader, *depth, "write", kTruths, true)};
    if (is_off(state.depth[0])) state.depth.clear();
  }
  if (const Annotation* blend = branch.last("blend")) state.blend = read_blend(reader, *blend);
  if (const Annotation* stencil = branch.last("stencil")) state.stencil = read_stencil(reader, *stencil);
  if (const Annotation* cull = branch.last("cull"))
    state.cull = {word(cull, kFaces), read_word(reader, *cull, "front", kWindings, GL_CCW)};
  if (const Annotation* primitive = branch.last("primitive"))
    state.primitive = {word(primitive, kPrimitives)};
  return state;
}

}  // namespace fogbow
