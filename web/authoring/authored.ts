// An author's GLSL, or a reader's edit, with the files that it includes. All the reading is done in C++.
import createModule, { type MainModule } from '#wasm/authoring';
import { type Files, textOf } from '../base/files.ts';
import { failure, type Problem, problem, problemOf } from '../base/problem.ts';
import type { Parsed } from '../engine/records.ts';
import type { Included, Script } from '../session/script.ts';

/** Of the main file, and of all that it includes together. */
const SOURCE_LIMIT_BYTES = 256 * 1024;
const INCLUDED_LIMIT_BYTES = 1024 * 1024;

/** Beside the main one, as src/glsl/preprocessor.h has it. */
const MOST_INCLUDED = 63;

/** As C++ reports it: `file` counts the included files from 1. */
type Reported = Omit<Problem, 'file'> & { file?: number };

/** Reads what any branch may include, a level at a time, since a step cannot wait for a file. */
async function readIncluded(tools: MainModule, source: string, files?: Files) {
  const included: Included[] = [];
  const failures = new Map<string, Problem>();
  const asked = new Set<string>();
  let room = INCLUDED_LIMIT_BYTES;
  const read = async (name: string, from: Files): Promise<Included[]> => {
    try {
      const blob = await from.read(name, INCLUDED_LIMIT_BYTES);
      room -= blob.size;
      if (room < 0) throw failure(problem('includes-too-large'));
      return [{ name, text: await textOf(blob) }];
    } catch (error) {
      failures.set(name, problemOf(error));
      return [];
    }
  };
  for (let level = [{ name: '', text: source }]; files && level.length; included.push(...level)) {
    const names = level
      .flatMap(({ name, text }) => tools.includes(name, text) as string[])
      .filter((name) => !asked.has(name) && asked.add(name).size <= MOST_INCLUDED);
    level = (await Promise.all(names.map((name) => read(name, files)))).flat();
  }
  return { included, failures };
}

async function authoredScript(tools: MainModule, source: string, files?: Files): Promise<Script> {
  if (source.length > SOURCE_LIMIT_BYTES || new Blob([source]).size > SOURCE_LIMIT_BYTES) {
    return { source, parse: () => ({ diagnostics: [problem('source-too-large')] }) };
  }
  const { included, failures } = await readIncluded(tools, source, files);
  const told = ({ file, ...reported }: Reported): Problem => ({
    ...reported,
    ...(reported.phrase === 'include-missing' && failures.get(reported.values[0] as string)),
    line: reported.line,
    ...(file && { file: included[file - 1]?.name }),
  });
  // A lesson is asked for twice: to be compiled, and then to be shown.
  let last: [asked: string, answer: Parsed] | undefined;
  const parse = (step: string, settings: string[] = []): Parsed => {
    const asked = JSON.stringify([step, settings]);
    if (last?.[0] === asked) return last[1];
    const parsed = tools.parse(source, step, included, settings);
    last = [asked, { ...parsed, diagnostics: parsed.diagnostics.map(told) }];
    return last[1];
  };
  const passing = failures.size ? parse('').diagnostics.find(({ remedy }) => remedy) : undefined;
  if (passing) throw failure(passing);
  return {
    source,
    included,
    listing: tools.listing(source),
    parse,
    readLog: (log) => tools.readLog(log).map(told),
  };
}

/** Rejects with a `failure` if a file that the first step includes may yet arrive. */
export type Compile = (source: string, files?: Files) => Promise<Script>;

export async function createCompiler(wasm: BufferSource): Promise<Compile> {
  const tools = await createModule({ wasm });
  return (source, files) => authoredScript(tools, source, files);
}
