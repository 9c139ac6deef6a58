// Words whose meaning changed with GLSL ES 3.00: built-ins that it renamed, and authors' names that it took.
#include <algorithm>
#include <utility>

#include "dialect/draft.h"
#include "glsl/words.h"

namespace fogbow {
namespace {

struct Respelling {
  Words old_words;
  std::string_view word;
};

constexpr Respelling kRespellings[] = {
    {"texture2D textureCube texture3D", "texture"},
    {"texture2DLod texture2DLodEXT textureCubeLod textureCubeLodEXT", "textureLod"},
    {"texture2DProj", "textureProj"},
    {"texture2DProjLod texture2DProjLodEXT", "textureProjLod"},
    {"texture2DGrad texture2DGradEXT textureCubeGradEXT", "textureGrad"},
    {"texture2DProjGradEXT", "textureProjGrad"},
    {"gl_FragDepthEXT", "gl_FragDepth"},
    {"gl_VertexIndex", "gl_VertexID"},
    {"dFdxFine dFdxCoarse", "dFdx"},
    {"dFdyFine dFdyCoarse", "dFdy"},
    {"fwidthFine fwidthCoarse", "fwidth"},
    {"attribute", "in"},
};

// Keywords and reserved words of ES 3.00 that some other dialect lets an author use as a name.
constexpr Words kReserved =
    "sample filter active common partition patch subroutine resource coherent restrict readonly writeonly "
    "smooth flat centroid layout input output half fixed long short interface external superp";

// Functions that ES 1.00 lacks, so that authors wrote their own.
constexpr Words kNewFunctions =
    "round roundEven trunc modf isnan isinf sinh cosh tanh asinh acosh atanh inverse transpose determinant "
    "outerProduct texture textureLod textureProj textureGrad textureOffset textureSize texelFetch dFdx dFdy "
    "fwidth floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat packSnorm2x16 unpackSnorm2x16 "
    "packUnorm2x16 unpackUnorm2x16 packHalf2x16 unpackHalf2x16";

// Functions that ES 1.00 has only for floats. An author's version for integers gives way to the built-in one.
constexpr Words kNowForIntegers = "abs sign min max clamp";

void respell_built_ins(Draft& draft) {
  bool shares_varying = false;
  for (const Lexeme& use : draft.code.undeclared) {
    for (const Respelling& respelling : kRespellings) {
      if (is_one_of(use.text, respelling.old_words)) draft.respell(use, respelling.word);
    }
    if (use.text != "varying") continue;
    if (use.stages != (kVertex | kFragment)) {
      draft.respell(use, use.stages == kVertex ? "out" : "in");
      continue;
    }
    shares_varying = true;
    draft.note(use.line, "varying-respelled");
  }
  if (shares_varying)
    draft.header.push_back(
        {draft.code.stages, "#ifdef VERTEX\n#define varying out\n#else\n#define varying in\n#endif"});
}

// Which uses of a name are the author's own. A sampler called texture leaves the calls of texture() alone.
struct Clash {
  bool calls = false;
  bool others = false;
};

std::unordered_map<std::string_view, Clash> find_clashes(Draft& draft) {
  const Code& code = draft.code;
  std::unordered_map<std::string_view, Clash> clashes;
  const Token* named = nullptr;  // the last annotation, which a whole list of uniforms may share
  for (const Declaration& declaration : code.declarations) {
    const Lexeme& name = code[declaration.name];
    if (code.macros.contains(name.text)) continue;
    if (declaration.function && is_one_of(name.text, kNowForIntegers) &&
        code.type_of(declaration).starts_with('i')) {
      draft.edits.replace(name, prefixed(name.text));
      draft.note(name.line, "integer-built-in", {name.text});
    }
    // In ES 3.00 a local variable may hide a built-in function.
    const bool hides = is_one_of(name.text, kNewFunctions) && (!draft.is_es3 || code.is_global(declaration));
    if (!hides && !is_one_of(name.text, kReserved)) continue;
    (declaration.function ? clashes[name.text].calls : clashes[name.text].others) = true;
    draft.note(name.line, "name-taken", {name.text, prefixed(name.text)});

    const Token* annotation = declaration.storage == "uniform" ? draft.annotation_of(declaration) : nullptr;
    if (annotation && std::exchange(named, annotation) != annotation && !annotation->text.contains(" name="))
      draft.edits.insert_after(*annotation, fill(" name={0}", {name.text}));
  }
  return clashes;
}

void rename_clashes(Draft& draft) {
  const auto clashes = find_clashes(draft);
  const auto rename = [&](const std::vector<Lexeme>& tokens) {
    for (size_t i = 0; i < tokens.size(); ++i) {
      const auto clash = clashes.find(tokens[i].text);
      const bool qualifies = i + 1 < tokens.size() && tokens[i + 1].is_word() && !tokens[i].in_directive;
      if (clash == clashes.end() || qualifies) continue;
      if (is_called(tokens, i) ? clash->second.calls : clash->second.others)
        draft.edits.replace(tokens[i], prefixed(tokens[i].text));
    }
  };
  rename(draft.code.tokens);
  for (const auto& [name, macro] : draft.code.macros) rename(macro.body);
}

}  // namespace

void adapt_names(Draft& draft) {
  respell_built_ins(draft);
  rename_clashes(draft);
}

}  // namespace fogbow
