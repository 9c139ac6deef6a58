// Draws the figures that have not started when the page is printed. A browser prints as soon as its listeners and their
// promises are done, so nothing may then wait for a task.
import { compile } from '../element/compiler.ts';
import { figures } from '../element/figures.ts';
import { setImpatient } from '../engine/contexts.ts';
import { readAhead } from './finder.ts';
import { type Resident, residents } from './page.ts';

/** How long after the first figure has started the others' shaders are fetched and compiled. */
const AHEAD_DELAY_MS = 3000;

const residentOf = (element: Element): Resident | undefined =>
  [...residents].find((resident) => resident.element === element);

async function prepareAll(): Promise<void> {
  for (const element of [...figures.keys()]) {
    const source = residentOf(element) ? undefined : await readAhead(element);
    if (!source) continue;
    source.script ??= await compile(source.text, source.files).catch(() => undefined);
    // It will print its poster, which a browser waits only a moment for.
    const poster = element.shadowRoot?.querySelector('img');
    if (!poster || !source.script?.parse(element.getAttribute('step') ?? '').lesson?.assets.length) continue;
    poster.loading = 'eager';
    await poster.decode().catch(() => {});
  }
}

export function watchPrinting(): void {
  setTimeout(prepareAll, AHEAD_DELAY_MS);
  addEventListener('beforeprint', () => {
    setImpatient(true);
    setTimeout(setImpatient, 0, false);
    for (const [element, start] of figures) start().then(() => residentOf(element)?.settled());
  });
}
