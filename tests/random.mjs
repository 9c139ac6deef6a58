// Seeded choices for property tests. SEED in the environment tries others.

export const SEED = Number(process.env.SEED ?? 1);

/** Mulberry32. */
export function chooser(seed) {
  let state = seed;
  const share = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), 1 | state);
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits;
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  return { share, pick: (items) => items[Math.floor(share() * items.length)] };
}
