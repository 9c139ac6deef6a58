// The chapters' "Things to try", carried out on the lesson files as they are now.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { differing, exported, useBrowser } from './harness.mjs';

const rig = useBrowser();

const read = (lang, lesson) =>
  readFileSync(new URL(`../../web/site/${lang}/${lesson}.md`, import.meta.url), 'utf8');

/** What to find, and what replaces it. Text between backticks is what the chapter tells the reader to type. */
const EXERCISES = {
  triangles: [
    ['vec4(blended, 1.0)', 'vec4(`floor(blended * 8.0) / 8.0`, 1.0)'],
    ['vec4(position,', 'vec4(position * `0.5`,'],
    [/(indices\[.*)\]/g, '$1, `0, 2, 3`]'],
  ],
  fog: [
    [/fragColor = .*/g, 'fragColor = `vec4(vec3(V), 1.0)`;'],
    ['exp(-density * d)', 'exp(-density * `floor(d / 60.0) * 60.0`)'],
    ['float V = visibility(d);', '`vec3` V = `exp(-density * d * vec3(4.0, 1.5, 1.0))`;'],
  ],
  rainbow: [
    [/float d = .*/g, '`float d = abs(p.x - centerX) + abs(p.y - centerY);`'],
    [/(void main.*?float d = [^;]*)/gs, '`uniform float time;`\n$1 + `0.01 * sin(40.0 * p.x + 3.0 * time)`'],
    [/vec3 color = .*/g, '`vec3 color = vec3(step(0.5, fract(d / width)));`'],
  ],
  drop: [
    [/float waterIndex\(.*{/g, '$& return `1.5`;'],
    [/float waterIndex\(.*{/g, '$& return `2.0`;'],
    ['REFLECTIONS = 1', '`REFLECTIONS` = `3`'],
  ],
  sky: [
    [/vec3 phaseAt\(.*{/g, '$& return `vec3(0.008)`;'],
    [/vec3 throughDrops\(.*?{/g, '$& return `glow`;'],
    ['phaseAt(angle)', '`phaseAt(2.0 * angle)`'],
  ],
};

for (const [lesson, edits] of Object.entries(EXERCISES)) {
  test(`${lesson}: each exercise compiles and changes the picture`, async (t) => {
    const [tag] = read('en', lesson).match(/<fogbow-figure [^>]* editable/);
    const page = await rig.open(
      t,
      `${tag.replace('editable', 'paused')} style="width: 96px"></fogbow-figure>`,
    );
    const source = await page.evaluate(() => figure.source);
    const before = await exported(page, 96);
    for (const [find, replacement] of edits) {
      for (const typed of replacement.match(/`.*?`/g) ?? [`\`${find}\``]) {
        for (const lang of ['en', 'zh']) assert.ok(read(lang, lesson).includes(typed), `${lang}: ${typed}`);
      }
      const edited = source.replaceAll(find, replacement.replaceAll('`', ''));
      const errors = await page.evaluate(async (source) => {
        await Object.assign(figure, { source }).settled();
        return figure.diagnostics.filter(({ severity }) => severity === 'error');
      }, edited);
      assert.deepEqual(errors, [], replacement);
      assert.ok(differing(before, await exported(page, 96)) > 0.005, replacement);
    }
  });
}
