// Everything around the picture. Parts are rebuilt only when what they show is another thing, never for a new value,
// so that a drag or the focus is not broken.
import { button, setAttribute } from '../base/dom.ts';
import { adoptStyle } from '../base/styles.ts';
import type { Lesson } from '../engine/records.ts';
import { listed, namesOf } from '../session/names.ts';
import { Aids } from './aids.ts';
import { type Control, createControl } from './controls.ts';
import { Drawer } from './drawer.ts';
import { keepFocusInView, takeOverFocus } from './focus.ts';
import { followGestures } from './gestures.ts';
import type { Host } from './host.ts';
import { errorsOf, showErrors, showNotice } from './message.ts';
import css from './panel.css?text';
import { createToolbar } from './toolbar.ts';

export class Panel {
  readonly drawer: Drawer;
  #aids: Aids;
  #controls: (Control | undefined)[] = [];
  #updateToolbar: () => void;
  /** What each part was last built from. */
  #built: Record<string, unknown[]> = {};

  /** `changed` is called when a tool opens or closes. */
  constructor(
    readonly host: Host,
    changed: () => void,
  ) {
    const { frame, element } = host;
    adoptStyle(frame.root, css);
    frame.picture.querySelector('slot')?.remove();
    // In a column of vertical text, nothing gives the figure a width.
    frame.whole.classList.toggle('upright', getComputedStyle(element).writingMode.startsWith('vertical'));
    this.drawer = new Drawer(host, changed);
    this.#aids = new Aids(host);
    this.#updateToolbar = createToolbar(host, this.drawer);
    followGestures(host);
    keepFocusInView(frame);
  }

  update(): void {
    const { host } = this;
    const { element, frame, words, session } = host;
    const { lesson, values, keeper, loading, waiting } = session;
    const [controls, steps, step, alt] = ['controls', 'steps', 'step', 'alt'].map((name) =>
      element.getAttribute(name),
    );
    // Until there is a lesson, the frame keeps the room that it reserved.
    if (
      (lesson || this.#built.lesson) &&
      this.#differs('lesson', lesson, words.version, controls, steps, step, alt)
    ) {
      this.#showSteps(lesson, listed(steps ?? null) ?? (step === null ? undefined : []));
      this.#showCaption(lesson, alt);
      this.#showControls(lesson, listed(controls ?? null));
      this.#aids.build(lesson, (name) => frame.root.getElementById(`parameter-${name}`) !== null);
    }
    setAttribute(frame.whole, 'lang', words.language);
    values.state.values.forEach((value, i) => {
      this.#controls[i]?.show(value);
    });
    this.#aids.show(values.state);
    this.#updateToolbar();

    const errors = errorsOf(host);
    if (this.#differs('errors', JSON.stringify(errors), waiting && !loading, Boolean(lesson), words.version))
      showErrors(host, errors, (line) => this.drawer.reveal('editor', line));
    if (this.#differs('notice', keeper?.offer, keeper?.failed, words.version)) showNotice(host);
    if (lesson || errors.length || waiting) takeOverFocus(frame);
    this.drawer.update(false);
  }

  /** `changed` is false if only the clock moved. */
  drawn(changed: boolean): void {
    if (changed || this.host.session.lesson?.readsTime) this.#aids.read();
    this.drawer.update(true);
  }

  #differs(part: string, ...inputs: unknown[]): boolean {
    const before = this.#built[part];
    this.#built[part] = inputs;
    return !before || inputs.some((input, i) => input !== before[i]);
  }

  #showSteps(lesson?: Lesson, offered?: string[]): void {
    const { host } = this;
    const { session, words } = host;
    const row = host.frame.steps;
    const steps =
      offered?.flatMap((name) => session.steps.filter((step) => step.name === name)) ?? session.steps;
    const goTo = (name: string): void =>
      host.command((each) => {
        const { defaults } = each.values;
        each.goTo(name);
        each.values.dropRedefaulted(defaults);
        each.save();
      });
    if (this.#differs('steps', JSON.stringify(steps), words.version)) {
      row.replaceChildren(
        ...steps.map(({ name, title }) => button({ value: name }, () => goTo(name), words.pick(title))),
      );
      row.hidden = !steps.length;
      row.setAttribute('role', 'group');
      row.setAttribute('aria-label', words.say('steps'));
    }
    for (const tab of row.querySelectorAll('button')) {
      const isCurrent = tab.value === lesson?.step;
      setAttribute(tab, 'aria-current', isCurrent ? 'step' : null);
      if (isCurrent) row.scrollLeft = tab.offsetLeft + (tab.offsetWidth - row.offsetWidth) / 2;
    }
  }

  #showCaption(lesson?: Lesson, alt?: string | null): void {
    const { session, words, frame } = this.host;
    const { caption, canvas } = frame;
    const sentence = words.pick(session.steps.find(({ name }) => name === lesson?.step)?.caption);
    caption.textContent = sentence;
    caption.hidden = !session.steps.some((step) => step.caption.en);
    canvas.setAttribute('role', 'img');
    canvas.setAttribute('aria-label', alt || sentence || words.pick(lesson?.title) || words.say('a-picture'));
    setAttribute(canvas, 'tabindex', lesson?.aids.some(({ kind }) => kind === 'drag') ? '0' : null);
  }

  /** The page's list of controls is exact. The step's own leaves the secondary ones under "More". */
  #showControls(lesson?: Lesson, asked?: string[]): void {
    const { host } = this;
    const parameters = lesson?.parameters ?? [];
    const chosen = asked ?? listed(lesson?.controls || null);
    if (!this.#differs('controls', JSON.stringify([parameters, chosen, asked]), host.words.language)) return;
    this.#controls = [];
    const boxes = (names: string[]): HTMLElement[] =>
      names.flatMap((wanted) =>
        parameters.flatMap((parameter, i) => {
          // A vector's name stands for its components.
          if (this.#controls[i] || !`${parameter.name}.`.startsWith(`${wanted}.`)) return [];
          const control = createControl(parameter, host.words, (value) =>
            host.change((figure) => figure.set(parameter.name, String(value))),
          );
          this.#controls[i] = control;
          return control.box;
        }),
      );
    const named = (secondary: boolean): string[] =>
      namesOf(parameters.filter((each) => Boolean(each.secondary) === secondary));
    host.frame.controls.replaceChildren(...boxes(chosen ?? named(false)));
    host.frame.more.replaceChildren(...boxes(asked ? [] : named(true)));
  }
}
