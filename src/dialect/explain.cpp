// Puts a cause to the compiler's more cryptic messages. All three browser engines compile with ANGLE, so
// these are its words.
#include "dialect/adapt.h"
#include "syntax/edits.h"

namespace fogbow {
namespace {

constexpr Phrase kConversion = {
    "GLSL ES has no implicit conversion between int and float, unlike desktop GLSL. Write 1.0 for 1, or "
    "float(n).",
    "与桌面版 GLSL 不同，GLSL ES 不会在 int 和 float 之间隐式转换。请把 1 写成 1.0，或使用 float(n)。"};

struct Explanation {
  std::string_view symptom;
  Phrase cause;
};

constexpr Explanation kExplanations[] = {
    {"'texture' : no matching overloaded function",
     {"texture takes a sampler2D and a vec2. A figure has no cube maps or 3D textures.",
      "texture 的参数应为 sampler2D 和 vec2。插图没有立方体贴图和三维纹理。"}},
    {"no matching overloaded function",
     {"No function of this name takes these types. Often an int stands for a float: GLSL ES has no implicit "
      "conversion, so write 1.0 for 1. A function must also be declared before it is called.",
      "没有哪个同名函数接受这些类型的参数。常见原因是把 int 当成了 float：GLSL ES 没有隐式转换，请把 1 写成 "
      "1.0。另外，函数必须先声明后调用。"}},
    {"function return is not matching type",
     {"The value's type is not the function's. GLSL ES has no implicit conversion, so a float function "
      "returns 1.0, not 1.",
      "返回值的类型与函数不符。GLSL ES 没有隐式转换，返回 float 的函数要写 1.0，而不是 1。"}},
    {"dimension mismatch", {"The two sides have different numbers of components.", "两边的分量个数不同。"}},
    {"undeclared identifier",
     {"Nothing of this name is declared above this line. Check its spelling.",
      "这一行之前没有声明过这个名字，请检查拼写。"}},
    {"Missing main",
     {"A shader needs main, Shadertoy's mainImage or gl-transitions' transition.",
      "着色器需要有 main、Shadertoy 的 mainImage 或 gl-transitions 的 transition。"}},
    {"syntax error",
     {"Look just before this for a missing semicolon or bracket, or a mistyped type.",
      "请检查这之前是否漏了分号或括号，或者类型名拼错了。"}},
    {"reserved word",
     {"GLSL keeps this word for itself. Choose another name.", "这是 GLSL 的保留字，请换一个名字。"}},
    {"built-in function",
     {"GLSL ES 3.00 does not let a built-in function be redefined or overloaded. Rename yours.",
      "GLSL ES 3.00 不允许重新定义或重载内置函数，请给你的函数改名。"}},
    {"assigning non-constant to",
     {"A const must be known before the shader runs. Remove the const.",
      "const 的值必须在着色器运行前就能确定，请去掉 const。"}},
    {"l-value required",
     {"Uniforms, inputs and constants cannot be changed. Copy the value into a variable first.",
      "uniform、输入和常量不能修改，请先复制到一个变量里。"}},
    {"ecursive function call", {"GLSL has no recursion. Use a loop.", "GLSL 不支持递归，请改用循环。"}},
    {"does not match any VERTEX varying",
     {"The fragment stage reads a varying that the vertex stage does not write under that name.",
      "片元阶段读取的 varying，在顶点阶段没有同名的输出。"}},
};

const Phrase* cause_of(std::string_view message) {
  const auto says = [message](std::string_view words) { return message.contains(words); };
  const bool mixes_types =
      says("cannot convert") || says("wrong operand types") || says("mismatching ternary");
  const bool has_integer = says(" int'") || says("'int'") || says(" uint'");
  if (mixes_types && has_integer && (says("float") || says("vec"))) return &kConversion;
  for (const Explanation& explanation : kExplanations) {
    if (says(explanation.symptom)) return &explanation.cause;
  }
  return nullptr;
}

}  // namespace

std::optional<Text> explain(std::string_view message) {
  const std::string plain = without_prefixes(message);
  const Phrase* cause = cause_of(plain);
  if (!cause) return plain == message ? std::nullopt : std::optional(Text{plain, plain});
  return Text{fill("{0}. {1}", {plain, cause->en}), fill("{0}。{1}", {plain, cause->zh})};
}

}  // namespace fogbow
