// Everything around the picture. Parts are rebuilt only when what they show is another thing, never for a new value,
// so that a drag or the focus is not broken.
import type { Language, Lesson } from '../engine/records.ts';
import { Aids } from './aids.ts';
import { type Control, createControl } from './controls.ts';
import { button, h } from './dom.ts';
import { FEATURES, type Feature } from './features.ts';
import { followGestures } from './gestures.ts';
import { showProblems } from './message.ts';
import { listed, namesOf } from './names.ts';
import { createToolbar } from './toolbar.ts';
import type { View } from './view.ts';

export class Panel {
  readonly aids: Aids;
  #controls: (Control | undefined)[] = [];
  #updateToolbar: ReturnType<typeof createToolbar>;
  #open = new Map<Feature, () => void>();
  /** What each part was last built from. */
  #built: Record<string, unknown[]> = {};
  #announced: string[] = [];

  constructor(readonly view: View) {
    this.aids = new Aids(view);
    this.#updateToolbar = createToolbar(view);
    followGestures(view);
  }

  toggle(feature: Feature, open = !this.#open.has(feature)): void {
    if (open === this.#open.has(feature)) return;
    const { view } = this;
    this.#open.get(feature)?.();
    this.#open.delete(feature);
    if (open) {
      const box = h('div', { part: feature });
      let undo: (() => void) | undefined;
      this.#open.set(feature, () => {
        undo?.();
        box.remove();
      });
      view.frame.drawer.append(box);
      view.report('files', []);
      view.track(
        FEATURES[feature]().then((module) => {
          if (box.parentNode) undo = module.open(view, box);
        }),
      );
    }
    view.changed();
  }

  update(): void {
    const { view } = this;
    const { element, frame, language, lesson, sources, state, diagnostics } = view;
    const [controls, steps, step, alt] = ['controls', 'steps', 'step', 'alt'].map((name) =>
      element.getAttribute(name),
    );
    if (lesson && this.#differs('lesson', lesson, language, controls, steps, step, alt)) {
      frame.picture.parentElement?.setAttribute('lang', language);
      this.#showSteps(
        lesson,
        language,
        listed(steps ?? null) ?? (step === null ? undefined : []),
        alt ?? undefined,
      );
      this.#showControls(lesson, language, listed(controls ?? null));
      this.aids.build(lesson, language, (name) => frame.root.getElementById(`parameter-${name}`) !== null);
    }
    state.values.forEach((value, i) => {
      this.#controls[i]?.show(value);
    });
    this.aids.show(state);
    this.#updateToolbar(language, (feature) => this.#open.has(feature));

    if (!this.#differs('problems', JSON.stringify(diagnostics), sources.waiting, language)) return;
    showProblems(frame.message, diagnostics, language, sources.waiting ? () => sources.run() : undefined);
    // A script that sets two attributes may pass through a mistake on the way.
    queueMicrotask(() => this.#announceErrors());
  }

  #announceErrors(): void {
    const before = this.#announced;
    const errors = this.view.diagnostics.filter(({ severity }) => severity === 'error');
    this.#announced = errors.map((error) => JSON.stringify(error));
    for (const error of errors)
      if (!before.includes(JSON.stringify(error))) this.view.announce('fogbow-error', error);
  }

  #differs(part: string, ...inputs: unknown[]): boolean {
    const before = this.#built[part];
    this.#built[part] = inputs;
    return inputs.some((input, i) => input !== before?.[i]);
  }

  #showSteps(lesson: Lesson, language: Language, offered?: string[], alt?: string): void {
    const { view } = this;
    const { steps: row, caption, canvas } = view.frame;
    const steps =
      offered?.flatMap((name) => view.stepList.filter((step) => step.name === name)) ?? view.stepList;
    if (this.#differs('steps', JSON.stringify(steps), language)) {
      row.replaceChildren(
        ...steps.map(({ name, title }) => button({ value: name }, () => view.goTo(name), title[language])),
      );
      row.hidden = !steps.length;
      row.role = 'group';
      row.ariaLabel = language === 'zh' ? '步骤' : 'Steps';
    }
    for (const tab of row.querySelectorAll('button')) {
      tab.ariaCurrent = tab.value === lesson.step ? 'step' : null;
      if (tab.ariaCurrent) row.scrollLeft = tab.offsetLeft + (tab.offsetWidth - row.offsetWidth) / 2;
    }
    const words = view.stepList.find(({ name }) => name === lesson.step)?.caption[language] ?? '';
    caption.textContent = words;
    caption.hidden = !view.stepList.some((step) => step.caption.en);
    canvas.role = 'img';
    canvas.ariaLabel =
      alt ||
      words ||
      lesson.title[language] ||
      (language === 'zh' ? '着色器绘制的图' : 'A picture drawn by a shader');
    if (lesson.aids.some(({ kind }) => kind === 'drag')) canvas.tabIndex = 0;
    else canvas.removeAttribute('tabindex');
  }

  /** The page's list of controls is exact. The step's own leaves the secondary ones under "More". */
  #showControls(lesson: Lesson, language: Language, asked?: string[]): void {
    const { view } = this;
    const { parameters } = lesson;
    const chosen = asked ?? listed(lesson.controls || null);
    if (!this.#differs('controls', JSON.stringify([parameters, chosen, asked]), language)) return;
    this.#controls = [];
    const boxes = (names: string[]): HTMLElement[] =>
      names.flatMap((wanted) =>
        parameters.flatMap((parameter, i) => {
          // A vector's name stands for its components.
          if (this.#controls[i] || !`${parameter.name}.`.startsWith(`${wanted}.`)) return [];
          const control = createControl(parameter, language, (value) => view.set(parameter.name, value));
          this.#controls[i] = control;
          return control.box;
        }),
      );
    const named = (secondary: boolean): string[] =>
      namesOf(parameters.filter((each) => Boolean(each.secondary) === secondary));
    view.frame.controls.replaceChildren(...boxes(chosen ?? named(false)));
    view.frame.more.replaceChildren(...boxes(asked ? [] : named(true)));
  }
}
