// An author's GLSL, or a reader's edit: adapted from its dialect, then parsed like any lesson.
import createModule, { type MainModule } from '#wasm/authoring';
import bytes from '#wasm/authoring?inline';
import type { Parsed, Problem } from '../engine/records.ts';
import type { Script } from '../engine/script.ts';
import { resultOf } from '../engine/tasks.ts';
import enFigure from '../words/en/figure.json';
import enFrame from '../words/en/frame.json';
import enShader from '../words/en/shader.json';
import zhFigure from '../words/zh/figure.json';
import zhFrame from '../words/zh/frame.json';
import zhShader from '../words/zh/shader.json';
import { findSource, SOURCE_LIMIT_BYTES, TOO_LARGE } from './own-source.ts';

export { childrenDiffer } from './own-source.ts';

const LONGEST_MESSAGE = 1000;

/** From `adapt`. */
interface Adapted {
  text: string;
  leadLines: number;
  diagnostics: Problem[];
}

let loading: Promise<MainModule> | undefined;

const CATALOGUES: Record<string, Record<string, string>> = {
  en: { ...enFigure, ...enFrame, ...enShader },
  zh: { ...zhFigure, ...zhFrame, ...zhShader },
};

/** A message may quote a name of any length. */
function shortened(problem: Problem): Problem {
  const { severity, line, phrase, values } = problem as Problem & { phrase: string; values: string[] };
  const say = (language: string): string => {
    const text = (CATALOGUES[language]?.[phrase] ?? phrase).replace(/\{(\d)\}/g, (_, i) => values[i] ?? '');
    return text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text;
  };
  return { severity, line, message: { en: say('en'), zh: say('zh') } };
}

export interface AuthoredScript extends Script {
  /** The author's line for one of `parse(…).fragment`, or 0 for a line that the adapter added. */
  authorLine(line: number): number;
}

export async function authoredScript(source: string): Promise<AuthoredScript> {
  if (source.length > SOURCE_LIMIT_BYTES || new Blob([source]).size > SOURCE_LIMIT_BYTES) {
    return { source, parse: () => ({ diagnostics: [TOO_LARGE] }), authorLine: () => 0 };
  }
  loading ??= bytes().then((wasm) => createModule({ wasm }));
  const tools = await loading;
  const { text, leadLines, diagnostics: adapted } = await resultOf<Adapted>(tools.adapt(source));
  const lastLine = source.split(/\r\n?|\n/).length;
  const authorLine = (line: number): number =>
    line > leadLines && line <= leadLines + lastLine ? line - leadLines : 0;
  const moved = <T extends { line: number }>(each: T): T => ({ ...each, line: authorLine(each.line) });
  return {
    source,
    authorLine,
    parse(step) {
      if (adapted.some(({ severity }) => severity === 'error'))
        return { diagnostics: adapted.map(shortened) };
      const parsed: Parsed = tools.parse(text, step);
      if (parsed.lesson) parsed.lesson.samplers = parsed.lesson.samplers.map(moved);
      return {
        ...parsed,
        diagnostics: [...parsed.diagnostics.map(moved), ...adapted].map(shortened),
        hiddenLines: parsed.hiddenLines?.map(authorLine).filter(Boolean),
      };
    },
    readLog: (log) => (tools.readLog(log) as Problem[]).map(moved).map(shortened),
  };
}

/** The shader that `element` names or holds, and the URL that its images are relative to. */
export async function ownScript(element: HTMLElement): Promise<{ found: Script | Problem; base: string }> {
  const { text, base } = await findSource(element);
  return { found: typeof text === 'string' ? await authoredScript(text) : text, base };
}
