// The plain objects that the C++ modules return.
import type { Problem } from '../base/problem.ts';
import type { Param, Value } from '../element/types.ts';

/** An author's words, in the languages that annotations have. */
export type Text = Record<'en' | 'zh', string>;

export interface Step {
  name: string;
  title: Text;
  caption: Text;
}

export interface Parameter extends Pick<Param, 'name' | 'kind' | 'min' | 'max' | 'unit' | 'options'> {
  label: Text;
  /** What it accepts, for messages. */
  choices: string;
  secondary?: boolean;
  /** Its value is compiled into the shader. */
  recompiles?: boolean;
  notch?: number;
  logarithmic?: boolean;
  /** Separated by `|`. */
  optionLabels?: Text;
}

export interface Sampler {
  name: string;
  url: string;
  table: string;
  line: number;
}

export interface Aid {
  kind: 'plot' | 'label' | 'magnifier' | 'handle' | 'drag';
  text: Text;
  x?: Text;
  y?: Text;
  digits?: number;
  /** The parameters that a handle or a drag changes. */
  moves?: string[];
}

/** A lesson at one of its steps. */
export interface Lesson {
  title: Text;
  /** Seconds after which the animation repeats. */
  period?: number;
  adaptive?: boolean;
  animated?: boolean;
  readsTime?: boolean;
  readsPointer?: boolean;
  topLeftOrigin?: boolean;
  step: string;
  controls?: string;
  parameters: Parameter[];
  /** Of the parameters that belong to other steps. */
  otherNames: string[];
  samplers: Sampler[];
  aids: Aid[];
  /** For the buffer's diagram. */
  attributes: string[];
  /** Floats in a vertex, if the buffer's diagram is shown. */
  diagramColumns?: number;
  /** All that the engine needs to draw it. */
  wire: (number | string)[];
}

/** Only `diagnostics` is there if one of them is an error. */
export interface Parsed {
  diagnostics: Problem[];
  lesson?: Lesson;
  steps?: Step[];
  /** The fragment stage as the driver gets it. */
  fragment?: string;
  /** The lines that the step does not run, or that only declare steps. */
  hiddenLines?: number[];
}

/** From 0 to 1, from the bottom left. */
export interface Point {
  u: number;
  v: number;
  number: number;
}

/** Its lists run beside the lesson's. */
export interface State {
  values: Value[];
  /** The lesson's own, with the step's presets. */
  defaults: Value[];
  /** The reader's, in every step. */
  changes: { name: string; value: number | string }[];
  handles: (Point | undefined)[];
  tableArguments: number[][];
  /** For each float of the buffer, a bit for each attribute that reads it. */
  diagram?: { floats: number[]; readers: number[] };
}

export interface Tick {
  value: number;
  position: number;
}

export interface Plot {
  curves: Float32Array[];
  xTicks: Tick[];
  yTicks: Tick[];
  marker: number;
}

/** One per aid. */
export type Readings = (Plot | Point | undefined)[];
