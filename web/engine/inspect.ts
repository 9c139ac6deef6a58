// Runs a pass again with other shaders, which write a uvec4 a pixel. src/stage/inspection.h explains each field.
import { contextFor, read } from './contexts.ts';
import type { Figure } from './figure.ts';
import type { Area, Shaders, Size } from './records.ts';

const ASSEMBLIES = ['primitives', 'corners', 'vertices', 'screen'] as const;

export interface Inspection {
  /** From the last if negative, as by default. */
  pass?: number;
  programs: (Partial<Shaders> | undefined)[];
  area: Area;
  slots: number[];
  assembly?: (typeof ASSEMBLIES)[number];
  draw?: number;
  part?: number;
  first?: number;
  count?: number;
  group?: number;
  data?: ArrayLike<number>;
}

/** Four words a pixel, rows upwards, slot after slot. Nothing if a shader does not compile. */
export function inspect(
  figure: Figure,
  size: Size,
  inspection: Inspection,
): Promise<Uint32Array | undefined> {
  const { pass = -1, programs, area, slots, assembly = 'primitives' } = inspection;
  const { draw = -1, part = -1, first = 0, count = -1, group = -1, data = [] } = inspection;
  const items = [
    size,
    [pass, programs.length, ...area, slots.length, ASSEMBLIES.indexOf(assembly)],
    [draw, part, first, count, group, data.length],
    Array.from(data),
    slots,
    Array.from(programs, (each) => [each?.vertex ?? '', each?.fragment ?? '']),
  ].flat(2);
  return read(
    figure,
    size,
    (stage) => stage.inspect(figure, items),
    (stage, ticket) => stage.collectWords(ticket),
  );
}

/** The size of each pass in a picture of `size`. A running simulation's may not be what its options say. */
export function passSizes(figure: Figure, size: Size): Size[] {
  return contextFor(figure).stage.advance(figure, size).sizes;
}

/** Of each program of the figure's lesson. */
export const shadersOf = (figure: Figure): Shaders[] => figure.shaders();
