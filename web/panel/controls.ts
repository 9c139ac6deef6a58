// A parameter's control: native inputs with a label, a unit and a value that can be typed.
import { brief, h } from '../base/dom.ts';
import type { Value } from '../element/types.ts';
import type { Parameter } from '../engine/records.ts';
import type { Words } from '../words/words.ts';

export interface Control {
  box: HTMLElement;
  show(value: Value): void;
}

type Setter = (value: Value) => void;

// A finger that has gone this far sideways is moving the slider, and not scrolling the page.
const SLIDE_PIXELS = 6;

/** Browsers move a slider to wherever a finger lands. That counts only once the finger slides sideways, or lifts. */
function followSlider(range: HTMLInputElement, read: () => number, set: Setter, putBack: () => void): void {
  let touch: { x: number; y: number; value?: number; scrolls?: boolean } | undefined;
  const accept = (): void => {
    const value = touch?.value;
    touch = undefined;
    if (value !== undefined) set(value);
  };
  range.onpointerdown = ({ pointerType, x, y }) => {
    touch = pointerType === 'touch' ? { x, y } : undefined;
  };
  range.onpointermove = ({ x, y }) => {
    if (touch && Math.abs(x - touch.x) > Math.max(SLIDE_PIXELS, Math.abs(y - touch.y))) accept();
  };
  range.onpointerup = accept;
  range.onpointercancel = () => {
    if (touch) touch.scrolls = true;
  };
  // The last of the touch's own input may come just after it.
  range.addEventListener('touchend', () => touch?.scrolls && setTimeout(() => (touch = undefined)), {
    passive: true,
  });
  range.oninput = () => {
    if (!touch) return set(read());
    if (!touch.scrolls) touch.value = read();
    putBack();
  };
}

function numberControl(
  parameter: Parameter,
  label: string,
  id: string,
  set: Setter,
): [HTMLElement[], Setter] {
  const { name, min = 0, max = 1, notch, logarithmic, unit = '' } = parameter;
  const scale = logarithmic ? Math.log10 : Number;
  const [low, high] = [scale(min), scale(max)];
  // A round step that gives from 100 to 1,000 notches.
  const step = logarithmic
    ? (high - low) / 200
    : notch || Number(`1e${Math.floor(Math.log10(high - low || 1)) - 2}`);
  const range = h('input', {
    id,
    name,
    type: 'range',
    min: low,
    max: logarithmic ? high + step * 1e-6 : high,
    step,
  });
  const typed = h('input', { type: 'number', step: 'any', 'aria-label': label });
  let current = min;
  const show = (value: Value): void => {
    current = Number(value);
    if (!logarithmic || fromRange() !== current) range.valueAsNumber = scale(current);
    range.setAttribute('aria-valuetext', `${brief(current)} ${unit}`.trim());
    range.style.setProperty('--filled', `${(100 * (scale(current) - low)) / (high - low || 1)}%`);
    typed.value = brief(current, 4);
    typed.style.setProperty('--digits', String(Math.max(typed.value.length, 3)));
  };
  const fromRange = (): number =>
    logarithmic ? Number(brief(10 ** range.valueAsNumber)) : range.valueAsNumber;
  followSlider(range, fromRange, set, () => show(current));
  typed.oninput = () => typed.style.setProperty('--digits', String(Math.max(typed.value.length + 1, 3)));
  typed.onchange = () => {
    if (Number.isFinite(typed.valueAsNumber)) set(typed.valueAsNumber);
    show(current);
  };
  return [[typed, h('span', {}, unit), range], show];
}

/** A name such as `material.ambient` wraps between its parts. */
const breakable = (label: string): (Node | string)[] =>
  label.split(/(?<=[._])(?=[a-z])/i).flatMap((part, i) => (i ? [h('wbr'), part] : part));

function plainControl(parameter: Parameter, words: Words, id: string, set: Setter): [HTMLElement[], Setter] {
  const { name, kind, options, optionLabels } = parameter;
  const labels = words.pick(optionLabels).split('|');
  const input = options
    ? h('select', { id, name }, ...options.map((value, i) => h('option', { value }, labels[i] || value)))
    : h('input', { id, name, type: kind === 'color' ? kind : 'checkbox' });
  const property = kind === 'toggle' ? 'checked' : 'value';
  input.oninput = input.onchange = () => set(Reflect.get(input, property));
  return [[input], (value) => Reflect.set(input, property, value)];
}

export function createControl(parameter: Parameter, words: Words, set: Setter): Control {
  const id = `parameter-${parameter.name}`;
  const label = words.pick(parameter.label);
  const [inputs, show] =
    parameter.kind === 'number'
      ? numberControl(parameter, label, id, set)
      : plainControl(parameter, words, id, set);
  let shown: Value | undefined;
  return {
    box: h(
      'div',
      { class: 'control' },
      h('label', { for: id, title: label }, ...breakable(label)),
      ...inputs,
    ),
    show(value) {
      if (value !== shown) show(value);
      shown = value;
    },
  };
}
