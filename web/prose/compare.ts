// A wipe between a figure as it stands, on the left, and its twin with the values of `compare`, on the right.
import { Assets } from '../assets/assets.ts';
import { h, positionIn } from '../base/dom.ts';
import type { Problem } from '../base/problem.ts';
import type { Context } from '../engine/contexts.ts';
import { createFigure, type Figure, showSame } from '../engine/figure.ts';
import { openLesson } from '../engine/lessons.ts';
import type { Lesson, State } from '../engine/records.ts';
import type { Host } from '../panel/host.ts';
import { Picture } from '../picture/picture.ts';
import { checkAttributes, startingValues } from '../session/names.ts';
import type { Script } from '../session/script.ts';
import { type Resident, residents } from '../view/page.ts';
import { valueText } from './text.ts';

export class Comparison implements Resident {
  readonly element = h('div', { class: 'twin' });
  #figure: Figure = createFigure(this);
  #picture: Picture;
  #assets: Assets;
  #tags = [h('span'), h('span')];
  #range = h('input', { type: 'range', value: 50 });
  #wipe: HTMLElement;
  #lesson?: Lesson;
  /** What the twin was last opened from, and what it was last drawn from. */
  #opened: unknown[] = [];
  #drawnFrom = '';

  constructor(readonly host: Host) {
    this.#picture = new Picture(this.#figure, this.element, {
      drawn() {},
      replaying() {},
      troubled: (problems) => this.#report('compare gpu', problems),
    });
    this.#assets = new Assets(this.#figure, (_, blank) => {
      this.#picture.unready = blank;
      this.#picture.invalidate();
    });
    const divider = h('div', { class: 'divider' }, this.#range);
    this.#wipe = h('div', { class: 'wipe', part: 'wipe' }, this.element, ...this.#tags, divider);
    divider.onpointerdown = ({ pointerId }) => divider.setPointerCapture(pointerId);
    divider.onpointermove = (event) => {
      if (divider.hasPointerCapture(event.pointerId)) this.#divide(100 * positionIn(this.#wipe, event)[0]);
    };
    this.#range.oninput = () => this.#divide(this.#range.valueAsNumber);
    host.frame.overlay.prepend(this.#wipe);
    this.#divide(50);
    this.#picture.surface.observe();
    residents.add(this);
  }

  #divide(percent: number): void {
    this.#range.valueAsNumber = percent;
    this.host.frame.picture.style.setProperty('--wipe', `${Math.min(Math.max(percent, 0), 100)}%`);
  }

  #report(origin: string, problems: Problem[]): void {
    this.host.command((session) => session.report(origin, problems));
  }

  /** The twin shares the figure's programs, unless a value that differs is compiled into them. */
  #open(lesson: Lesson, written: string, settings: string[]): void {
    const { picture, session } = this.host;
    const recompiles = lesson.parameters.some(
      (each) => each.recompiles && new URLSearchParams(written).has(each.name),
    );
    const from = [lesson, written, recompiles && String(settings)];
    if (from.every((each, i) => each === this.#opened[i])) return;
    this.#opened = from;
    this.#drawnFrom = '';
    const script = session.running as Script;
    const own = recompiles ? script.parse(lesson.step, settings).lesson : undefined;
    if (own && !openLesson(this.#figure, own, script).length) this.#lesson = own;
    else {
      showSame(this.#figure, picture.figure);
      this.#lesson = lesson;
    }
    // Beside a picture that the page shows through, the other must not.
    this.host.frame.canvas.classList.toggle('wiped', Boolean(lesson.transparent));
    const asValues = (name: string): string | null => (name === 'values' ? written : null);
    this.#report('compare', checkAttributes(asValues, lesson, [], picture.figure));
  }

  update(): void {
    const { element, session, words } = this.host;
    const lesson = session.lesson as Lesson;
    const written = element.getAttribute('compare') ?? '';
    const starting = startingValues((name) => element.getAttribute(name)).flat();
    const compared = startingValues(() => written);
    const { changes, values } = session.values.state;
    const settings = [...changes.flatMap(({ name, value }) => [name, String(value)]), ...compared.flat()];
    this.#open(lesson, written, [...starting, ...settings]);
    this.#figure.startFrom(starting);
    this.#figure.setChanges(settings);
    this.#picture.show(this.#lesson, true);
    this.#assets.supply(this.#lesson, session.files);

    const twin: State = this.#figure.state();
    const sides = [values, twin.values].map((side) =>
      lesson.parameters
        .flatMap(({ name, label, unit = '', options = [], optionLabels }, i) => {
          const value = side[i] ?? '';
          const option = words.pick(optionLabels).split('|')[options.indexOf(String(value))];
          const text = option || (typeof value === 'boolean' ? '✗✓'[Number(value)] : valueText(value));
          return compared.some(([each]) => each === name)
            ? `${words.pick(label)} ${text} ${unit}`.trim()
            : [];
        })
        .join(' · '),
    );
    this.#tags.forEach((tag, i) => {
      tag.textContent = sides[i] ?? '';
    });
    this.#range.setAttribute('aria-label', sides.join(' | '));
    this.#follow(String(twin.values));
  }

  /** The clock and the pointer are the figure's. */
  #follow(values = this.#drawnFrom.split('\n')[0]): void {
    const { figure } = this.host.picture;
    const [time, pointer] = [figure.time(), figure.pointer()];
    const from = `${values}\n${time} ${pointer}`;
    if (from === this.#drawnFrom) return;
    this.#drawnFrom = from;
    this.#figure.setTime(time);
    this.#figure.setPointer(pointer);
    this.#picture.invalidate();
  }

  /** Straight after the figure, so that both halves show the same instant. */
  drawn(): void {
    this.#follow();
    this.#picture.frame(performance.now());
  }

  async settled(): Promise<void> {
    await this.#assets.settled();
    await this.#picture.flush();
  }

  measure(): void {
    this.#picture.surface.measure();
  }

  refresh(): void {
    this.#picture.schedule();
  }

  contextChanged(lost?: Context): void {
    if (lost) this.#picture.release(lost);
    else this.#picture.invalidate();
  }

  close(): void {
    residents.delete(this);
    this.#picture.show(undefined, true);
    this.#picture.surface.unobserve();
    this.#picture.release();
    this.#assets.stop();
    this.#wipe.remove();
    this.host.frame.canvas.classList.remove('wiped');
    for (const origin of ['compare', 'compare gpu']) this.#report(origin, []);
  }
}
