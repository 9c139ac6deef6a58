// Handles, labels, plots and the rest: drawn by the page, over and under the picture, from the engine's numbers.

import { h, positionIn } from '../base/dom.ts';
import { read } from '../engine/contexts.ts';
import type { Aid, Lesson, Plot, Point, Readings, State } from '../engine/records.ts';
import { drawDiagram } from './diagram.ts';
import type { Host } from './host.ts';
import { drawMagnifier } from './magnifier.ts';
import { drawPlot } from './plot.ts';

function place(box: HTMLElement, { u, v }: Point): void {
  box.style.setProperty('--u', `${100 * u}%`);
  box.style.setProperty('--v', `${100 * v}%`);
  box.hidden = !(u >= 0 && u <= 1 && v >= 0 && v <= 1);
}

export class Aids {
  #lesson?: Lesson;
  #boxes: (HTMLElement | undefined)[] = [];
  #diagram?: HTMLElement;
  #reading = false;
  #outdated = false;
  #built?: AbortController;

  constructor(readonly host: Host) {}

  /** A handle is offered only with a control, which is how the keyboard moves it. */
  build(lesson: Lesson | undefined, hasControl: (name: string) => boolean): void {
    const { overlay, aids } = this.host.frame;
    for (const box of this.#boxes) box?.remove();
    aids.replaceChildren();
    this.#built?.abort();
    this.#built = new AbortController();
    this.#lesson = lesson;
    this.#diagram = lesson?.diagramColumns ? aids.appendChild(h('div', { class: 'aid' })) : undefined;
    this.#boxes = (lesson?.aids ?? []).map((aid, index) => {
      if (aid.kind === 'plot' || aid.kind === 'watch') return aids.appendChild(h('div', { class: 'aid' }));
      if (aid.kind === 'drag' || (aid.kind === 'handle' && !aid.moves?.some(hasControl))) return undefined;
      const box = overlay.appendChild(
        h('div', { class: aid.kind, hidden: true, 'aria-hidden': aid.kind !== 'label' }),
      );
      if (aid.kind === 'handle') this.#makeHandle(box, aid, index);
      return box;
    });
    // They are read after a draw.
    if (this.#boxes.some(Boolean)) this.host.picture.invalidate();
  }

  #makeHandle(box: HTMLElement, aid: Aid, index: number): void {
    box.append(this.host.words.pick(aid.text) || '\xa0');
    box.onpointerdown = (event) => box.setPointerCapture(event.pointerId);
    box.onpointermove = (event) => {
      if (!box.hasPointerCapture(event.pointerId)) return;
      this.host.change((figure) => figure.moveHandle(index, ...positionIn(this.host.frame.canvas, event)));
    };
  }

  show({ handles, diagram }: State): void {
    handles.forEach((point, i) => {
      const box = this.#boxes[i];
      if (box && point) place(box, point);
    });
    if (this.#diagram && this.#lesson && diagram)
      drawDiagram(this.#diagram, this.#lesson, diagram, this.host.words);
  }

  /** Has the GPU run the aids' functions. Requests made meanwhile are answered by one more run. */
  read(): void {
    this.#outdated = true;
    // Where a point of the scene is seen depends on the picture's shape too.
    if (this.#lesson?.aids.some(({ moves }) => moves?.[2])) this.show(this.host.picture.figure.state());
    if (!this.#reading && this.#lesson?.aids.some(({ moves }) => !moves))
      this.host.errand('aids', () => this.#readOnce());
  }

  async #readOnce(): Promise<void> {
    const { picture, session } = this.host;
    const [{ figure }, { lesson }] = [picture, session];
    const current = (): boolean => lesson === session.lesson;
    this.#reading = true;
    this.#outdated = false;
    try {
      const readings = await read<Readings>(
        figure,
        picture.size,
        (stage) => (current() ? stage.readAids(figure, picture.size) : -1),
        (stage, ticket) => stage.collectAids(ticket, figure),
      );
      if (readings && current())
        await Promise.all(lesson?.aids.map((aid, i) => this.#draw(aid, this.#boxes[i], readings[i])) ?? []);
    } finally {
      this.#reading = false;
    }
    if (this.#outdated) this.read();
  }

  async #draw(aid: Aid, box?: HTMLElement, reading?: Plot | Point): Promise<void> {
    const until = this.#built?.signal;
    if (box && until && aid.kind === 'watch')
      return (await import('../probe/watch.ts')).drawWatch(box, aid, this.host, () => this.read(), until);
    if (!box || !reading) return;
    if ('curves' in reading) return drawPlot(box, aid, reading, this.host.words);
    place(box, reading);
    if (aid.kind === 'label')
      box.textContent = this.host.words.pick(aid.text).replace('{}', reading.number.toFixed(aid.digits));
    else if (!box.hidden) await drawMagnifier(box, this.host, reading);
  }
}
