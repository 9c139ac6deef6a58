// The oldest browsers that Fogbow runs in: the first of each that has both WebGL2 and WebAssembly SIMD.

const OLDEST = { chrome: [91, 0], firefox: [89, 0], safari: [16, 4] } as const;

export const SCRIPT_TARGETS = Object.entries(OLDEST).map(([name, version]) => name + version.join('.'));

/** Lightning CSS has a version's major number in its third byte, and the minor in its second. */
export const CSS_TARGETS = Object.fromEntries(
  Object.entries(OLDEST).map(([name, [major, minor]]) => [name, (major << 16) | (minor << 8)]),
);
