// The element's `probe`, `trace` and `traceVertex`.
import { problemOf } from '../base/problem.ts';
import type { Probe, ProbedValue, Trace, TraceEvent, TraceOptions, VertexOptions } from '../element/types.ts';
import { readPixels } from '../engine/pixels.ts';
import type { Host } from '../panel/host.ts';
import type { Snapshot } from '../picture/snapshot.ts';
import { unknownName } from '../session/names.ts';
import { findFragment, findVertex } from './capture.ts';
import { atThisMoment, type Moment, type Pixel, pixelAt } from './moment.ts';
import { type Run, replay } from './run.ts';

const EVENTS = new Set(['declaration', 'assignment', 'argument', 'returned']);

/** The index of what has that name, or -1 if none was asked for. */
function indexOf({ words }: Host, names: string[], name?: string): number {
  const index = name === undefined ? -1 : names.indexOf(name);
  if (index >= 0 || name === undefined) return index;
  throw new RangeError(words.tell(unknownName(String(name), names.filter(Boolean))).message);
}

/** Finds the pass and the draw that the options name, and puts any failure into words. */
async function within<T>(
  host: Host,
  snapshot: Snapshot,
  { pass, object }: TraceOptions,
  act: (moment: Moment, draw: number) => Promise<T>,
): Promise<T> {
  const { passes } = snapshot.lesson;
  // An object is looked for in the last pass that has it.
  const holder = passes.map(({ draws }) => draws.some((draw) => draw.object === object)).lastIndexOf(true);
  const names = passes.map(({ name }) => name);
  try {
    return await atThisMoment(host, snapshot, pass === undefined ? holder : names.indexOf(pass), (moment) => {
      indexOf(host, names, pass);
      const objects = moment.pass.draws.map((draw) => draw.object);
      return act(moment, indexOf(host, objects, object));
    });
  } catch (error) {
    throw error instanceof RangeError ? error : new Error(host.words.tell(problemOf(error)).message);
  }
}

/** What shows where nothing is drawn. */
async function backgroundAt(
  { figure, passIndex, pictureSize, size }: Moment,
  [x, y]: Pixel,
): Promise<number[]> {
  figure.showOutput(passIndex, 0);
  const shown = pixelAt(pictureSize, (x + 0.5) / size[0], (y + 0.5) / size[1]);
  const pixels = await readPixels(figure, pictureSize, [...shown, 1, 1]);
  return [...(pixels?.data ?? [])].map((byte) => byte / 255);
}

function reported(run: Run, value: number): ProbedValue['value'] {
  const { boolean, single } = run.site(value);
  const components = boolean ? run.components(value).map(Boolean) : run.components(value);
  return single && components.length === 1 ? (components[0] as number | boolean) : components;
}

function eventsOf(run: Run, { script }: Moment): TraceEvent[] {
  const events: TraceEvent[] = [];
  for (let value = run.contents.begin; value < run.contents.end; value++) {
    const site = run.site(value);
    if (!EVENTS.has(site.kind)) continue;
    const event: TraceEvent = {
      line: site.line,
      function: run.code.functions[site.function]?.name ?? '',
      name: run.name(value),
      type: site.type,
      value: reported(run, value),
    };
    if (site.file) event.file = script.included?.[site.file - 1]?.name;
    events.push(event);
  }
  return events;
}

/** `read` is given nothing where no fragment is drawn. */
function atPixel<T>(
  host: Host,
  snapshot: Snapshot,
  [u = Number.NaN, v = Number.NaN]: number[],
  options: TraceOptions,
  purpose: 'probe' | 'trace',
  read: (moment: Moment, run?: Run) => T,
): Promise<T & { color: number[] }> {
  return within(host, snapshot, options, async (moment, draw) => {
    if (![u, v].every((share) => typeof share === 'number' && share >= 0 && share <= 1))
      throw new RangeError(host.words.say('probe-place', u, v));
    const pixel = pixelAt(moment.size, u, v);
    const fragment = await findFragment(moment, pixel, draw);
    const run = fragment && (await replay(moment, fragment, purpose));
    const result = read(moment, run);
    run?.delete();
    const shows = run && !run.contents.discarded;
    return { color: shows ? run.contents.color : await backgroundAt(moment, pixel), ...result };
  });
}

export function probe(host: Host, snapshot: Snapshot, at: number[], options: TraceOptions): Promise<Probe> {
  return atPixel(host, snapshot, at, options, 'probe', (_, run) => ({
    values: run
      ? Array.from(run.contents.sites, (_, value) => {
          const { name, type, line } = run.site(value);
          return { name, type, line, value: reported(run, value) };
        })
      : [],
  }));
}

export function trace(host: Host, snapshot: Snapshot, at: number[], options: TraceOptions): Promise<Trace> {
  return atPixel(host, snapshot, at, options, 'trace', (moment, run) => ({
    events: run ? eventsOf(run, moment) : [],
    truncated: Boolean(run?.contents.cut),
  }));
}

export function traceVertex(
  host: Host,
  snapshot: Snapshot,
  [vertex = Number.NaN]: number[],
  options: VertexOptions,
): Promise<Trace> {
  return within(host, snapshot, options, async (moment, draw) => {
    const { part = 0, instance = 0 } = options;
    const counts = [vertex, part, instance].every(
      (each) => Number.isInteger(each) && each >= 0 && each < 2 ** 30,
    );
    const found = counts && (await findVertex(moment, { draw: Math.max(draw, 0), part, instance, vertex }));
    if (!found) throw new RangeError(host.words.say('no-vertex-to-trace', vertex));
    const run = await replay(moment, found, 'trace');
    const events = eventsOf(run, moment);
    run.delete();
    return { color: run.contents.color, events, truncated: run.contents.cut };
  });
}
