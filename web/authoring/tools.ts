// The WebAssembly module that adapts, parses and instruments shaders. Built-in lessons run without it.
import createModule, { type MainModule } from '#wasm/authoring';
import type { Problem } from '../engine/records.ts';

export type { Instrumented, PixelField } from '#wasm/authoring';

export interface Tools extends MainModule {
  adapt(source: string): { text: string; leadLines: number; diagnostics: Problem[] };
  readLog(log: string): Problem[];
}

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
  picture: Uint8Array<ArrayBuffer>;
  /** One row of pixels, from `least` to `most`. */
  legend: Uint8Array<ArrayBuffer>;
}

let tools: Promise<Tools> | undefined;

export function loadTools(): Promise<Tools> {
  tools ??= createModule();
  return tools;
}
