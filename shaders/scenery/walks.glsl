// Draws the cloud lesson's walks, and the slab that they cross. It needs the lesson's `walk`.

#ifdef VERTEX
in vec3 position;
uniform mat4 mvp;
out vec3 tint;
out vec3 place; // in the box, or across the strip, from -1 to 1

#ifdef OBJECT_SLAB
void main() {
  place = sign(position);
  tint = vec3(0.006, 0.012, 0.024);
  gl_Position = mvp * vec4(position, 1.0);
}

#else
// Each face of a cube becomes the strip of one flight, since an instance costs software as much as a draw.
const int CUBES = 43; // for each photon
in vec3 normal;
in vec2 uv;

int faceNumber() { return int(round(dot(normal, vec3(0.5)) + dot(abs(normal), vec3(0.5, 2.5, 4.5)))); }

// Where a photon is after so many flights, on a scale that gives every slab the same depth. It starts from the sun.
vec3 drawnAt(uvec4 stream, int flights) {
  if (flights < 0) return vec3(0.0, 1.3, 0.0);
  Photon photon = walk(stream, flights);
  vec3 point = 1.2 * photon.position / thickness + vec3(0.0, 0.6, 0.0);
  // The last flight is drawn to a fixed length beyond the slab.
  float beyond = (abs(point.y) - 0.6) / max(abs(photon.heading.y), 1e-3);
  return inSlab(photon.position) ? point : point + (0.6 - beyond) * photon.heading;
}

void main() {
  int number = gl_InstanceID / CUBES, flight = 6 * (gl_InstanceID % CUBES) + faceNumber();
#ifdef STEP_WALK
  uvec4 stream = uvec4(photon, 0, 0, 0);
  vec3 entry = vec3(0.0);
#else
  uvec4 stream = uvec4(number + 1, 0, 0, 0);
  vec3 entry = vec3(0.2 * float(number) - 1.1, 0.0, 0.0);
#endif
  Photon end = walk(stream, MOST_BOUNCES);
  if (flight > end.bounces + 1) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
  vec4 from = mvp * vec4(entry + drawnAt(stream, flight - 1), 1.0), to = mvp * vec4(entry + drawnAt(stream, flight), 1.0);
  vec2 along = normalize((to.xy / to.w - from.xy / from.w) * resolution + 1e-6);
  float halfWidth = max(resolution.y / 300.0, 1.0); // in pixels

  float side = 2.0 * uv.y - 1.0;
  place = vec3(side);
  tint = flight == 0 ? vec3(0.25) : end.position.y > 0.0 ? vec3(1.0, 0.55, 0.1) : vec3(0.15, 0.6, 1.0);
  gl_Position = uv.x < 0.5 ? from : to;
  gl_Position.xy += gl_Position.w * side * vec2(-along.y, along.x) * 2.0 * halfWidth / resolution;
}
#endif

#else
in vec3 tint, place;
out vec4 fragColor;

void main() {
#ifdef OBJECT_SLAB
  vec3 atSide = step(1.0 - 1.2 * fwidth(place) - 1e-4, abs(place));
  fragColor = vec4(tint * (atSide.x + atSide.y + atSide.z > 1.5 ? 8.0 : 1.0), 1.0);
#else
  fragColor = vec4(tint * (1.0 - place.x * place.x), 1.0);
#endif
}
#endif
