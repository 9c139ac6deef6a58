// The types that a page sees.

/** A number, `'#rrggbb'`, a boolean or an option's name. */
export type Value = number | string | boolean;

export interface Param {
  name: string;
  kind: 'number' | 'color' | 'toggle' | 'choice';
  label: string;
  value: Value;
  min?: number;
  max?: number;
  unit?: string;
  options?: string[];
}

export interface StepInfo {
  name: string;
  title: string;
}

export interface Diagnostic {
  severity: 'error' | 'warning' | 'note';
  /** From 1 in the author's text, or 0 where none applies. */
  line: number;
  /** The included file that `line` is in, if it is not in the shader's own text. */
  file?: string;
  message: string;
}

export interface BlobOptions {
  type?: 'image/png' | 'image/gif';
  /** In pixels, at most 4,096. If only one side is given, the other follows the figure's shape. */
  width?: number;
  height?: number;
  /** A GIF sweeps this slider there and back. Without it, a GIF shows the animation. */
  sweep?: string;
  /** The ends of the sweep; the defaults are the slider's. */
  from?: number;
  to?: number;
  /** The length of a GIF's loop. The default is the lesson's period, else 4. */
  seconds?: number;
  /** At most 300. The default is 20 a second. */
  frames?: number;
  /** Adds the labels, the plots and the swept value. Plots make the file taller, unless both sides are given. */
  aids?: boolean;
  signal?: AbortSignal;
  /** Told how much is done, from 0 to 1. */
  onProgress?: (fraction: number) => void;
}

export interface ProbedValue {
  name: string;
  type: string;
  line: number;
  value: number | boolean | (number | boolean)[];
}

export interface Probe {
  color: number[];
  values: ProbedValue[];
}

export interface TraceOptions {
  /** By default the last, or the last that has `object`. */
  pass?: string;
  /** Only this one is drawn. For a vertex, the default is the first. */
  object?: string;
}

export interface VertexOptions extends TraceOptions {
  /** Its gl_InstanceID. */
  instance?: number;
  /** Of a model that has several, each of which numbers its vertices from 0. */
  part?: number;
}

export interface TraceEvent extends ProbedValue {
  /** Empty at file scope. */
  function: string;
  /** The included file that `line` is in, if it is not in the shader's own text. */
  file?: string;
}

export interface Trace {
  /** Of a vertex, its gl_Position. */
  color: number[];
  events: TraceEvent[];
  /** The run had more events than these. */
  truncated: boolean;
}

export type FogbowChangeEvent = CustomEvent<{ name: string; value: Value }>;
export type FogbowErrorEvent = CustomEvent<Diagnostic>;
