// Long random sequences of all that a page, a reader and a network can do to a figure. A few lines work out what it
// should then show, and a fresh element that is told just that has to agree with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chooser, SEED } from '../random.mjs';
import { assertColor, decodePng, useBrowser } from './harness.mjs';
import { spy } from './spies.mjs';

const rig = useBrowser();

const [ROUNDS, ACTIONS] = [12, 50];

/** Red is its slider, green says which text it is, and blue is the step. */
const shader = (green) => `//! step[one]
//! step[two]
uniform float red; //! slider[0, 0.2, 1]
void main() {
#ifdef STEP_TWO
  gl_FragColor = vec4(red, ${green.toFixed(1)}, 1.0, 1.0);
#else
  gl_FragColor = vec4(red, ${green.toFixed(1)}, 0.0, 1.0);
#endif
}
`;
const FILES = { '/quick.glsl': 0.1, '/slow.glsl': 0.2, '/flaky.glsl': 0.3 };

/** Returns the actions, as source text for the page, and the state that they should leave. */
function plan({ pick }) {
  const model = { src: '/quick.glsl', pageStep: 'one', pageTime: 0, step: 'one', time: 0, paused: false };
  const json = JSON.stringify;
  const write = (name, value) =>
    pick([true, false])
      ? `figure.${name} = ${json(value) ?? pick(['null', 'undefined'])}`
      : value === undefined
        ? `figure.setAttribute('${name}', ''), figure.removeAttribute('${name}')`
        : `figure.setAttribute('${name}', ${json(value)})`;
  const actions = {
    src() {
      model.src = pick(Object.keys(FILES).filter((each) => each !== model.src));
      Object.assign(model, { step: model.pageStep, time: model.pageTime, red: undefined, green: undefined });
      return `${pick(['', "figure.src = '/missing.glsl';"])} ${write('src', model.src)}`;
    },
    step() {
      const step = pick(['one', 'two', undefined]);
      model.step = model.pageStep = step ?? 'one';
      return write('step', step);
    },
    time() {
      const time = pick([1, 2.5, undefined]);
      model.time = model.pageTime = time ?? 0;
      return write('time', time);
    },
    paused() {
      model.paused = pick([true, false]);
      return pick([`figure.paused = ${model.paused}`, `figure.toggleAttribute('paused', ${model.paused})`]);
    },
    values() {
      model.pageRed = pick([0.4, 0.6, undefined]);
      return write('values', model.pageRed && `red=${model.pageRed}`);
    },
    set() {
      model.red = pick([0, 0.8, 1]);
      return `figure.set('red', ${model.red})`;
    },
    edit() {
      model.green = pick([0.5, 0.7, undefined]);
      const slip = pick(['', "figure.source = 'void main() { oops';"]);
      return `${slip} figure.source = ${json(model.green && shader(model.green))}`;
    },
    reset() {
      model.red = model.green = undefined;
      return 'figure.reset()';
    },
    look: () => pick(['figure.toBlob({ width: 4 })', 'figure.probe(0.5, 0.5)']).concat('.catch(() => {})'),
    page: () =>
      pick([
        'figure.editable = !figure.editable',
        "figure.lang = figure.lang === 'zh' ? 'en' : 'zh'",
        'figure.remove()',
        'document.body.prepend(figure)',
        'document.body.prepend(figure)',
      ]),
    wait: () => pick(['await figure.settled()', 'await spy.sleep(0)', 'await spy.sleep(20)']),
    // Once it is at rest: a loss in the middle of a new edit's first frame is blamed on that edit.
    loss: () => 'await figure.settled(); for (const gl of spy.live()) gl.loser.loseContext()',
  };
  const kinds = [...Object.keys(actions), 'wait', 'edit', 'set', 'page'];
  return { lines: Array.from({ length: ACTIONS }, () => actions[pick(kinds)]()), model };
}

function stateOf(figure) {
  const { step, time, paused, source, params, diagnostics, shadowRoot } = figure;
  const slider = shadowRoot.querySelector('[name=red]').value;
  return { step, time, paused, source, params, diagnostics, slider };
}

test('after any sequence a figure is what its last words say, and equals a fresh one', async (t) => {
  const random = chooser(SEED);
  let asked = 0;
  for (const [path, green] of Object.entries(FILES)) {
    rig.server.files.set(path, {
      body: shader(green),
      headers: { 'Cache-Control': 'no-store' },
      get delay() {
        if (path === '/flaky.glsl') this.status = asked++ % 3 ? 200 : 503;
        return path === '/slow.glsl' && sleep(60);
      },
    });
  }
  for (let round = 0; round < ROUNDS; round++) {
    const { lines, model } = plan(random);
    const what = `seed ${SEED}, round ${round}:\n${lines.join('\n').replace(/\/\/! step.*?red, ([\d.]+).*"/g, '$1"')}`;
    const page = await rig.open(t, '<fogbow-figure src="/quick.glsl" style="width: 160px"></fogbow-figure>', {
      init: spy,
      settle: round % 2 === 0,
    });
    const red = model.red ?? model.pageRed ?? 0.2;
    const green = model.green ?? FILES[model.src];
    const [used, fresh] = await page.evaluate(`(async () => {
      await customElements.whenDefined('fogbow-figure');
      const { figure } = window;
      ${lines.join(';\n')};
      document.body.prepend(figure);
      for (let tries = 0; tries < 3; tries++) {
        await figure.settled();
        dispatchEvent(new Event('online'));
      }
      const other = Object.assign(document.createElement('fogbow-figure'), {
        ...${JSON.stringify({ step: model.step, time: model.time, paused: model.paused, values: `red=${red}` })},
        lang: figure.lang,
        innerHTML: '<pre>' + ${JSON.stringify(shader(green))} + '</pre>',
      });
      await Promise.all([document.body.appendChild(other).settled(), figure.settled()]);
      return [figure, other].map(${stateOf});
    })()`);
    assert.deepEqual(used, fresh, what);
    const picture = decodePng(await page.locator('[part~=picture]').first().screenshot());
    assertColor(picture.at(9, 9), [255 * red, 255 * green, model.step === 'two' ? 255 : 0], 2, what);
    assert.deepEqual(
      page.errors.filter((error) => !/status of (404|503)/.test(error)),
      [],
      what,
    );
    await page.close();
  }
});
