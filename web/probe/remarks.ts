// What the inspector has to say in words.
import type { Words } from '../words/words.ts';
import type { FalseColor } from './false-color.ts';
import type { Moment, Pixel } from './moment.ts';
import { nameOf } from './numbers.ts';
import type { Run } from './run.ts';
import type { Spot } from './tools.ts';

export function aboutRun(run: Run | undefined, { pass }: Moment, words: Words): string[] {
  if (!run) return [words.say('pixel-empty')];
  const { stage, vertex, draw } = run.invocation;
  const object = pass.draws.length > 1 && pass.draws[draw]?.object;
  const keys = words.say('keys-hint');
  if (stage === 'vertex')
    return [object ? words.say('vertex-of', vertex, object) : words.say('vertex-number', vertex), keys];
  if (run.contents.discarded) return [words.say('pixel-discarded'), keys];
  return [words.say(run.contents.cut ? 'cut-hint' : 'inspector-hint'), keys];
}

/** Which pixels have a NaN or an infinity, and where this one's first appears. `own` is its run. */
export function aboutFault(
  { field, summary }: FalseColor,
  [x, y]: Pixel,
  own: Run | undefined,
  { script }: Moment,
  words: Words,
): string[] {
  const spot: Spot | undefined = field.worstNear(x, y);
  if (!spot) return [words.say('no-fault')];
  const count = words.say('faulty-pixels', summary.nonFinite.toLocaleString(words.language));
  const site =
    spot.x === x && spot.y === y ? own?.code.sites[own.code.program.siteOf(spot.record)] : undefined;
  if (!own || !site) return [words.say('no-fault-here'), count];
  if (site.kind === 'input') return [words.say('fault-in-input', nameOf(site)), count];
  const within = [own.code.functions[site.function]?.name, script.included?.[site.file - 1]?.name].filter(
    Boolean,
  );
  const phrase = own.trace.firstFault() < 0 ? 'fault-after-cut' : 'fault-at';
  return [words.say(phrase, nameOf(site), site.line, within.join(', ') || '—'), count];
}
