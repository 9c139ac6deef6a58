// What a capturing shader starts with: see capture.h. FOGBOW_VERTEX and FOGBOW_LANES are defined above.
precision highp int;

uniform int fogbow_slot;
uniform ivec4 fogbow_place;
uvec4 Fogbow_chosen = uvec4(0u);

int Fogbow_chosen_slot() { return max(fogbow_slot, ~fogbow_slot); }

void Fogbow_offer(int column, uvec4 words) {
  if (column == max(Fogbow_chosen_slot() - 2, 0) / FOGBOW_LANES) Fogbow_chosen = words;
}
void Fogbow_offer(int column, highp vec4 value) { Fogbow_offer(column, floatBitsToUint(value)); }
void Fogbow_offer(int column, ivec4 value) { Fogbow_offer(column, uvec4(value)); }
void Fogbow_offer(int column, bvec4 value) { Fogbow_offer(column, uvec4(value)); }

uvec4 Fogbow_slot_of(ivec4 identity, uvec4 words) {
  int slot = Fogbow_chosen_slot();
  return slot == 0 ? uvec4(fogbow_place + ivec4(1, 0, 0, 0)) : slot == 1 ? uvec4(identity) : words;
}

#if FOGBOW_VERTEX

uniform uvec4 fogbow_data[1];
#define gl_InstanceID int(fogbow_data[0].x)
flat out uvec4 Fogbow_output;

void Fogbow_write() {
  gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
  gl_PointSize = 1.0;
  Fogbow_output = Fogbow_slot_of(ivec4(gl_VertexID, gl_InstanceID, 0, 0), Fogbow_chosen);
}

#else

flat in ivec2 Fogbow_vertex;
layout(location = 0) out uvec4 Fogbow_output;

// Of a number that is 0 in all lanes but one: that lane's.
highp vec4 Fogbow_spread(highp vec4 number) {
  highp vec4 across = dFdx(number);
  return max(max(number, abs(across)), max(abs(dFdy(number)), abs(dFdy(across))));
}

// A neighbour may lie outside the triangle, where it runs but cannot write. So its words come through
// derivatives, in halves that a float holds exactly. Coarse derivatives never see the fourth lane, whose
// values then do not matter.
uvec4 Fogbow_from_lane(bool is_mine, uvec4 words) {
  uvec4 low = uvec4(Fogbow_spread(vec4(is_mine ? (words & 0xFFFFu) + 1u : uvec4(0u))));
  uvec4 high = uvec4(Fogbow_spread(vec4(is_mine ? words >> 16 : uvec4(0u))));
  return low.x == 0u ? words : high << 16 | low - 1u;
}

void Fogbow_write() {
  ivec2 corner = ivec2(gl_FragCoord.xy) & 1;
  int lane = (corner.x + 2 * corner.y) % FOGBOW_LANES;
  int wanted = max(Fogbow_chosen_slot() - 2, 0) % FOGBOW_LANES;
  uvec4 words = FOGBOW_LANES == 1 ? Fogbow_chosen : Fogbow_from_lane(lane == wanted, Fogbow_chosen);
  Fogbow_output = Fogbow_slot_of(ivec4(Fogbow_vertex, lane, 0), words);
}

precision mediump int;  // as the author expects it

#endif
