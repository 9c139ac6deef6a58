// Looks inside a pixel: keeps the listing and the chart up to date with the reticle and the picture.

import { openTool, type Tool } from '../authoring/drawer.ts';
import { brief, h } from '../element/dom.ts';
import type { OpenFeature } from '../element/features.ts';
import type { View } from '../element/view.ts';
import type { Language } from '../engine/records.ts';
import { Chart } from './chart.ts';
import css from './inspector.css?text';
import { createListing, type Listing } from './listing.ts';
import { atThisMoment, type Moment, readField, readPixel, type Subject } from './probe.ts';
import { Reticle } from './reticle.ts';
import type { Reading, Watch } from './tools.ts';

// While the picture plays, readings come this far apart: digits that change faster cannot be read.
const PLAYING_PAUSE_MS = 150;

const WORDS = {
  en: {
    hint: 'Point at the picture, and click to hold a pixel. Choose a value to see it everywhere.',
    reticle: 'Inspected pixel. The arrow keys move it; with Shift, ten pixels at a time.',
    values: 'Values at this pixel',
    inputs: 'Inputs and globals',
    empty: 'Nothing is drawn here, so the shader did not run for this pixel.',
    discarded: 'The shader discarded this fragment. These were its values until then.',
    full: 'This shader has too many variables to show them all.',
  },
  zh: {
    hint: '指向画面查看像素，点击可以固定。再点一个值，就能看到它在整幅图里的分布。',
    reticle: '正在查看的像素。用方向键移动；按住 Shift 每次移动十个像素。',
    values: '这个像素上的值',
    inputs: '输入与全局变量',
    empty: '这里没有画任何东西，着色器没有为这个像素运行。',
    discarded: '着色器丢弃了这个片元，下面是丢弃之前的值。',
    full: '这个着色器的变量太多，只显示了一部分。',
  },
};

/** The watch that stands for `chosen` after an edit or in another step: of that name, and on the nearest line. */
function counterpart({ watches }: Subject, chosen: Watch): Watch | undefined {
  const distance = ({ line }: Watch): number => Math.abs(line - chosen.line);
  return watches
    .filter(
      ({ name, single, role, hasAssignments }) =>
        name === chosen.name && single && (role === 'input' || !hasAssignments),
    )
    .sort((a, b) => distance(a) - distance(b))[0];
}

class Inspector implements Tool {
  #reticle: Reticle;
  #chart = new Chart();
  #status = h('p');
  #swatch = h('span', { class: 'swatch' });
  #color = h('output', { class: 'glsl', 'aria-live': 'off' });
  #rows = h('div', { class: 'listing glsl', role: 'group' });
  #listed?: { subject: Subject; language: Language; listing: Listing };
  #chosen?: Watch;
  #pixelIsStale = false;
  #fieldIsStale = false;
  #busy = false;
  #closed = false;

  constructor(
    readonly view: View,
    box: HTMLElement,
  ) {
    this.#reticle = new Reticle(view, () => this.refresh(false));
    const fields = this.#reticle.fields.map((field, axis) => h('label', {}, axis ? 'y' : 'x', field));
    box.classList.add('inspector');
    box.append(
      h('div', { class: 'pixel' }, ...fields, h('span', {}, this.#swatch, this.#color)),
      this.#status,
      this.#chart.box,
      this.#rows,
    );
    // Beside the overlay and not in it, since aids rebuild its contents.
    view.frame.overlay.before(this.#chart.picture);
    view.frame.overlay.after(h('div', { class: 'sights' }, this.#reticle.mark));
  }

  update(frame: boolean): void {
    if (frame || this.view.language !== this.#listed?.language) this.refresh(frame);
  }

  refresh(pictureChanged: boolean): void {
    this.#pixelIsStale = true;
    this.#fieldIsStale ||= pictureChanged;
    if (this.#busy || this.#closed || !this.view.lesson) return;
    this.#busy = true;
    this.view.track(this.#read());
  }

  close(): void {
    this.#closed = true;
    this.#reticle.mark.parentElement?.remove();
    this.#reticle.remove();
    this.#chart.clear();
    this.#chart.picture.remove();
  }

  /** One reading at a time, so that a slow GPU skips positions and never queues them. */
  async #read(): Promise<void> {
    const { view } = this;
    try {
      await atThisMoment(view, (moment) => this.#show(moment));
    } catch (error) {
      this.#status.textContent = (error as Error).message;
      this.#pixelIsStale = false;
    }
    const next = (): void => {
      this.#busy = false;
      if (this.#pixelIsStale) this.refresh(false);
    };
    if (view.lesson?.animated && !view.picture.paused) setTimeout(next, PLAYING_PAUSE_MS);
    else next();
  }

  async #show(moment: Moment): Promise<void> {
    const { subject, size } = moment;
    const listing = await this.#listingOf(subject);
    const [x, y] = this.#reticle.pixel.map((index) => Math.max(index, 0)) as [number, number];
    const chosen = this.#chosen;
    const needsField = this.#fieldIsStale && chosen;
    this.#pixelIsStale = this.#fieldIsStale = false;
    const reading = await readPixel(moment, x, y);
    if (needsField) await this.#chart.show(await readField(moment, chosen), chosen, size);
    if (!chosen || this.#closed) this.#chart.clear();
    this.#chart.plot(x, y, this.view.language);
    this.#reticle.show();
    listing.show(reading, chosen);
    this.#showSummary(reading, subject, chosen);
  }

  async #listingOf(subject: Subject): Promise<Listing> {
    const { language } = this.view;
    if (this.#listed?.subject === subject && this.#listed.language === language) return this.#listed.listing;
    const listing = await createListing(subject, WORDS[language].inputs, (watch) => {
      this.#chosen = watch === this.#chosen ? undefined : watch;
      this.refresh(true);
    });
    this.#listed = { subject, language, listing };
    this.#chosen &&= counterpart(subject, this.#chosen);
    this.#fieldIsStale = true;
    this.#rows.classList.toggle('long', listing.isLong);
    this.#rows.replaceChildren(...listing.rows);
    this.#rows.ariaLabel = WORDS[language].values;
    this.#reticle.mark.ariaLabel = WORDS[language].reticle;
    return listing;
  }

  #showSummary({ color, values, drawn, discarded }: Reading, { full }: Subject, chosen?: Watch): void {
    const words = WORDS[this.view.language];
    const listed = (numbers: number[], digits = 4): string =>
      numbers.map((each) => brief(each, digits)).join(', ');
    this.#status.textContent = words[discarded ? 'discarded' : !drawn ? 'empty' : full ? 'full' : 'hint'];
    this.#swatch.style.background = `rgb(${color.slice(0, 3).map((channel) => Math.round(255 * Math.min(channel, 1)) || 0)})`;
    this.#color.textContent = listed(color, 3);
    this.#reticle.tag.textContent = chosen
      ? `${chosen.name} = ${listed(values[chosen.index] ?? []) || '—'}`
      : '';
    this.#reticle.mark.classList.toggle('with-row', Boolean(chosen));
  }
}

export const open: OpenFeature = (view, box) => openTool(view, box, css, () => new Inspector(view, box));
