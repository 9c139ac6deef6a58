// The bundler's plugin for the modules that web/modules.d.ts declares.
import { createHash } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { transform } from 'lightningcss';
import { type BuildOptions, build, type Plugin } from 'rolldown';
import type { Lesson } from '../../web/engine/records.ts';
import type { BuiltLesson } from '../../web/session/script.ts';
import { CSS_TARGETS, SCRIPT_TARGET } from './targets.ts';
import { catalogueIndex, cataloguePart } from './words.ts';

/** The reader of glTF has a class for Node, which is never bundled. */
export const NODE_ONLY = /^node:/;

/** A warning, such as of an import that does not exist, stops the build. */
export const NO_WARNINGS: BuildOptions = {
  // On a busy machine, its advice on speed would count as one.
  checks: { bundlerTimings: false },
  onLog: (_, { message }) => {
    throw new Error(message);
  },
};

const json = JSON.stringify;

const LOAD = json(resolve('web/base/load.ts'));
const WASM = json(resolve('web/base/wasm.ts'));
const LAZY = `import { once } from ${LOAD}; const lazy = (load) => once(async () => (await load()).default);`;

function cellsOf({ controls = '', parameters, aids, diagramColumns = 0 }: Lesson): [number, number] {
  const listed = controls.split(' ').filter((name) => name && name !== 'none').length;
  return [
    controls ? listed : parameters.filter(({ secondary }) => !secondary).length,
    aids.filter(({ kind }) => kind === 'plot').length + Number(diagramColumns > 0),
  ];
}

function lessonIndex(lessons: Map<string, BuiltLesson>): string {
  const entries = [...lessons].map(([name, built]) => {
    const cells = built.lessons.flatMap((lesson, i) =>
      (i ? [lesson.step] : ['', lesson.step]).map((step) => [step, cellsOf(lesson)]),
    );
    return `[${json(name)}, { load: lazy(() => import(${json(`fogbow:lesson/${name}`)})), cells: new Map(${json(cells)}) }]`;
  });
  return `${LAZY} export const lessons = new Map([${entries}]);`;
}

async function versionOfModules(): Promise<string> {
  const folder = 'build/release/wasm';
  const hash = createHash('sha256').update(await readFile('web/engine/records.ts'));
  hash.update(await readFile('web/models/unpack.ts'));
  for (const file of (await readdir(folder)).sort()) hash.update(await readFile(`${folder}/${file}`));
  return hash.digest('hex').slice(0, 12);
}

// Written as `new URL('./file', import.meta.url)`, the one form that other bundlers follow too.
const beside = (file: string): string => `new URL(${json(`./${file}`)}, import.meta.url)`;

/** A standalone script holds every file; the module's files stand beside it in one folder. */
export function fogbowModules(lessons: Map<string, BuiltLesson>, standalone: boolean): Plugin {
  return {
    name: 'fogbow',
    async resolveId(id, importer) {
      if (id.startsWith('fogbow:')) return `\0${id}`;
      const [path, query] = id.split('?');
      const resolved = path && query ? await this.resolve(path, importer) : null;
      return resolved && `\0${query}:${resolved.id}.js`;
    },
    async load(id) {
      const [, kind, rest = ''] = /^\0(\w+):(.*)$/.exec(id) ?? [];
      const path = rest.slice(0, -'.js'.length);
      if (kind === 'text') {
        return `export default ${json(String(transform({ filename: path, code: await readFile(path), minify: true, targets: CSS_TARGETS }).code))};`;
      }
      if (kind === 'bytes') {
        const fileName = basename(path).replace(/js$/, 'wasm');
        const source = await readFile(`${dirname(path)}/${fileName}`);
        const wasm = `import { bytesOf, checked, fetchBinary } from ${WASM};`;
        if (!standalone) {
          this.emitFile({ type: 'asset', fileName, source });
          return `${wasm} export default () => fetchBinary(${beside(fileName)});`;
        }
        return `${wasm} export default () => checked(bytesOf(atob(${json(source.toString('base64'))})), ${json(fileName)});`;
      }
      if (kind === 'worker') {
        const { output } = await build({
          input: path,
          write: false,
          external: NODE_ONLY,
          transform: { target: SCRIPT_TARGET, define: { 'import.meta': '{}' } },
          output: { format: 'iife', name: 'exported', exports: 'named', minify: true },
        });
        const { code: source, exports } = output[0];
        const blob = (code: string): string =>
          `URL.createObjectURL(new Blob([${code}], { type: 'text/javascript' }))`;
        // The code is there once: the page calls the function, and a worker gets its text.
        if (standalone)
          return `function main() { ${source}; return ${exports.length ? 'exported' : '{}'}; }
            let url;
            export default () => new Worker(url ??= ${blob(`'(' + main + ')()'`)});
            export const inPage = async () => main();`;
        const fileName = `${basename(dirname(path))}-worker.js`;
        this.emitFile({ type: 'asset', fileName, source });
        // A worker's own script has to be of the page's origin, but may import one that is not.
        return `const file = ${beside(fileName)};
          let url;
          export default () => new Worker(url ??= file.origin === location.origin ? file : ${blob(`'importScripts(' + JSON.stringify(file) + ')'`)});
          export const inPage = () => import(${json(path)});`;
      }
      if (kind !== 'fogbow') return null;
      if (rest === 'lessons') return lessonIndex(lessons);
      if (rest === 'version') return `export const version = ${json(await versionOfModules())};`;
      if (rest === 'words') return `${LAZY} export const catalogues = ${catalogueIndex()};`;
      if (rest.startsWith('words/')) return `export default ${json(cataloguePart(basename(rest)))};`;
      if (rest === 'location') {
        // Not in the form above: a bundler that copied embed.html alone would break it.
        const base = standalone
          ? 'globalThis.document?.currentScript?.src || globalThis.location?.href'
          : 'import.meta.url';
        return `const base = ${base};
          export const embedUrl = base?.replace(/[^/]*([?#].*)?$/, 'embed.html');`;
      }
      return `export default ${json(lessons.get(basename(rest)))};`;
    },
  };
}
