// A parameter's live value in the prose, which the reader can drag or type. Its own text stands in until the figure runs.
import type { FogbowFigure } from '../element/element.ts';
import type { Param } from '../element/types.ts';
import { valueText } from './text.ts';

/** Dragging this far crosses the whole range. */
const RANGE_PX = 300;
/** A press that moves less is a click, which starts typing. */
const SLIP_PX = 4;

type Field = HTMLInputElement | HTMLSelectElement;

/** By equal ratios if the range spans powers of ten. */
function dragged({ value, min = 0, max = 1 }: Param, pixels: number): number {
  const share = pixels / RANGE_PX;
  if (min > 0 && max >= 50 * min) return Number((Number(value) * (max / min) ** share).toPrecision(3));
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(max - min || 1)), 0), 20);
  return Number((Number(value) + share * (max - min)).toFixed(decimals));
}

function numberField(current: () => Param | undefined, set: (value: number) => void): Field {
  const field = Object.assign(document.createElement('input'), { type: 'number', step: 'any' });
  let press: { x: number; param: Param; moved?: boolean } | undefined;
  field.onpointerdown = (event) => {
    const param = current();
    if (!param || event.button || field.matches(':focus')) return;
    event.preventDefault();
    press = { x: event.x, param };
    field.setPointerCapture(event.pointerId);
  };
  field.onpointermove = ({ x }) => {
    if (!press || (!press.moved && Math.abs(x - press.x) < SLIP_PX)) return;
    press.moved = true;
    set(dragged(press.param, x - press.x));
  };
  field.onpointerup = () => {
    if (press && !press.moved) {
      field.focus();
      field.select();
    }
  };
  field.onlostpointercapture = () => {
    press = undefined;
  };
  field.onkeydown = (event) => {
    const [sign, param] = [{ ArrowUp: 1, ArrowDown: -1 }[event.key], current()];
    if (!sign || !param) return;
    event.preventDefault();
    // A whole number may need more than the smallest nudge.
    for (let pixels = 3; pixels <= RANGE_PX && current()?.value === param.value; pixels *= 2)
      set(dragged(param, sign * pixels));
  };
  return field;
}

function plainField({ kind, options }: Param): Field {
  if (!options)
    return Object.assign(document.createElement('input'), { type: kind === 'color' ? kind : 'checkbox' });
  const field = document.createElement('select');
  field.append(...options.map((name) => new Option(name)));
  return field;
}

const shown = new WeakMap<Element, () => void>();
/** A value on the screen starts its figure, wherever that is. */
const sightings = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) shown.get(target)?.();
});

export function makeValue(element: HTMLElement, find: () => FogbowFigure | undefined): void {
  const slot = element.shadowRoot?.querySelector('slot') as HTMLSlotElement;
  let figure: FogbowFigure | undefined;
  let field: Field | undefined;
  let [form, text] = ['', ''];
  const current = (): Param | undefined =>
    figure?.params.find(({ name }) => name === element.getAttribute('name'));
  const fit = (): void => field?.style.setProperty('--digits', String(Math.max(field.value.length, 1)));
  const set = (value: string | number | boolean): void => {
    const param = current();
    if (param && value !== '') figure?.set(param.name, value);
    text = '';
    update();
  };

  function update(): void {
    if (!element.isConnected) {
      figure?.removeEventListener('fogbow-update', update);
      return;
    }
    const param = current();
    const wanted = JSON.stringify([param?.kind, param?.options]);
    if (wanted !== form) {
      field?.remove();
      field = param && (param.kind === 'number' ? numberField(current, set) : plainField(param));
      [form, text, slot.hidden] = [wanted, '', Boolean(field)];
      const accept = (): void =>
        set(Reflect.get(field as Field, param?.kind === 'toggle' ? 'checked' : 'value'));
      if (field)
        slot.after(
          Object.assign(field, { onchange: accept, oninput: param?.kind === 'number' ? fit : accept }),
        );
    }
    if (!param || !field) return;
    if (field.getAttribute('aria-label') !== param.label) field.setAttribute('aria-label', param.label);
    if (text === valueText(param.value)) return;
    text = valueText(param.value);
    Object.assign(field, param.kind === 'toggle' ? { checked: param.value } : { value: text });
    fit();
    // For copying, and for whatever else reads the page's text.
    if (element.childNodes.length === 1 && element.firstChild instanceof Text) element.firstChild.data = text;
    else element.textContent = text;
  }

  const follow = (): void => {
    figure?.removeEventListener('fogbow-update', update);
    figure = find();
    figure?.addEventListener('fogbow-update', update);
    update();
  };
  shown.set(element, () => {
    follow();
    if (!figure?.params.length) figure?.settled();
  });
  sightings.observe(element);
  follow();
}
