// The WebAssembly module that instruments a shader and reads its values back, and the records that it returns.
import createModule from '#wasm/probe';
import bytes from '#wasm/probe?inline';
import { once } from '../base/load.ts';
import { instantiate } from '../base/wasm.ts';

export type { Instrumented, PixelField } from '#wasm/probe';

/** An input, a variable's last value, or its value just after `line`. */
export interface Watch {
  index: number;
  role: 'input' | 'variable' | 'assignment';
  name: string;
  type: string;
  line: number;
  components: number;
  /** One number or vector, so it can be shown as a picture. */
  single: boolean;
  boolean: boolean;
  hasAssignments: boolean;
  /** The slots that `PixelField.addRows` takes. */
  fieldSlots: number[];
}

/** From `Instrumented.outline`. */
export interface Outline {
  shader: string;
  slots: number;
  /** Those of the watched functions. */
  lines: number[];
  watches: Watch[];
  /** There were more variables than a probe has room for. */
  full: boolean;
}

/** From `Instrumented.read`. */
export interface Reading {
  drawn: boolean;
  discarded: boolean;
  color: number[];
  /** By watch; empty for one that was not reached. */
  values: number[][];
}

/** From `PixelField.summary`. */
export interface Summary {
  least: number;
  most: number;
  hasFinite: boolean;
  hasNonFinite: boolean;
  /** One row of pixels, from `least` to `most`. */
  legend: Uint8Array<ArrayBuffer>;
}

export const loadTools = once(async () => instantiate(createModule, await bytes(), 'probe'));
