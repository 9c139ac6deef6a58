// Reads a chapter as a reader would: goes to a figure, follows the text's links in order, types its exercises, and
// looks at that figure's labels, plot and pixels. Everything is taken from the Markdown, so the tests follow the text.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { exported, useBrowser } from './harness.mjs';

const readSite = (path) => readFileSync(new URL(`../../web/site/${path}`, import.meta.url), 'utf8');

export const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
export const luminance = ([r, g, b]) => 0.2126 * r + 0.7152 * g + 0.0722 * b;
export const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / numbers.length;
export const range = (count, value) => Array.from({ length: count }, (_, i) => value(i));
export const greatest = (items, score) =>
  items.reduce((best, item) => (score(item) > score(best) ? item : best));

export const near = (actual, expected, tolerance, what = 'value') =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: got ${actual}, expected ${expected}`);

/** Asserts that each number is greater than the one before. */
export const rising = (what, ...numbers) =>
  assert.ok(
    numbers.every((each, i) => i === 0 || each > numbers[i - 1]),
    `${what}: ${numbers} should rise`,
  );

/** The colours in a box, whose sides are given from 0 to 1 from the bottom left. */
export function pixelsIn({ width, height, at }, [left, bottom, right, top] = [0, 0, 1, 1]) {
  const [columns, rows] = [Math.ceil((right - left) * width), Math.ceil((top - bottom) * height)];
  return range(columns * rows, (i) =>
    at(left * width + (i % columns), bottom * height + Math.floor(i / columns)),
  );
}

/** The mean amount of light in a box, from 0 to 1. */
export const lightIn = (picture, box) =>
  mean(pixelsIn(picture, box).map((rgb) => luminance(rgb.map(linear))));

/** The mean difference between two pictures in a box, in levels. */
export function gap(a, b, box) {
  const others = pixelsIn(b, box);
  return mean(pixelsIn(a, box).map((rgb, i) => Math.abs(luminance(rgb) - luminance(others[i]))));
}

/** Each curve of the figure's plot as [x, y] points, read off its axes. */
export function readPlot() {
  const plot = figure.shadowRoot.querySelector('.aid > svg');
  const axis = (anchor, side) => {
    const ticks = [...plot.querySelectorAll(`text[text-anchor=${anchor}]`)]
      .map((text) => [
        Number.parseFloat(text.getAttribute(side)) / 100,
        Number(text.textContent.replace('−', '-')),
      ])
      .filter(([, value]) => !Number.isNaN(value));
    const [[a, low], [b, high]] = [ticks[0], ticks.at(-1)];
    return (share) => low + ((share - a) / (b - a)) * (high - low);
  };
  const [x, y] = [axis('middle', 'x'), axis('end', 'y')];
  // A line has a point for each sample that it passes.
  return [...plot.querySelectorAll('path')].map((path) =>
    [...path.getAttribute('d').matchAll(/([ML])(\d+) (-?\d+)/g)].flatMap(([, pen, end, height], n, all) => {
      const [, , start, before] = pen === 'L' ? all[n - 1] : [0, 0, end - 1, height];
      return Array.from({ length: end - start }, (_, i) => [
        x((Number(start) + i + 1) / path.ownerSVGElement.viewBox.baseVal.width),
        y((Number(before) + ((height - before) * (i + 1)) / (end - start)) / 1000),
      ]);
    }),
  );
}

export const valueAt = (curve, x) => greatest(curve, ([each]) => -Math.abs(each - x))[1];
export const peakOf = (curve) => greatest(curve, ([, y]) => y);

/** Call once in a test file. Gives `openChapter(t, slug)`. */
export function useChapters() {
  const rig = useBrowser();
  return (t, slug) => openChapter(rig, t, slug);
}

async function openChapter(rig, t, slug) {
  const [english, chinese] = ['en', 'zh'].map((lang) => readSite(`${lang}/${slug}.md`).replace(/\s+/g, ' '));
  const page = await rig.open(t, '');
  let passage = '';
  let original = '';
  let source = '';

  const settle = async () => {
    const faults = await page.evaluate(async () => {
      await figure.settled();
      return figure.diagnostics.filter(({ severity }) => severity !== 'note');
    });
    assert.deepEqual([...faults, ...page.errors], []);
  };
  const run = async (text) => {
    source = text;
    await page.evaluate((source) => void Object.assign(figure, { source }), source);
    await settle();
  };

  const reader = {
    page,
    /** Shows a section's first figure, or a later one. */
    async figure(section, number = 0) {
      passage = english.split(`{id=${section}}`)[1].split('<fogbow-figure ')[number + 1];
      const attributes = passage.slice(0, passage.indexOf('>')).replace(' editable', '');
      const [, example] = /src="(.*?)"/.exec(attributes) ?? [];
      if (example) rig.server.files.set(`/${example}`, { body: readSite(example) });
      const html = `<fogbow-figure paused style="width: 160px" ${attributes}></fogbow-figure>`;
      await page.evaluate((html) => void Object.assign(document.body, { innerHTML: html }), html);
      await settle();
      original = await page.evaluate(() => figure.source);
      source = original;
      return reader;
    },
    /** Moves controls, which the figure has to offer. */
    async set(values) {
      const missing = await page.evaluate((values) => {
        for (const [name, value] of Object.entries(values)) figure.set(name, value);
        return Object.keys(values).filter(
          (name) => !figure.getAttribute('controls')?.split(' ').includes(name),
        );
      }, values);
      assert.ok(
        missing.length === 0 || !/controls="/.test(passage.split('>')[0]),
        `no control for ${missing}`,
      );
      await settle();
      return reader;
    },
    /** Clicks the link with these words, in the text that follows the figure. */
    follow(words) {
      const query = passage.split(`[${words}](set:`)[1]?.split(')')[0];
      assert.ok(query, `there is no link "${words}"`);
      const parse = ([name, text]) => [name, text.startsWith('#') ? text : JSON.parse(text)];
      return reader.set(Object.fromEntries([...new URLSearchParams(query)].map(parse)));
    },
    /** Runs a simulation on. */
    async wait(seconds) {
      await page.evaluate((seconds) => void Object.assign(figure, { time: figure.time + seconds }), seconds);
      await settle();
      return reader;
    },
    /** Edits the code as it stands. Text between backticks is what both languages tell the reader to type. */
    async type(find, replacement) {
      for (const typed of replacement.match(/`.*?`/g) ?? [])
        assert.ok(english.includes(typed) && chinese.includes(typed), `the text lacks ${typed}`);
      const edited = source.replaceAll(find, replacement.replaceAll('`', ''));
      assert.notEqual(edited, source, `the code lacks ${find}`);
      await run(edited);
      return reader;
    },
    undo: () => run(original),
    picture: (width = 160) => exported(page, width, Math.round((width * 9) / 16)),
    plot: () => page.evaluate(readPlot),
    /** The reading of each label. A label may also name angles, which are in its fixed words. */
    labels: async () =>
      (await page.locator('.label:not([hidden])').allTextContents()).map((text) =>
        Number(
          text
            .replace(/^38° is | times as.*/g, '')
            .match(/-?[\d.]+/g)
            .at(-1),
        ),
      ),
    /** What the inspector finds at a point, by name. */
    probe: (u, v) =>
      page.evaluate(
        async ([u, v]) => {
          const { values } = await figure.probe(u, v);
          return Object.fromEntries(values.map(({ name, value }) => [name, value]));
        },
        [u, v],
      ),
  };
  return reader;
}
