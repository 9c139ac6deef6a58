// Bundles web/ and the compiled modules into dist/, and prints what a reader downloads.
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { type BuildOptions, build, type OutputChunk, type Plugin } from 'rolldown';
import { bundleCommand } from './command.ts';
import { buildLessons } from './lessons.ts';
import { fogbowModules, NO_WARNINGS, NODE_ONLY } from './modules.ts';
import { SCRIPT_TARGET } from './targets.ts';

const BUDGET_BYTES = 92_000;
const CLASSIC_LESSONS = ['triangles', 'fog', 'rainbow'];

const lessons = await buildLessons();
// The standalone script travels without NOTICES.txt.
const postFooter = `/*!\n${await readFile('web/embed/NOTICES.txt')}*/`;

/** Asks for a lazy file's imports beside it, or each would be found one round trip later. */
const importsAtOnce: Plugin = {
  name: 'imports-at-once',
  renderChunk(code, chunk, _, { chunks }) {
    const withImports = (file: string): string[] => [
      file,
      ...(chunks[file]?.imports.flatMap(withImports) ?? []),
    ];
    const loaded = withImports(chunk.fileName);
    return code.replace(/import\("\.\/([^"]+)"\)/g, (call, file: string) => {
      const needed = [...new Set(withImports(file))].filter((each) => !loaded.includes(each));
      const calls = needed.map((each) => `import("./${each}")`);
      return needed.length > 1 ? `Promise.all([${calls}]).then((all) => all[0])` : call;
    });
  },
};

async function bundle(input: Record<string, string>, standalone = false): Promise<OutputChunk[]> {
  const options: BuildOptions = {
    input,
    external: NODE_ONLY,
    plugins: [fogbowModules(lessons, standalone), importsAtOnce],
    ...NO_WARNINGS,
    // Lazy chunks then import what they share from the chunk that loaded them, and not from one more file.
    preserveEntrySignatures: standalone ? false : 'allow-extension',
    transform: {
      target: SCRIPT_TARGET,
      assumptions: { setPublicClassFields: true },
      define: standalone ? { 'import.meta': '{}' } : {},
    },
    output: standalone
      ? { dir: 'dist', format: 'iife', codeSplitting: false, minify: true, postFooter }
      : {
          dir: 'dist',
          chunkFileNames: 'fogbow-[name]-[hash:6].js',
          minify: true,
          comments: false,
          // V8 then compiles the view while the engine is on its way, and not as the first picture calls it.
          postBanner: ({ name }) => (name === 'view' ? '//# allFunctionsCalledOnLoad' : ''),
        },
  };
  return (await build(options)).output.filter((file) => file.type === 'chunk');
}

/** A classic script is read in the encoding of its page, whatever that is. */
async function escapeToAscii(file: string): Promise<void> {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  await writeFile(file, (await readFile(file, 'utf8')).replace(/[\x7f-\uffff]/g, escaped));
}

async function printSizes(chunks: OutputChunk[]): Promise<void> {
  const needed = new Set(['engine.wasm', 'shapes.wasm']);
  const add = (chunk?: OutputChunk): void => {
    if (!chunk || needed.has(chunk.fileName)) return;
    needed.add(chunk.fileName);
    for (const file of chunk.imports) add(chunks.find(({ fileName }) => fileName === file));
  };
  for (const name of ['fogbow', 'view', 'fittings', 'en-figure', 'shapes', ...CLASSIC_LESSONS])
    add(chunks.find((chunk) => chunk.name === name));
  let total = 0;
  for (const file of needed) {
    const bytes = gzipSync(await readFile(`dist/${file}`)).length;
    console.log(`${(bytes / 1000).toFixed(1).padStart(8)} KB  ${file}`);
    total += bytes;
  }
  console.log(
    `${(total / 1000).toFixed(1).padStart(8)} KB  gzipped, for every step of ${CLASSIC_LESSONS.join(', ')}`,
  );
  if (total > BUDGET_BYTES)
    console.log(`That is ${total - BUDGET_BYTES} bytes over the budget, and will fail the tests.`);
}

await mkdir('dist', { recursive: true });
for (const file of await readdir('dist')) if (file !== 'site') await rm(`dist/${file}`, { recursive: true });

const chunks = await bundle({ fogbow: 'web/element/fogbow.ts' });
await bundle({ 'fogbow.standalone': 'web/element/fogbow.ts' }, true);
await escapeToAscii('dist/fogbow.standalone.js');
await bundle({ optics: 'web/optics/optics.ts' });
await bundle({ embed: 'web/embed/embed.ts' });
for (const file of ['embed.html', 'embed.css', 'icon.svg', 'NOTICES.txt'])
  await cp(`web/embed/${file}`, `dist/${file}`);
await bundleCommand(lessons, chunks);
await printSizes(chunks);
