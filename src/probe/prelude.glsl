// What an instrumented shader starts with: see instrument.h. The FOGBOW_ numbers are defined above.
precision highp int;

uniform int fogbow_slot;
uniform uvec4 fogbow_data[FOGBOW_SLOTS];
layout(location = 0) out uvec4 Fogbow_output;

uvec4 Fogbow_kept = uvec4(0u);  // a record: its number, and three words
int Fogbow_records = 0;
int Fogbow_steps = 0;

#if FOGBOW_REPLAY

// Every fragment, or every quad, runs the same pixel and keeps a different record of it.
int Fogbow_item, Fogbow_lane, Fogbow_wanted;
int Fogbow_by_number;  // all ones if `wanted` is a record's number, and 0 if it is a place in their order
uvec4 Fogbow_totals = uvec4(0u);
bool Fogbow_discarded = false;
// With more records than this, every loop ends.
int Fogbow_enough = 0x7FFFFFFF;

void Fogbow_begin() {
  const int side = FOGBOW_LANES == 4 ? 2 : 1;
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  Fogbow_lane = pixel.x % side + 2 * (pixel.y % side);
  Fogbow_item = max(fogbow_slot, 0) + pixel.y / side * FOGBOW_ROW + pixel.x / side;
  Fogbow_by_number = -int(fogbow_slot < 0);
  Fogbow_wanted = Fogbow_item - (fogbow_slot < 0 ? 1 : 2);
  // A fragment that has its record is done, unless its neighbours take derivatives of it.
  if (FOGBOW_LANES == 1 && fogbow_slot >= 0 && Fogbow_wanted >= 0) Fogbow_enough = Fogbow_wanted;
}

uvec4 Fogbow_input(int column) { return fogbow_data[2 + column * FOGBOW_LANES + Fogbow_lane]; }
highp vec4 Fogbow_real_input(int column) { return uintBitsToFloat(Fogbow_input(column)); }

bool Fogbow_wants(int record, uvec3 words, bool real) {
  int place = Fogbow_records++;
  return (record & Fogbow_by_number | place & ~Fogbow_by_number) == Fogbow_wanted;
}

// The lane runs on, as a GPU's does for the sake of its neighbours, but keeps nothing more and ends its loops.
bool Fogbow_discard() {
  if (!Fogbow_discarded) Fogbow_totals = uvec4(Fogbow_records, Fogbow_steps, 1, 0);
  Fogbow_wanted = Fogbow_enough = -1;
  return Fogbow_discarded = true;
}

void Fogbow_end(highp vec4 color) {
  if (!Fogbow_discarded) Fogbow_totals = uvec4(Fogbow_records, Fogbow_steps, 0, 0);
  Fogbow_output = Fogbow_item == 0 ? Fogbow_totals : Fogbow_item == 1 ? floatBitsToUint(color) : Fogbow_kept;
}

highp vec4 Fogbow_gl_FragCoord, Fogbow_gl_Position;
highp vec2 Fogbow_gl_PointCoord;
highp float Fogbow_gl_PointSize;
int Fogbow_gl_VertexID, Fogbow_gl_InstanceID;
bool Fogbow_gl_FrontFacing;
#define gl_FragCoord Fogbow_gl_FragCoord
#define gl_Position Fogbow_gl_Position
#define gl_PointCoord Fogbow_gl_PointCoord
#define gl_PointSize Fogbow_gl_PointSize
#define gl_VertexID Fogbow_gl_VertexID
#define gl_InstanceID Fogbow_gl_InstanceID
#define gl_FrontFacing Fogbow_gl_FrontFacing

#else

// Every fragment runs its own pixel.
void Fogbow_begin() {}

bool Fogbow_wants(int record, uvec3 words, bool real) {
#if FOGBOW_FAULT
  const uvec3 exponent = uvec3(0x7F800000u);
  bool is_fault = any(equal(words & exponent, exponent));
  return real && is_fault && Fogbow_kept.x == 0u;
#else
  Fogbow_records += int(record == fogbow_slot);
  return record == fogbow_slot && uint(Fogbow_records) <= fogbow_data[0].x;
#endif
}

void Fogbow_end(highp vec4 color) { Fogbow_output = FOGBOW_WORK == 1 ? uvec4(1, Fogbow_steps, 0, 0) : Fogbow_kept; }

#endif

// `code` is twice the record's number, plus 1 if the record starts a step. The result is there because WebGL
// allows no void beside a comma.
bool Fogbow_keep(int code, uvec3 words, bool real) {
  // SwiftShader runs an `if` at half this speed, and takes a hundred times as long to compile a chain of ?:.
  uint mask = uint(-int(Fogbow_wants(code / 2, words, real)));
  Fogbow_kept = Fogbow_kept & ~mask | uvec4(code / 2, words) & mask;
  Fogbow_steps += code % 2;
  return true;
}
bool Fogbow_note(int code, highp vec3 value) { return Fogbow_keep(code, floatBitsToUint(value), true); }
bool Fogbow_note(int code, ivec3 value) { return Fogbow_keep(code, uvec3(value), false); }
bool Fogbow_note(int code, uvec3 value) { return Fogbow_keep(code, value, false); }
bool Fogbow_note(int code, bvec3 value) { return Fogbow_keep(code, uvec3(value), false); }

// The precisions that the author expects.
#if FOGBOW_VERTEX
precision highp float;
#else
precision mediump int;
#endif
