// The WebAssembly module that instruments a shader and reads its values back, and the records that it returns.
import createModule from '#wasm/probe';
import bytes from '#wasm/probe?bytes';
import { once } from '../base/load.ts';

export type { MainModule as Tools, PixelField, Rewritten, Trace } from '#wasm/probe';

/** In the order of src/probe/instrument.h, which explains them. */
export const PURPOSES = ['probe', 'watch', 'trace', 'value', 'fault', 'work', 'blank'] as const;
export type Purpose = (typeof PURPOSES)[number];

/** From `capture`: see src/probe/capture.h. */
export interface Capture {
  vertex: string;
  fragment: string;
  slots: number;
  discards: boolean;
}

/** A place in the code that gives a value to a number, a vector, a matrix or an array of those. */
export interface Site {
  kind:
    | 'declaration'
    | 'assignment'
    | 'argument'
    | 'returned'
    | 'written-back'
    | 'discard'
    | 'unset'
    | 'input'
    | 'call';
  /** With holes such as {0} if it is `indexed`. */
  name: string;
  type: string;
  /** 0 for what the figure declares. */
  line: number;
  /** 0 for the main one. */
  file: number;
  /** An index of `Description.functions`, or -1. */
  function: number;
  record: number;
  rows: number;
  components: number;
  /** One number or vector, so it can be shown as a picture. */
  single: boolean;
  /** Three indices come before its components. */
  indexed: boolean;
  real: boolean;
  boolean: boolean;
}

export interface TracedFunction {
  name: string;
  file: number;
  /** Those that have code which is compiled. */
  lines: number[];
}

/** From `Rewritten.describe`. */
export interface Description {
  /** Empty if the stage could not be read. */
  shader: string;
  sites: Site[];
  functions: TracedFunction[];
}

/** From `TraceReader.next`. */
export interface Band {
  slot: number;
  width: number;
  height: number;
}

/** From `Trace.contents`. The four lists of integers have an item for each value: see src/probe/trace.h. */
export interface Contents {
  sites: Int32Array;
  calls: Int32Array;
  starts: Int32Array;
  depths: Int32Array;
  numbers: Float64Array;
  color: number[];
  begin: number;
  end: number;
  steps: number;
  cut: boolean;
  discarded: boolean;
}

/** From `Trace.stack`. */
export interface Call {
  index: number;
  function: number;
  /** Where it was made. */
  line: number;
  begin: number;
  end: number;
}

/** From `PixelField.summary`. */
export interface Summary {
  least: number;
  most: number;
  mean: number;
  hasFinite: boolean;
  /** How many pixels are NaN or infinite. */
  nonFinite: number;
  /** One row of pixels, from `least` to `most`. */
  legend: Uint8Array<ArrayBuffer>;
}

/** From `PixelField.worstNear`. */
export interface Spot {
  x: number;
  y: number;
  record: number;
}

export const loadTools = once(async () => createModule({ wasm: await bytes() }));
