// Steps through a pixel: reads the GPU when the reticle, the picture or the question changes, and shows what it found.
import { h } from '../base/dom.ts';
import { problemOf } from '../base/problem.ts';
import { dressTool } from '../editor/dress.ts';
import type { Host, Tool } from '../panel/host.ts';
import { cornersOf, findCorners, findFragment } from './capture.ts';
import { type FalseColor, type Question, readFalseColor } from './false-color.ts';
import { Header, outlineOf } from './header.ts';
import css from './inspector.css?text';
import listingCss from './listing.css?text';
import { Listing } from './listing.ts';
import { atThisMoment, type Moment, type Pixel, programOf } from './moment.ts';
import { nameOf, written } from './numbers.ts';
import { aboutFault, aboutRun } from './remarks.ts';
import { Reticle } from './reticle.ts';
import type { Instrumented, Rewrites } from './rewrites.ts';
import { type Run, replay } from './run.ts';
import { Strip } from './strip.ts';
import { Timeline } from './timeline.ts';
import type { Call, Site, Spot } from './tools.ts';

// While the picture plays, readings come this far apart: digits that change faster cannot be read.
const PLAYING_PAUSE_MS = 150;

/** One reading of the pixel. */
interface Reading {
  moment: Moment;
  pixel: Pixel;
  /** The fragment's. */
  own?: Run;
  /** The fragment's or a vertex's, whichever is on show. */
  run?: Run;
  corner: number;
}

/** The site that stands for `old` after an edit or in another step: of that name, and on the nearest line. */
function counterpart({ sites }: Instrumented, old: Site): number {
  const distance = (index: number): number => Math.abs((sites[index] as Site).line - old.line);
  const alike = [...sites.keys()].filter(
    (i) => sites[i]?.name === old.name && sites[i]?.single === old.single,
  );
  return alike.sort((a, b) => distance(a) - distance(b))[0] ?? -1;
}

class Inspector implements Tool {
  #open = new AbortController();
  #reticle: Reticle;
  #header: Header;
  #timeline: Timeline;
  #strip = new Strip();
  #holder = h('div');
  #listing?: Listing;
  #outline?: SVGElement;
  #words = '';

  // What the reader has asked for. `place` is nothing at the end of the run.
  #question?: Question;
  #chosen?: { site: Site; rewrites: Rewrites };
  #place?: { code: Instrumented; site: number; turn: number };
  #corner = -1;
  #allDigits = false;
  #seeksAnswer = false;

  #reading?: Reading;
  #falseColor?: FalseColor;
  #cursor = 0;
  #stale = { pixel: false, picture: false };
  #busy = false;
  /** The picture was drawn again after the reading in hand had taken its copy of the figure. */
  #overtaken = false;

  constructor(
    readonly host: Host,
    box: HTMLElement,
  ) {
    this.#reticle = Reticle.follow(host, () => this.#refresh({ pixel: true }), this.#open.signal);
    this.#timeline = new Timeline((cursor) => this.#go(cursor), [box, this.#reticle.mark]);
    this.#header = new Header({
      hold: (pixel) => this.#reticle.hold(pixel),
      ask: (purpose) => this.#ask(this.#question?.purpose === purpose ? undefined : { purpose }),
      visit: (corner) => {
        this.#corner = corner;
        this.#refresh({ pixel: true });
      },
      toggleDigits: () => {
        this.#allDigits = !this.#allDigits;
        this.#show();
      },
    });
    dressTool(host, box, css + listingCss);
    box.classList.add('inspector');
    box.append(this.#header.box, this.#strip.box, this.#timeline.box, this.#holder);
  }

  update(drawn: boolean): void {
    this.#overtaken ||= drawn;
    if (drawn || this.host.words.version !== this.#words) this.#refresh({ pixel: true, picture: drawn });
  }

  close(): void {
    this.#open.abort();
    if (!this.#busy) this.#clear();
  }

  #clear(): void {
    this.#adopt(undefined);
    this.#paint(undefined);
    this.#outline?.remove();
    this.#reticle.tag.textContent = '';
    this.#reticle.mark.classList.remove('with-row');
  }

  #ask(question?: Question): void {
    this.#question = question;
    this.#seeksAnswer = question !== undefined && question.purpose !== 'value';
    if (this.#seeksAnswer) this.#corner = -1;
    this.#refresh({ pixel: this.#seeksAnswer, picture: true });
  }

  #choose(index: number): void {
    const { own, moment } = this.#reading as Reading;
    const program = programOf(moment, own?.invocation.draw ?? 0);
    this.#chosen = { site: this.#listing?.code.sites[index] as Site, rewrites: moment.rewrites };
    const again = index === this.#chosenSite();
    this.#ask(again ? undefined : { purpose: 'value', program, site: index, turn: this.#turnOf(index) });
  }

  /** Among the sites of the listing, or -1. */
  #chosenSite(): number {
    const question = this.#question;
    if (question?.purpose !== 'value') return -1;
    return this.#listing?.code.sites[question.site] === this.#chosen?.site ? question.site : -1;
  }

  /** The turn that a site has come to at the cursor. */
  #turnOf(site: number): number {
    const trace = this.#reading?.run?.trace;
    return trace?.turnOf(trace.valuesSoFar(this.#cursor)[site]) ?? 0;
  }

  #go(cursor: number): void {
    const run = this.#reading?.run;
    if (!run) return;
    const { begin, end, sites } = run.contents;
    this.#cursor = Math.min(Math.max(cursor, begin), end);
    const site = this.#cursor < end ? (sites[this.#cursor] as number) : -1;
    this.#place = site < 0 ? undefined : { code: run.code, site, turn: run.trace.turnOf(this.#cursor) };
    // The picture follows the cursor.
    const [question, chosen] = [this.#question, this.#chosenSite()];
    if (question?.purpose === 'value' && chosen >= 0 && question.turn !== this.#turnOf(chosen))
      this.#ask({ ...question, turn: this.#turnOf(chosen) });
    this.#show();
    this.#listing?.reveal(site);
  }

  #runTo(wanted: number[]): void {
    const { sites, begin = 0, end = 0 } = this.#reading?.run?.contents ?? {};
    const after = (first: number): number =>
      sites?.findIndex((site, i) => i >= first && i < end && wanted.includes(site)) ?? -1;
    const next = [after(this.#cursor + 1), after(begin)].find((step) => step >= 0);
    if (next !== undefined) this.#go(next);
  }

  #refresh({ pixel = false, picture = false }): void {
    this.#stale.pixel ||= pixel;
    this.#stale.picture ||= picture;
    if (this.#busy || this.#open.signal.aborted || !this.host.session.lesson) return;
    this.#busy = true;
    this.host.errand('inspector', () => this.#readAndShow());
  }

  /** One reading at a time, so that a slow GPU skips positions and never queues them. */
  async #readAndShow(): Promise<void> {
    const { host } = this;
    this.#overtaken = false;
    try {
      await atThisMoment(host, host.snapshot(), host.picture.figure.shownPass(), (moment) =>
        this.#read(moment),
      );
    } catch (error) {
      this.#strip.say(host.words.tell(problemOf(error)).message);
      this.#stale = { pixel: false, picture: false };
    }
    const next = (): void => {
      this.#busy = false;
      if (this.#open.signal.aborted) this.#clear();
      else if (this.#overtaken || this.#stale.pixel || this.#stale.picture)
        this.#refresh({ pixel: this.#overtaken, picture: this.#overtaken });
    };
    if (host.session.lesson?.animated && !host.session.paused) setTimeout(next, PLAYING_PAUSE_MS);
    else next();
  }

  async #read(moment: Moment): Promise<void> {
    const seeks = this.#seeksAnswer;
    this.#seeksAnswer = false;
    if (this.#stale.picture) {
      this.#stale.picture = false;
      this.#carryQuestionOver(moment);
      this.#paint(this.#question && (await readFalseColor(moment, this.#question)));
    }
    const spot: Spot | undefined = seeks
      ? this.#falseColor?.field.worstNear(...this.#reticle.pixelIn(moment.size))
      : undefined;
    if (spot) this.#reticle.hold([spot.x, spot.y]);
    if (this.#stale.pixel) {
      this.#stale.pixel = false;
      await this.#readPixel(moment);
    }
    const run = this.#reading?.run;
    const fault = this.#falseColor?.question.purpose === 'fault' && run ? run.trace.firstFault() : -1;
    const isNews = seeks || this.#cursor === run?.contents.end;
    if (run && fault >= run.contents.begin && isNews) this.#go(fault);
    else this.#show();
  }

  /** After an edit, or in another step or pass, the sites are others. */
  #carryQuestionOver(moment: Moment): void {
    const [question, chosen] = [this.#question, this.#chosen];
    if (question?.purpose !== 'value' || !chosen) return;
    const { rewrites, pass } = moment;
    const isDrawn = pass.draws.some(({ program }) => program === question.program);
    if (isDrawn && chosen.rewrites === rewrites) return;
    const program = isDrawn ? question.program : programOf(moment, 0);
    const code = rewrites.instrumented(program, 'fragment', 'trace');
    const site = counterpart(code, chosen.site);
    this.#question = site < 0 ? undefined : { ...question, program, site };
    this.#chosen = site < 0 ? undefined : { site: code.sites[site] as Site, rewrites };
  }

  async #readPixel(moment: Moment): Promise<void> {
    const pixel = this.#reticle.pixelIn(moment.size);
    const fragment = await findFragment(moment, pixel);
    const corners = fragment && this.#corner >= 0 ? await findCorners(moment, pixel, fragment) : [];
    const [own, ...others] = await Promise.all(
      (fragment ? [fragment, ...corners] : []).map((each) => replay(moment, each, 'trace')),
    );
    const corner = Math.min(this.#corner, others.length - 1);
    const run = others[corner] ?? own;
    for (const other of others) if (other !== run) other.delete();

    const code = run?.code ?? moment.rewrites.instrumented(programOf(moment, 0), 'fragment', 'trace');
    const { words } = this.host;
    const listing =
      code === this.#listing?.code && words.version === this.#words
        ? this.#listing
        : await Listing.create(code, moment.script, words, {
            choose: corner < 0 ? (site) => this.#choose(site) : undefined,
            runTo: (sites) => this.#runTo(sites),
          });
    this.#words = words.version;
    this.#adopt({ moment, pixel, own, run, corner });
    this.#outline?.remove();
    this.#outline =
      corner < 0
        ? undefined
        : outlineOf(
            others.map(({ contents }) => contents.color),
            corner,
          );
    if (this.#outline) this.#reticle.sights.prepend(this.#outline);

    const place = this.#place;
    const site = !place
      ? -1
      : place.code === code
        ? place.site
        : counterpart(code, place.code.sites[place.site] as Site);
    this.#cursor = run?.trace.findTurn(site, place?.turn ?? 0) ?? 0;
    if (listing === this.#listing) return;
    this.#listing = listing;
    this.#holder.replaceChildren(listing.box);
    this.#show();
    listing.reveal(site);
  }

  #adopt(reading?: Reading): void {
    for (const run of new Set([this.#reading?.own, this.#reading?.run])) run?.delete();
    this.#reading = reading;
  }

  #paint(falseColor?: FalseColor): void {
    this.#falseColor?.field.delete();
    this.#falseColor?.picture.remove();
    this.#falseColor = falseColor;
    if (falseColor) this.host.frame.overlay.before(falseColor.picture);
  }

  #show(): void {
    if (!this.#reading) return;
    const { words } = this.host;
    const { moment, pixel, own, run, corner } = this.#reading;
    const [cursor, allDigits] = [this.#cursor, this.#allDigits];
    const stack: Call[] = run?.trace.stack(cursor) ?? [];
    const color = own?.contents.discarded ? undefined : own?.contents.color;
    const corners = own ? cornersOf(own.invocation) : 0;
    const asked = this.#question?.purpose;
    this.#header.show({ pixel, size: moment.size, color, asked, corners, corner, allDigits }, words);
    this.#timeline.show(run, cursor, stack, words);
    this.#listing?.show({ run, cursor, stack, chosen: this.#chosenSite(), allDigits });
    this.#reticle.tag.textContent = this.#showStrip(this.#reading);
    this.#reticle.mark.classList.toggle(
      'with-row',
      (this.#falseColor?.question.purpose ?? 'fault') !== 'fault',
    );
  }

  /** Returns the words for the reticle's tag. */
  #showStrip(reading: Reading): string {
    const { words } = this.host;
    const { pixel, own, run, moment } = reading;
    const shown = this.#falseColor;
    const question = shown?.question;
    if (shown && question?.purpose === 'fault') {
      this.#strip.say(...aboutFault(shown, pixel, own, moment, words));
    } else if (shown && question?.purpose === 'work') {
      this.#strip.showRow(
        shown,
        '',
        words.say('work-along-row', Math.round(shown.summary.mean)),
        pixel,
        words,
      );
      return own ? words.say('run-over', own.contents.steps.toLocaleString(words.language)) : '';
    } else if (shown && question?.purpose === 'value' && this.#chosen) {
      const { site } = this.#chosen;
      const title = question.turn ? words.say('at-turn', question.turn) : words.say('along-row', pixel[1]);
      this.#strip.showRow(shown, nameOf(site), title, pixel, words);
      const has = own?.code.sites[question.site] === site;
      const value = has ? own.valueAt(question.site, question.turn) : -1;
      const numbers =
        has && value >= 0 ? own.components(value).map((each) => written(site, each, this.#allDigits)) : ['—'];
      return `${nameOf(site)} = ${numbers.join(', ')}`;
    } else if (!run || !this.#strip.showTurns(run, this.#cursor, words, (step) => this.#go(step))) {
      this.#strip.say(...aboutRun(run, moment, words));
    }
    return '';
  }
}

export const open = (host: Host, box: HTMLElement): Tool => new Inspector(host, box);
