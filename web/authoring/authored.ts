// An author's GLSL, or a reader's edit: adapted from its dialect, then parsed like any lesson.
import createModule from '#wasm/authoring';
import bytes from '#wasm/authoring?inline';
import type { Files } from '../base/files.ts';
import { once } from '../base/load.ts';
import { type Problem, problem } from '../base/problem.ts';
import { resultOf } from '../base/tasks.ts';
import { instantiate } from '../base/wasm.ts';
import type { Parsed } from '../engine/records.ts';
import type { Script } from '../session/script.ts';

const SOURCE_LIMIT_BYTES = 256 * 1024;

/** From `adapt`. */
interface Adapted {
  text: string;
  leadLines: number;
  diagnostics: Problem[];
}

const loadTools = once(async () => instantiate(createModule, await bytes(), 'authoring'));

export interface AuthoredScript extends Script {
  /** The author's line for one of `parse(…).fragment`, or 0 for a line that the adapter added. */
  authorLine(line: number): number;
}

/** `_files` are those that it may include. */
export async function authoredScript(source: string, _files?: Files): Promise<AuthoredScript> {
  if (source.length > SOURCE_LIMIT_BYTES || new Blob([source]).size > SOURCE_LIMIT_BYTES) {
    return { source, parse: () => ({ diagnostics: [problem('source-too-large')] }), authorLine: () => 0 };
  }
  const tools = await loadTools();
  const { text, leadLines, diagnostics: adapted } = await resultOf<Adapted>(tools.adapt(source));
  const lastLine = source.split(/\r\n?|\n/).length;
  const authorLine = (line: number): number =>
    line > leadLines && line <= leadLines + lastLine ? line - leadLines : 0;
  const moved = <T extends { line: number }>(each: T): T => ({ ...each, line: authorLine(each.line) });
  return {
    source,
    authorLine,
    parse(step) {
      if (adapted.some(({ severity }) => severity === 'error')) return { diagnostics: adapted };
      const parsed: Parsed = tools.parse(text, step);
      if (parsed.lesson) parsed.lesson.assets = parsed.lesson.assets.map(moved);
      return {
        ...parsed,
        diagnostics: [...parsed.diagnostics.map(moved), ...adapted],
        hiddenLines: parsed.hiddenLines?.map(authorLine).filter(Boolean),
      };
    },
    readLog: (log) => (tools.readLog(log) as Problem[]).map(moved),
  };
}
