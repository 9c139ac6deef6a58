// Real React and Vue apps mount, update and drop props, and the figure is then as if it had been written that way.
import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { settleAll, useBrowser } from './harness.mjs';
import { solid } from './shaders.mjs';

const rig = useBrowser();

// Each gives the page `render(props)`.
const APPS = {
  React: `import { createElement as h, StrictMode } from 'react';
    import { flushSync } from 'react-dom';
    import { createRoot } from 'react-dom/client';
    const root = createRoot(document.querySelector('main'));
    window.render = (props) => flushSync(() => root.render(h(StrictMode, {}, h('h1'), h('fogbow-figure', props))));`,
  Vue: `import { createApp, h, nextTick, shallowRef } from 'vue';
    const current = shallowRef();
    createApp(() => [h('h1'), current.value && h('fogbow-figure', current.value)]).mount('main');
    window.render = (props) => nextTick(void (current.value = props));`,
};

const stepped = (green) => `//! step[one]\n//! step[two]\n${solid(green)}`;
const START = { step: 'one', time: 0, paused: false, red: 1, editor: false, tabs: 2, source: stepped('0.0') };

// The props of each render, and how the figure then differs from START.
const RENDERS = [
  [{ src: '/a.glsl', time: 2, editable: false, paused: false }, { time: 2 }],
  [{ src: '/a.glsl' }, {}],
  [
    { src: '/a.glsl', step: 'two', paused: true, time: 3, values: 'red=0.5', editable: true },
    { step: 'two', paused: true, time: 3, red: 0.5, editor: true },
  ],
  [
    { src: '/b.glsl', step: 'two', paused: '', time: 3, steps: 'two' },
    { step: 'two', paused: true, time: 3, tabs: 1, source: stepped('1.0') },
  ],
  [{ src: '/b.glsl', source: stepped('0.5') }, { source: stepped('0.5') }],
  [
    { src: '/b.glsl', source: null, step: undefined, time: null, files: undefined },
    { source: stepped('1.0') },
  ],
  [{ src: '/a.glsl' }, {}],
];

before(async () => {
  for (const [name, code] of Object.entries(APPS)) {
    const input = fileURLToPath(new URL(`${name}.js`, import.meta.url));
    const { output } = await build({
      input,
      write: false,
      logLevel: 'silent',
      plugins: [
        { name, resolveId: (id) => (id === input ? id : null), load: (id) => (id === input ? code : null) },
      ],
    });
    APPS[name] = output[0].code;
  }
});

for (const name of Object.keys(APPS)) {
  for (const late of [false, true]) {
    test(`${name}, with the element defined ${late ? 'after' : 'before'} the first render`, async (t) => {
      const { files } = rig.server;
      files.set('/app.js', { body: APPS[name], type: 'text/javascript' });
      files.set('/a.glsl', { body: stepped('0.0') }).set('/b.glsl', { body: stepped('1.0') });
      const head = '<script type="module" src="/app.js"></script>';
      const page = await rig.open(t, '<main></main>', { head, settle: false });
      const define = () => page.addScriptTag({ type: 'module', url: '/dist/fogbow.js' });
      if (!late) await define();
      for (const [i, [props, differences]] of RENDERS.entries()) {
        await page.evaluate((props) => render(props), props);
        if (late && i === 0) await define();
        await settleAll(page);
        const state = await page.evaluate(() => {
          const { step, time, paused, source, shadowRoot, diagnostics } = figure;
          const count = (selector) => shadowRoot.querySelectorAll(selector).length;
          const errors = diagnostics.filter(({ severity }) => severity === 'error');
          const parts = { editor: count('[part~=editor]') > 0, tabs: count('[part~=steps] button') };
          return { step, time, paused, source, red: figure.get('red'), errors, ...parts };
        });
        assert.deepEqual(state, { ...START, ...differences, errors: [] }, `render ${i}`);
      }
      assert.equal(await page.locator('h1').count(), 1);
      assert.deepEqual(page.errors, []);
    });
  }
}
