// Frames a second of every step of every lesson at 800 × 450: as it plays, is dragged, and follows its first slider.
import { readdirSync } from 'node:fs';
import { SMALL_WINDOW } from './rig.mjs';

const LESSONS = readdirSync(new URL('../../shaders/lessons', import.meta.url)).map((file) =>
  file.replace('.glsl', ''),
);

/** Runs in the page. Gives [motion, frames a second, width in pixels] for each motion that the step has. */
async function move(figure, step) {
  const { shadowRoot } = figure;
  figure.step = step;
  figure.reset();
  await figure.settled();

  let frame = 0;
  const swing = (there, back) => (Math.floor(frame++ / 8 + 0.5) % 2 ? back : there);
  const drag = () => {
    const key = swing('ArrowRight', 'ArrowLeft');
    shadowRoot.querySelector('.canvas').dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  };
  const input = shadowRoot.querySelector('[type=range]');
  const slide = () => {
    input.focus({ preventScroll: true });
    const notch = Math.max(Number(input.step) || 0, (input.max - input.min) / 40);
    const wanted = input.valueAsNumber + notch * swing(1, -1);
    input.value = wanted < input.min || wanted > input.max ? 2 * input.valueAsNumber - wanted : wanted;
    input.dispatchEvent(new Event('input'));
  };
  const motions = { plays() {}, dragged: drag, ...(input && { [`slider ${input.name}`]: slide }) };

  const results = [];
  for (const [name, act] of Object.entries(motions)) {
    const state = () => JSON.stringify(name === 'plays' ? figure.time : figure.params);
    const before = state();
    act();
    for (let wait = 0; wait < 4 && state() === before; wait++) await figure.settled().then(watch.frame);
    if (state() === before) continue;
    await watch.rate(400, act);
    results.push([name, ...(await watch.rate(800, act))]);
    await figure.settled();
  }
  return results;
}

/** The slowest motion of each lesson. `motion:sky` gives every one of that lesson, and `motion:sky/glory` of that step. */
export async function benchMotion(rig, only) {
  const [lesson, step] = only?.split('/') ?? [];
  const rows = [];
  for (const name of lesson ? [lesson] : LESSONS) {
    const body = `<fogbow-figure lesson="${name}" style="width: 800px"></fogbow-figure>`;
    const found = await rig.withPage(body, SMALL_WINDOW, async (page) => {
      const figure = page.locator('fogbow-figure');
      const steps = await figure.evaluate((each) => each.settled().then(() => each.steps));
      const all = [];
      for (const each of step ? [step] : steps.map(({ name }) => name)) {
        for (const [motion, rate, width] of await figure.evaluate(move, each))
          all.push({ '': `${name}, ${each}: ${motion}`, 'frames/s': rate, 'pixels wide': width });
      }
      return all;
    });
    rows.push(...(lesson ? found : found.sort((a, b) => a['frames/s'] - b['frames/s']).slice(0, 1)));
  }
  return rows;
}
