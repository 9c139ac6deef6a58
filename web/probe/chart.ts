// One variable over the whole picture: in false colour on the figure, and as a plot along the inspected row.
import { brief, h, svg } from '../base/dom.ts';
import { resultOf } from '../base/tasks.ts';
import { type Size, showPixels } from '../engine/pixels.ts';
import type { Words } from '../words/words.ts';
import type { PixelField, Summary, Watch } from './tools.ts';

const HEIGHT = 1000;

function paint(canvas: HTMLCanvasElement, bytes: Uint8Array<ArrayBuffer>, width = bytes.length / 4): void {
  showPixels(canvas, new ImageData(new Uint8ClampedArray(bytes.buffer), width));
}

export class Chart {
  /** Goes over the figure's picture. */
  readonly picture = h('canvas', { class: 'false-color', hidden: true });
  readonly box = h('div', { class: 'chart', hidden: true });
  #shown?: {
    field: PixelField;
    watch: Watch;
    size: Size;
    least: number;
    most: number;
    scale: HTMLElement[];
    hasFinite: boolean;
    hasNonFinite: boolean;
  };

  /** Takes over `field`. */
  async show(field: PixelField, watch: Watch, size: Size): Promise<void> {
    const picture = await resultOf<Uint8Array<ArrayBuffer>>(field.picture());
    this.#shown?.field.delete();
    const { legend, ...range }: Summary = field.summary();
    paint(this.picture, picture, size[0]);
    const ramp = h('canvas');
    paint(ramp, legend);
    const channels = [...'xyzw'.slice(0, watch.components)].map((name, i) =>
      h('span', { class: `key channel-${i}` }, name),
    );
    const [least, most] = [range.least, range.most].map((end) => h('span', {}, brief(end, 4))) as [
      HTMLElement,
      HTMLElement,
    ];
    const scale = watch.components > 1 ? [...channels, least, h('span', {}, '…'), most] : [least, ramp, most];
    this.#shown = { field, watch, size, scale, ...range };
    this.picture.hidden = this.box.hidden = false;
  }

  clear(): void {
    this.#shown?.field.delete();
    this.#shown = undefined;
    this.picture.width = 0;
    this.picture.hidden = this.box.hidden = true;
  }

  plot(x: number, y: number, words: Words): void {
    if (!this.#shown) return;
    const { field, watch, size, least, most, scale, hasFinite, hasNonFinite } = this.#shown;
    const level = (value: number): number =>
      Math.round(HEIGHT * (most > least ? (most - value) / (most - least) : 0.5));
    const curves = Array.from({ length: watch.components }, (_, component) => {
      const row: Float64Array = field.row(y, component);
      const strokes = [...row].map((value, i) =>
        Number.isNaN(value) ? '' : `${Number.isFinite(row[i - 1]) ? 'L' : 'M'}${i + 0.5} ${level(value)}`,
      );
      return svg('path', {
        d: strokes.join(''),
        class: watch.components > 1 ? `channel-${component}` : undefined,
      });
    });
    const rules = [least, most, ...(least < 0 && most > 0 ? [0] : [])].map(
      (value) => `M0 ${level(value)}H${size[0]}`,
    );
    const title = hasFinite ? words.say('along-row', y) : words.say('no-value');
    this.box.replaceChildren(
      h(
        'div',
        {},
        h('span', {}, h('b', { class: 'glsl' }, watch.name), ` ${title}`),
        h(
          'span',
          { class: 'scale' },
          ...(hasNonFinite ? [h('span', { class: 'key not-finite' }, words.say('not-finite'))] : []),
          ...(hasFinite ? scale : []),
        ),
      ),
      svg(
        'svg',
        {
          viewBox: `0 0 ${size[0]} ${HEIGHT}`,
          preserveAspectRatio: 'none',
          role: 'img',
          'aria-label': `${watch.name} ${title}`,
        },
        svg('path', { class: 'rule', d: rules.join('') }),
        svg('path', { class: 'cursor', d: `M${x + 0.5} 0V${HEIGHT}` }),
        ...curves,
      ),
    );
  }
}
