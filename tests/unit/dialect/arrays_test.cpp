// Vertex arrays of C, Java and JavaScript, as docs/inputs.md describes them.
#include <doctest/doctest.h>

#include <algorithm>

#include "dialect/unwrap.h"

using namespace fogbow;

namespace {

std::string with_arrays(std::string_view arrays, std::string_view position = "p") {
  const std::string source =
      fill("{0}\nin vec4 p;\nvoid main() { gl_Position = {1}; }\n", {arrays, position});
  Diagnostics diagnostics;
  const std::string text = unwrap({{.text = source}}, diagnostics)[0].text;
  CHECK(std::ranges::count(text, '\n') == std::ranges::count(source, '\n'));
  return text;
}

}  // namespace

TEST_CASE("each line of a vertex array is a vertex, and further arrays are further columns") {
  const std::string joined = with_arrays(
      "static GLfloat vertices[3 * 2] = {\n -1.0f, 0, // left\n 1, 0,\n 0, +1 };\n"
      "var colors = new Float32Array([\n1, 0, 0,\n0, 1, 0,\n0, 0, 1\n]);\nshort[] indices = new short[] {0, "
      "2, 1};");
  CHECK(joined.starts_with("\n//! vertex[-1.0f, 0, 1, 0, 0] sizes=\"2,3\"\n//! vertex[1, 0, 0, 1, 0]\n"));
  CHECK((joined.contains("//! indices[0, 2, 1]") && !joined.contains("colors")));
}

TEST_CASE("four corners are a fan if they go round, and a strip if they zigzag") {
  CHECK(with_arrays("float quad[] = {\n0, 0,\n1, 0,\n1, 1,\n0, 1};").contains("primitive[triangle_fan]"));
  CHECK(with_arrays("float quad[] = {\n0, 0,\n1, 0,\n0, 1,\n1, 1};").contains("primitive[triangle_strip]"));
}

TEST_CASE("an array whose vertices cannot be told apart is refused at its line") {
  const auto refused_at = [](std::string_view array) {
    Diagnostics diagnostics;
    unwrap({{.text = fill("{0}\nvoid main() { gl_Position = p; }", {array})}}, diagnostics);
    return diagnostics.failed() ? diagnostics.all()[0].line : 0;
  };
  CHECK(refused_at("GLfloat vertices[] = {\n0, 0,\n1,\n0, 1};") == 3);
  CHECK(refused_at("GLfloat vertices[] = {0, 0, 1, 0, 0, 1};") == 1);
  CHECK(refused_at("GLfloat lightPos[] = {0, 0, 1};") == 0);
}

TEST_CASE("an array that the shader reads is left to it") {
  CHECK(!with_arrays("float vertices[] = {\n0, 0,\n1, 0};", "vec4(vertices[0])").contains("//!"));
}
