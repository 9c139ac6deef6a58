// Looks inside a pixel: keeps the listing and the chart up to date with the reticle and the picture.
import { brief, h } from '../base/dom.ts';
import { dressTool } from '../editor/dress.ts';
import type { Host, Tool } from '../panel/host.ts';
import { Chart } from './chart.ts';
import css from './inspector.css?text';
import { createListing, type Listing } from './listing.ts';
import { atThisMoment, type Moment, readField, readPixel, type Subject } from './probe.ts';
import { Reticle } from './reticle.ts';
import type { Reading, Watch } from './tools.ts';

// While the picture plays, readings come this far apart: digits that change faster cannot be read.
const PLAYING_PAUSE_MS = 150;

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
  #listed?: { subject: Subject; words: string; listing: Listing };
  #chosen?: Watch;
  #pixelIsStale = false;
  #fieldIsStale = false;
  #busy = false;
  #closed = false;

  constructor(
    readonly host: Host,
    box: HTMLElement,
  ) {
    this.#reticle = new Reticle(host, () => this.refresh(false));
    const fields = this.#reticle.fields.map((field, axis) => h('label', {}, axis ? 'y' : 'x', field));
    dressTool(host, box, css);
    box.classList.add('inspector');
    box.append(
      h('div', { class: 'pixel' }, ...fields, h('span', {}, this.#swatch, this.#color)),
      this.#status,
      this.#chart.box,
      this.#rows,
    );
    // Beside the overlay and not in it, since aids rebuild its contents.
    host.frame.overlay.before(this.#chart.picture);
    host.frame.overlay.after(h('div', { class: 'sights' }, this.#reticle.mark));
  }

  update(frame: boolean): void {
    if (frame || this.host.words.version !== this.#listed?.words) this.refresh(frame);
  }

  refresh(pictureChanged: boolean): void {
    this.#pixelIsStale = true;
    this.#fieldIsStale ||= pictureChanged;
    if (this.#busy || this.#closed || !this.host.session.lesson) return;
    this.#busy = true;
    this.host.errand('inspector', () => this.#read());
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
    const { host } = this;
    try {
      await atThisMoment(host, host.snapshot(), (moment) => this.#show(moment));
    } catch (error) {
      this.#status.textContent = (error as Error).message;
      this.#pixelIsStale = false;
    }
    const next = (): void => {
      this.#busy = false;
      if (this.#pixelIsStale) this.refresh(false);
    };
    if (host.session.lesson?.animated && !host.session.paused) setTimeout(next, PLAYING_PAUSE_MS);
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
    this.#chart.plot(x, y, this.host.words);
    this.#reticle.show();
    listing.show(reading, chosen);
    this.#showSummary(reading, subject, chosen);
  }

  async #listingOf(subject: Subject): Promise<Listing> {
    const { words } = this.host;
    if (this.#listed?.subject === subject && this.#listed.words === words.version)
      return this.#listed.listing;
    const listing = await createListing(subject, words.say('inputs-heading'), (watch) => {
      this.#chosen = watch === this.#chosen ? undefined : watch;
      this.refresh(true);
    });
    this.#listed = { subject, words: words.version, listing };
    this.#chosen &&= counterpart(subject, this.#chosen);
    this.#fieldIsStale = true;
    this.#rows.classList.toggle('long', listing.isLong);
    this.#rows.replaceChildren(...listing.rows);
    this.#rows.setAttribute('aria-label', words.say('pixel-values'));
    this.#reticle.mark.setAttribute('aria-label', words.say('reticle'));
    return listing;
  }

  #showSummary({ color, values, drawn, discarded }: Reading, { full }: Subject, chosen?: Watch): void {
    const { words } = this.host;
    const listed = (numbers: number[], digits = 4): string =>
      numbers.map((each) => brief(each, digits)).join(', ');
    this.#status.textContent = words.say(
      discarded ? 'pixel-discarded' : !drawn ? 'pixel-empty' : full ? 'probe-full' : 'inspector-hint',
    );
    this.#swatch.style.background = `rgb(${color.slice(0, 3).map((channel) => Math.round(255 * Math.min(channel, 1)) || 0)})`;
    this.#color.textContent = listed(color, 3);
    this.#reticle.tag.textContent = chosen
      ? `${chosen.name} = ${listed(values[chosen.index] ?? []) || '—'}`
      : '';
    this.#reticle.mark.classList.toggle('with-row', Boolean(chosen));
  }
}

export const open = (host: Host, box: HTMLElement): Tool => new Inspector(host, box);
