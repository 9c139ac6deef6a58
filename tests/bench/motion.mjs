// Frames a second of every step of every lesson at 800 × 450: as it plays, is dragged, and follows its first slider.
// And of the example simulations.
import { readdirSync, readFileSync } from 'node:fs';
import { longest, SMALL_WINDOW } from './rig.mjs';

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
    // Until the resolution has settled.
    await watch.rate(1000, act);
    results.push([name, ...(await watch.rate(1000, act))]);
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

/** Runs in the page. Gives the frames a second of a replay, and the pictures a second as it plays. */
async function simulate(figure) {
  await figure.settled().then(watch.drawn);
  watch.longestTask = 0;
  const start = performance.now();
  figure.time = 0.5;
  await figure.settled().then(watch.drawn);
  const replayed = 30_000 / (performance.now() - start);
  figure.paused = false;
  await watch.rate(1000);
  return [replayed, ...(await watch.rate(1500)), watch.longestTask];
}

export async function benchSimulations(rig) {
  const rows = [];
  for (const name of ['life', 'pond']) {
    const source = readFileSync(new URL(`../../web/site/examples/${name}.glsl`, import.meta.url), 'utf8');
    for (const times of [1, 10]) {
      const enlarged = (side) => Math.round(side * Math.sqrt(times));
      rig.serve('/simulation.glsl', source.replace(/(?<= (width|height)=)\d+/g, enlarged));
      const body = '<fogbow-figure src="/simulation.glsl" paused style="width: 800px"></fogbow-figure>';
      const [replayed, pictures, width, task] = await rig.withPage(body, SMALL_WINDOW, (page) =>
        page.locator('fogbow-figure').evaluate(simulate),
      );
      rows.push({
        '': `${name}, ${times} × the cells`,
        'frames/s in a replay': replayed,
        'pictures/s': pictures,
        'pixels wide': width,
        'longest task, ms': longest(task),
      });
    }
  }
  return rows;
}
