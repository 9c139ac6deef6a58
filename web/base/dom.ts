// Makes elements. Strings always become text, never markup.

type Attributes = Record<string, string | number | boolean | undefined>;
type Child = Node | string;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(attributes: Attributes, onclick: () => void, ...children: Child[]): HTMLButtonElement {
  return Object.assign(h('button', { type: 'button', ...attributes }, ...children), { onclick });
}

/** Sets an attribute, or with nothing removes it. */
export function setAttribute(element: Element, name: string, value?: string | boolean | null): void {
  if (value === undefined || value === null) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** Where an event is in `box`, from 0 to 1 from the bottom left. */
export function positionIn(box: Element, { clientX, clientY }: MouseEvent): [u: number, v: number] {
  const { left, bottom, width, height } = box.getBoundingClientRect();
  return [(clientX - left) / width, (bottom - clientY) / height];
}

/** A number without the noise of binary fractions. */
export function brief(number: number, digits = 3): string {
  return String(Math.abs(number) >= 10 ** digits ? Math.round(number) : Number(number.toPrecision(digits)));
}
