// What an instrumented shader starts with. SLOTS and FIRST_FLAG are defined above it; see instrument.h.
uniform highp int fogbow_slot;
layout(location = 0) out highp uvec4 fogbow_output;
highp uvec4 fogbow_bits = uvec4(0u);
bool fogbow_discarded = false;
bool fogbow_condition;

// These return a value because WebGL does not allow a void operand of the comma operator.
bool fogbow_keep(highp int fogbow_at, highp uvec4 fogbow_value) {
  if (!fogbow_discarded && fogbow_at == fogbow_slot % FOGBOW_SLOTS) fogbow_bits = fogbow_value;
  return true;
}
bool fogbow_keep(highp int fogbow_at, highp vec4 fogbow_value) { return fogbow_keep(fogbow_at, floatBitsToUint(fogbow_value)); }
bool fogbow_keep(highp int fogbow_at, highp ivec4 fogbow_value) { return fogbow_keep(fogbow_at, uvec4(fogbow_value)); }
bool fogbow_keep(highp int fogbow_at, bvec4 fogbow_value) { return fogbow_keep(fogbow_at, uvec4(fogbow_value)); }

bool fogbow_flag(highp int fogbow_at, highp int fogbow_bit) {
  highp uint fogbow_one = 1u;
  highp uvec4 fogbow_mask = uvec4(equal(ivec4(0, 1, 2, 3), ivec4(fogbow_bit / 32))) * (fogbow_one << (fogbow_bit % 32));
  return fogbow_keep(fogbow_at, fogbow_bits | fogbow_mask);
}

bool fogbow_reach(highp int fogbow_watch) {
  return fogbow_flag(FOGBOW_FIRST_FLAG + fogbow_watch / FOGBOW_PER_FLAG, FOGBOW_FIRST_BIT + fogbow_watch % FOGBOW_PER_FLAG);
}

void fogbow_discard() {
  if (fogbow_slot < FOGBOW_SLOTS) discard;
  fogbow_flag(FOGBOW_FIRST_FLAG, FOGBOW_DISCARDED_BIT);
  fogbow_discarded = true;
}
