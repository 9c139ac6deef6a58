// The `watch` aid: a plot of the values that a variable takes, for the pixel that the reader points at.
import { svg } from '../base/dom.ts';
import type { Aid, Plot } from '../engine/records.ts';
import type { Host } from '../panel/host.ts';
import { drawPlot } from '../panel/plot.ts';
import { findFragment } from './capture.ts';
import { dots, MOST_DOTS } from './curves.ts';
import { atThisMoment, type Moment } from './moment.ts';
import { Reticle } from './reticle.ts';
import { replay } from './run.ts';

const NOTHING: Plot = { curves: [], xTicks: [], yTicks: [], marker: -1 };

const reticles = new WeakMap<AbortSignal, Reticle>();

/** `moved` asks for this to be called again, until the aids of this lesson are taken down. */
export async function drawWatch(
  box: HTMLElement,
  aid: Aid,
  host: Host,
  moved: () => void,
  until: AbortSignal,
): Promise<void> {
  const { name = '', within = '', pass = -1, logarithmic = false } = aid;
  await host.words.load('rest');
  if (until.aborted) return;
  const reticle = reticles.get(until) ?? Reticle.follow(host, moved, until);
  reticles.set(until, reticle);

  const read = async (moment: Moment): Promise<[Plot, cut: boolean]> => {
    const fragment = await findFragment(moment, reticle.pixelIn(moment.size));
    if (!fragment) return [NOTHING, false];
    const run = await replay(moment, fragment, 'watch', { name, within });
    const found: Plot = run.trace.plot(run.trace.busiestVariable(), logarithmic);
    run.delete();
    return [found, run.contents.cut];
  };
  const [plot, cut] = await atThisMoment(host, host.snapshot(), pass, read, true);

  const { words } = host;
  const turns = plot.curves[0]?.length ?? 0;
  const count = turns ? words.say(cut ? 'first-turns' : 'turn-count', turns) : words.say('no-value-here');
  const [x, y] = [words.pick(aid.x), words.pick(aid.y) || words.pick(aid.text) || name];
  const both = (text: string) => ({ en: text, zh: text });
  // A single value is a level line.
  const curves = plot.curves.map((curve) => (turns === 1 ? Float32Array.of(...curve, ...curve) : curve));
  drawPlot(
    box,
    { ...aid, x: both(x && turns && !cut ? `${x} (${turns})` : count), y: both(y) },
    { ...plot, curves },
    words,
  );
  if (turns < 2 || turns > MOST_DOTS) return;
  box.querySelectorAll('path').forEach((path, i) => {
    const marks = svg('path', { class: 'dots', d: dots(curves[i] ?? []) });
    marks.style.stroke = path.style.stroke;
    path.after(marks);
    (path.parentNode as SVGElement).style.overflow = 'visible';
  });
}
