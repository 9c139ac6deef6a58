// Compiles every step of a shader ahead of time, with the code that a browser would run. Built-in lessons come this way too.
import type { Files } from '../base/files.ts';
import { isError, type Problem } from '../base/problem.ts';
import { compile } from '../element/compiler.ts';
import type { Lesson } from '../engine/records.ts';
import type { BuiltLesson } from '../session/script.ts';

const OPTIONAL = ['period', 'diagramColumns', 'controls', 'notch', 'unit'];

/** Without the lines that only keep the numbers in a driver's errors right. A backslash continues into a blank one. */
const unnumbered = (text: string): string =>
  text.includes('__LINE__') ? text : text.replace(/^#line .*/gm, '').replace(/(?<![\\\n])\n+/g, '\n');

/** Leaves out what a reader need not download: fields that are off or empty. */
function compact({ wire, ...lesson }: Lesson): Lesson {
  const kept = (key: string, value: unknown): unknown =>
    value === false || (!value && OPTIONAL.includes(key)) ? undefined : value;
  return {
    ...JSON.parse(
      JSON.stringify({ ...lesson, attributes: lesson.diagramColumns ? lesson.attributes : [] }, kept),
    ),
    wire: wire.map((item) => (typeof item === 'string' ? unnumbered(item) : item)),
  };
}

/** `built` is absent if any step has an error. */
export async function compileAhead(
  source: string,
  files?: Files,
): Promise<{ built?: BuiltLesson; problems: Problem[] }> {
  const script = await compile(source, files);
  const showpiece = script.parse('');
  const { steps = [] } = showpiece;
  const others = steps
    .filter(({ name }) => name !== showpiece.lesson?.step)
    .map(({ name }) => script.parse(name));
  // Like stands beside like, for gzip: the captions, the source that holds them, and the last steps first.
  const parsed = [showpiece, ...others.reverse()];
  const diagnostics = parsed.map((each) => each.diagnostics);
  const problems = diagnostics.flat();
  if (problems.some(isError)) return { problems };
  const lessons = parsed.map(({ lesson }) => compact(lesson as Lesson));
  const { included, listing } = script;
  const texts = {
    source,
    ...(included?.length && { included }),
    ...(listing && listing !== source && { listing }),
  };
  return { built: { steps, ...texts, lessons, ...(problems.length && { diagnostics }) }, problems };
}
