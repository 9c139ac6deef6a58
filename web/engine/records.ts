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

/** Something that the page has to fetch, make or compute. */
export interface AssetRequest {
  /** The same in every step and edit that needs the same one. */
  key: string;
  kind: 'image' | 'cubemap' | 'model' | 'texture' | 'cube' | 'volume' | 'shape' | 'table';
  /** Of the first three kinds. The others have their name here, and its options. */
  urls: string[];
  line: number;
  /** The URL of what `fogbow build` made of a model: see web/models/pack.ts. */
  packed?: string;
}

export interface Pass {
  /** Empty in a file that declares none. */
  name: string;
  /** Those that can be looked at. */
  outputs: number;
  depth?: boolean;
  /** `program` is an index of `Parsed.programs`. */
  draws: { object: string; program: number }[];
}

/** The two stages as the driver gets them. */
export interface Shaders {
  vertex: string;
  fragment: string;
}

export interface Aid {
  kind: 'plot' | 'label' | 'magnifier' | 'handle' | 'drag' | 'watch';
  text: Text;
  x?: Text;
  y?: Text;
  digits?: number;
  /** The parameters that a handle or a drag changes. */
  moves?: string[];
  /** Of a watch: its variable, the function that it stands in, and the index of its pass. */
  name?: string;
  within?: string;
  pass?: number;
  logarithmic?: boolean;
}

/** A lesson at one of its steps. */
export interface Lesson {
  title: Text;
  /** Seconds after which the animation repeats. */
  period?: number;
  adaptive?: boolean;
  animated?: boolean;
  simulation?: boolean;
  transparent?: boolean;
  readsVertexId?: boolean;
  readsTangents?: boolean;
  readsTime?: boolean;
  readsPointer?: boolean;
  topLeftOrigin?: boolean;
  step: string;
  controls?: string;
  parameters: Parameter[];
  /** Of the parameters that belong to other steps. */
  otherNames: string[];
  assets: AssetRequest[];
  passes: Pass[];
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
  programs?: Shaders[];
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

export type Size = [width: number, height: number];

/** From the bottom left. */
export type Area = [x: number, y: number, width: number, height: number];

/** How a figure's passes stand. */
export interface Standing {
  /** From 0 to 1: how much of the way to its clock a simulation has run. */
  progress: number;
  usable: boolean;
  /** A phrase: why they are not usable, or how they fall short of what was asked. */
  notice: string;
  /** Of each pass. */
  sizes: Size[];
}
