// Bundles the `fogbow` command into one file, dist/command/fogbow.js, with the licences of the libraries in it.
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build, type OutputChunk, type Plugin } from 'rolldown';
import type { BuiltLesson } from '../../web/session/script.ts';
import { fogbowModules, NO_WARNINGS } from './modules.ts';
import { catalogueOf, LANGUAGES } from './words.ts';

const FOLDER = 'dist/command';

/** The files of each part of the element but the loader: its own, those that it imports, and the WebAssembly that they fetch. */
function partsOf(chunks: OutputChunk[]): Record<string, string[]> {
  const filesOf = (chunk?: OutputChunk): string[] =>
    !chunk || chunk.isEntry
      ? []
      : [
          chunk.fileName,
          ...(chunk.code.match(/(?<=\.\/)[\w-]+\.wasm/g) ?? []),
          ...chunk.imports.flatMap((file) => filesOf(chunks.find(({ fileName }) => fileName === file))),
        ];
  return Object.fromEntries(chunks.map((chunk) => [chunk.name, [...new Set(filesOf(chunk))]]));
}

/** The module that web/cli/modules.d.ts declares. */
async function runtimeModule(chunks: OutputChunk[]): Promise<Plugin> {
  const page = await build({ input: 'web/cli/studio-page.ts', write: false, output: { format: 'iife' } });
  const exports = {
    release: JSON.parse(readFileSync('package.json', 'utf8')).version,
    catalogues: Object.fromEntries(
      LANGUAGES.map((each) => [each, Object.assign({}, ...Object.values(catalogueOf(each)))]),
    ),
    chunks: partsOf(chunks),
    studioScript: page.output[0].code,
  };
  const code = Object.entries(exports).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)};`,
  );
  return { name: 'runtime', load: (id) => (id === '\0fogbow:runtime' ? code.join('\n') : null) };
}

function noticesOf({ moduleIds }: OutputChunk): string {
  const folders = new Set(
    moduleIds.flatMap((id) => id.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    return `${name} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8').trim() : ''}\n`;
  });
  return [
    'The libraries that are built into the command, besides those in ../NOTICES.txt.\n',
    ...new Set(notices),
  ].join('\n\n');
}

/** `chunks` are the element's. */
export async function bundleCommand(lessons: Map<string, BuiltLesson>, chunks: OutputChunk[]): Promise<void> {
  const { output } = await build({
    input: { fogbow: 'web/cli/main.ts' },
    platform: 'node',
    ...NO_WARNINGS,
    // The DOM library would draw with this, if it were asked to.
    external: ['canvas'],
    plugins: [await runtimeModule(chunks), fogbowModules(lessons, true)],
    output: { dir: FOLDER, codeSplitting: false, comments: false, postBanner: '#!/usr/bin/env node' },
  });
  chmodSync(`${FOLDER}/fogbow.js`, 0o755);
  writeFileSync(`${FOLDER}/NOTICES.txt`, noticesOf(output[0]));
}
