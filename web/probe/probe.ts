// Runs a figure's instrumented shader on the GPU, for one pixel or for one variable over the whole picture.
import { resultOf } from '../base/tasks.ts';
import { loadCompiler } from '../element/compiler.ts';
import type { Probe, ProbedValue } from '../element/types.ts';
import type { Figure } from '../engine/figure.ts';
import { inspect } from '../engine/inspect.ts';
import { type Area, readPixels, type Size } from '../engine/pixels.ts';
import type { Lesson } from '../engine/records.ts';
import type { Host } from '../panel/host.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import {
  type Instrumented,
  loadTools,
  type Outline,
  type PixelField,
  type Reading,
  type Watch,
} from './tools.ts';

// A picture is read back in bands of this many pixels, at 32 bytes each.
const BAND_PIXELS = 2 ** 17;

const UNMEASURED_SIZE: Size = [640, 360];

/** One step of one source, ready to be probed. Its lines are the author's. */
export interface Subject extends Outline {
  instrumented: Instrumented;
  source: string;
  hiddenLines: number[];
}

const subjects = new WeakMap<Lesson, Promise<Subject>>();
const owners = new FinalizationRegistry<Instrumented>((instrumented) => instrumented.delete());

function failure({ words }: Host): Error {
  return new Error(words.say('not-probed'));
}

async function prepare(
  host: Host,
  { script: { source }, lesson: { step }, files }: Snapshot,
): Promise<Subject> {
  const [script, tools] = await Promise.all([
    loadCompiler().then(({ authoredScript }) => authoredScript(source, files)),
    loadTools(),
  ]);
  const { fragment, hiddenLines = [] } = script.parse(step);
  if (fragment === undefined) throw failure(host);
  const instrumented = await resultOf<Instrumented>(tools.instrument(fragment));
  const outline: Outline = instrumented.outline();
  const subject = {
    ...outline,
    instrumented,
    source,
    hiddenLines,
  };
  owners.register(subject, instrumented);
  return subject;
}

/** What the figure shows at one moment. It stays the same while the clock runs and the reader types. */
export interface Moment {
  host: Host;
  subject: Subject;
  figure: Figure;
  size: Size;
}

/** Disposes of `snapshot`. */
export async function atThisMoment<T>(
  host: Host,
  snapshot: Snapshot | undefined,
  act: (moment: Moment) => Promise<T>,
): Promise<T> {
  if (!snapshot) throw failure(host);
  const { picture } = host;
  const { lesson, figure } = snapshot;
  const subject = subjects.get(lesson) ?? prepare(host, snapshot);
  subjects.set(lesson, subject);
  subject.catch(() => subjects.delete(lesson));
  const size = picture.surface.size.includes(0) ? UNMEASURED_SIZE : picture.surface.size;
  try {
    await snapshot.settled();
    return await act({ host, subject: await subject, figure, size });
  } finally {
    snapshot.dispose();
  }
}

async function readSlots(
  { host, subject, figure, size }: Moment,
  area: Area,
  slots: number[],
): Promise<Uint32Array> {
  const programs = [];
  programs[host.session.lesson?.passes.slice(-1)[0]?.draws[0]?.program ?? 0] = { fragment: subject.shader };
  const words = await inspect(figure, size, { programs, area, slots });
  if (!words) throw failure(host);
  return words;
}

export function pixelAt([width, height]: Size, u: number, v: number): [x: number, y: number] {
  const index = (share: number, count: number): number =>
    Math.min(Math.max(Math.floor(share * count), 0), count - 1);
  return [index(u, width), index(v, height)];
}

export async function readPixel(moment: Moment, x: number, y: number): Promise<Reading> {
  const { subject, figure, size } = moment;
  const area: Area = [x, y, 1, 1];
  const readFrom = async (first: number): Promise<Reading> => {
    const slots = Array.from({ length: subject.slots }, (_, i) => first + i);
    return subject.instrumented.read(await readSlots(moment, area, slots));
  };
  const reading = await readFrom(0);
  if (reading.drawn) return reading;
  // The background shows here, perhaps because the shader discarded a fragment.
  const [discarded, pixels] = await Promise.all([readFrom(subject.slots), readPixels(figure, size, area)]);
  return { ...discarded, color: [...(pixels?.data ?? [])].map((byte) => byte / 255) };
}

/** The caller deletes the result. */
export async function readField(moment: Moment, watch: Watch): Promise<PixelField> {
  const [width, height] = moment.size;
  const rows = Math.ceil(BAND_PIXELS / width);
  const field = moment.subject.instrumented.field(watch.index, width);
  try {
    for (let y = 0; y < height; y += rows) {
      field.addRows(await readSlots(moment, [0, y, width, Math.min(rows, height - y)], watch.fieldSlots));
    }
    return field;
  } catch (error) {
    field.delete();
    throw error;
  }
}

function probedValue({ name, type, line, single, boolean }: Watch, numbers: number[]): ProbedValue {
  const values = boolean ? numbers.map(Boolean) : numbers;
  return {
    name,
    type,
    line,
    value: single && values.length === 1 ? (values[0] as number | boolean) : values,
  };
}

export function probe(host: Host, snapshot: Snapshot, u: number, v: number): Promise<Probe> {
  return atThisMoment(host, snapshot, async (moment) => {
    if (![u, v].every((share) => typeof share === 'number' && share >= 0 && share <= 1))
      throw new RangeError(host.words.say('probe-place', u, v));
    const { color, values } = await readPixel(moment, ...pixelAt(moment.size, u, v));
    const reached = moment.subject.watches.filter(
      ({ role, index }) => role !== 'assignment' && values[index]?.length,
    );
    return { color, values: reached.map((watch) => probedValue(watch, values[watch.index] ?? [])) };
  });
}
