// The catalogues agree with each other and with the code.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { catalogueOf, LANGUAGES } from '../../scripts/tools/words.ts';

const ROOT = new URL('../../', import.meta.url);
const sources = ['src', 'web'].flatMap((folder) =>
  readdirSync(new URL(folder, ROOT), { recursive: true })
    .filter((file) => /\.(cpp|h|ts)$/.test(file))
    .map((file) => [`${folder}/${file}`, readFileSync(new URL(`${folder}/${file}`, ROOT), 'utf8')]),
);
const entriesOf = (language) => Object.values(catalogueOf(language)).flatMap(Object.entries);
const english = new Map(entriesOf('en'));

test('every language has every phrase once, in the same section and with the same holes', () => {
  const holes = (sentence) => [...new Set(sentence.match(/\{\d\}/g))].sort();
  const shapeOf = (language) =>
    Object.entries(catalogueOf(language)).flatMap(([section, sentences]) =>
      Object.entries(sentences).map(([phrase, sentence]) => `${section} ${phrase} ${holes(sentence)}`),
    );
  assert.equal(english.size, entriesOf('en').length);
  for (const language of LANGUAGES) assert.deepEqual(shapeOf(language).sort(), shapeOf('en').sort());
  const untranslated = entriesOf('zh').filter(
    ([, sentence]) => /[a-z]{3} [a-z]{3}/.test(sentence) && !/\p{sc=Han}/u.test(sentence),
  );
  assert.deepEqual(untranslated, []);
});

test('every phrase is used, and every phrase that is reported has words', () => {
  const code = sources.map(([, text]) => text).join('\n');
  const literals = new Set([...code.matchAll(/(?=["']([a-z][\w-]*)["'])/g)].map(([, word]) => word));
  assert.deepEqual(
    [...english.keys()].filter((phrase) => !literals.has(phrase)),
    [],
  );
  // The playground is a page of the site, which has its own strings.
  const product = sources.filter(([file]) => !/^web.(site|playground)/.test(file)).join('\n');
  const reported = product.matchAll(
    /\b(?:say|problem)\(\s*'([\w-]+)'|\b(?:error|warn|note)\([^;"]*?,\s*"([a-z][\w-]*)"/g,
  );
  assert.deepEqual(
    [...reported].map(([, ours, theirs]) => ours ?? theirs).filter((phrase) => !english.has(phrase)),
    [],
  );
});

test('no Chinese sentence stands in the code', () => {
  const code = sources.filter(([, text]) => /\p{sc=Han}{4}/u.test(text));
  assert.deepEqual(
    code.map(([file]) => file),
    [],
  );
});
