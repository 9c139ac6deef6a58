// Fetches all that draws a figure in one round trip, and its fittings just behind, or says why it could not.
import { lessons } from 'fogbow:lessons';
// A classic script knows where it came from only while it first runs.
import 'fogbow:location';
import { catalogues } from 'fogbow:words';
import engineBytes from '#wasm/engine?bytes';
import { button, h } from '../base/dom.ts';
import { once, type Retrier } from '../base/load.ts';
import { problemOf } from '../base/problem.ts';
import { openContext } from '../engine/webgl.ts';
import type { View } from '../view/view.ts';
import { fill } from '../words/fill.ts';
import { languageOf } from './attributes.ts';
import { loadCompiler, loadReader } from './compiler.ts';
import type { Frame } from './frame.ts';
import type { Diagnostic } from './types.ts';

let firstContext: Promise<WebGL2RenderingContext | null> | undefined;

/** Opening one and sizing its canvas take as long as a download, so they are done while those are under way. */
async function openFor(box: HTMLElement): Promise<WebGL2RenderingContext | null> {
  await new Promise((resolve) => setTimeout(resolve));
  const { width, height } = box.getBoundingClientRect();
  return openContext([width, height].map((side) => Math.round(side * devicePixelRatio)));
}

const importView = once(() => import('../view/view.ts'));

const loadEngine = once(async () => {
  const [view, bytes, gl] = await Promise.all([importView(), engineBytes(), firstContext]);
  await view.prepare(bytes, gl);
  return view.View;
});

/** Asked for as the view arrives, so that they take nothing from the picture's share of a slow connection. */
export const loadFittings = async (element: HTMLElement): Promise<unknown> =>
  (await importView()).loadFittings(element);

/** Resolves when the figure can start, and says whether that is before its `fittings` have come. */
export async function loadView(
  element: HTMLElement,
  { canvas }: Frame,
  fittings: Promise<unknown>,
): Promise<[typeof View, isBare: boolean]> {
  firstContext ??= openFor(canvas);
  // Asked for now, so that they travel beside the rest. The view asks again, and reports a failure.
  const lesson = element.getAttribute('lesson');
  const isCompiled = element.hasAttribute('compiled');
  const readers = () =>
    Promise.all([element.matches('[compiled]:not([src])') || loadReader(), isCompiled || loadCompiler()]);
  (lesson === null ? readers() : lessons.get(lesson)?.load())?.catch(() => {});
  const isBare = importView().then(({ readAhead, canStartBare }) => {
    readAhead(element);
    return canStartBare(element) || fittings.then(() => false);
  });
  return Promise.all([loadEngine(), isBare]);
}

/** `before` is what the last failure returned, so that an error is announced once. */
export function showFailure(
  element: HTMLElement,
  { message: box }: Frame,
  error: unknown,
  retrier: Retrier,
  before: Diagnostic[],
): Diagnostic[] {
  const { phrase, values, remedy } = problemOf(error);
  const say = (key: string): string => fill(catalogues[languageOf(element)]?.loader[key] ?? key, values);
  const detail: Diagnostic = { severity: 'error', line: 0, message: say(phrase) };
  box.replaceChildren(h('div', {}, detail.message));
  if (remedy)
    box.append(
      button({}, retrier.act, say('try-again')),
      button({}, () => location.reload(), say('reload-page')),
    );
  if (remedy && element.isConnected) retrier.failed();
  // With no picture to show, the code is the next best thing.
  if (!box.parentElement?.querySelector('img, slot, canvas')) box.before(h('slot'));
  if (detail.message !== before[0]?.message)
    element.dispatchEvent(new CustomEvent('fogbow-error', { detail, bubbles: true, composed: true }));
  return [detail];
}
