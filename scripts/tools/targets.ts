// The oldest browsers that Fogbow runs in: the first of each with WebGL2, WebAssembly SIMD and private class members.

const OLDEST = { chrome: [91, 0], firefox: [90, 0], safari: [16, 4] } as const;

/**
 * They have all of its syntax but static blocks, which a test keeps out. Given their names instead, the bundler would
 * lower every private member to a WeakMap for the sake of those blocks.
 */
export const SCRIPT_TARGET = 'es2022';

/** Lightning CSS has a version's major number in its third byte, and the minor in its second. */
export const CSS_TARGETS = Object.fromEntries(
  Object.entries(OLDEST).map(([name, [major, minor]]) => [name, (major << 16) | (minor << 8)]),
);
