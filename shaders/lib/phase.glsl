// Phase functions: where a drop sends the light that it scatters, in 1/sr.

const float PI = 3.14159265;

// Henyey and Greenstein's. g is the mean cosine of the angle turned through.
float henyeyGreenstein(float cosine, float g) {
  float base = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * PI * base * sqrt(base));
}

// Degrees between two unit vectors. Unlike acos, this stays accurate when they nearly coincide.
float degreesBetween(vec3 a, vec3 b) { return degrees(2.0 * atan(length(a - b), length(a + b))); }

// Mie's, as CIE XYZ, at `angle` degrees from the antisolar point. `row` runs from 0 to 1 up the table.
vec3 mie(sampler2D table, float angle, float row) {
  vec2 entries = vec2(textureSize(table, 0));
  return textureLod(table, (vec2(angle / 180.0, row) * (entries - 1.0) + 0.5) / entries, 0.0).xyz;
}
