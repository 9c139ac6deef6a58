// The WebAssembly module that adapts, parses and instruments shaders. Built-in lessons run without it.
import createModule, { type MainModule } from '#wasm/authoring';
import bytes from '#wasm/authoring?inline';
import type { Problem } from '../engine/records.ts';

export type { Instrumented, PixelField } from '#wasm/authoring';

/** From `adapt`. */
export interface Adapted {
  text: string;
  leadLines: number;
  diagnostics: Problem[];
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
  /** One row of pixels, from `least` to `most`. */
  legend: Uint8Array<ArrayBuffer>;
}

let tools: Promise<MainModule> | undefined;

export function loadTools(): Promise<MainModule> {
  tools ??= bytes().then((wasm) => createModule({ wasm }));
  return tools;
}
