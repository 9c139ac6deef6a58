// Writes docs/lessons.md from the lesson files, for scripts/generate. A test fails when that page is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { engine, loadEngine } from '../../web/engine/engine.ts';
import type { Lesson, Parameter, State, Text } from '../../web/engine/records.ts';
import type { BuiltLesson } from '../../web/session/script.ts';
import strings from '../../web/site/strings.json' with { type: 'json' };
import { buildLessons } from './lessons.ts';

type Language = keyof Text;

const EXAMPLE = `\`\`\`html
<fogbow-figure lesson="fog" step="exp" values="density=0.02" controls="density color"></fogbow-figure>
\`\`\``;

const code = (text: unknown) => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Asks the engine, which is what applies a step's presets. */
function defaultsOf(lesson: Lesson): State['values'] {
  const figure = new engine.Figure();
  figure.show(lesson.wire);
  const { values }: State = figure.state();
  figure.delete();
  return values;
}

function accepted({ kind, min, max, unit, logarithmic, options }: Parameter, language: Language): string {
  const say = strings[language].reference;
  if (kind === 'number')
    return `${min} ${say.to} ${max}${unit ? ` ${unit}` : ''}${logarithmic ? say.logarithmic : ''}`;
  return options?.map(code).join(', ') ?? (kind === 'color' ? say.colour : '`true`, `false`');
}

function describe(name: string, { steps, lessons }: BuiltLesson, language: Language): string {
  const say = strings[language].reference;
  const showpiece = lessons[0] as Lesson;
  const stepRows = steps.map(({ name, title, caption }) => [
    code(name) + (name === showpiece.step ? say.showpiece : ''),
    `${title.en} / ${title.zh}`,
    caption[language],
  ]);

  // Steps that declare a parameter alike share a row.
  const rows = new Map<string, { cells: string[]; steps: string[] }>();
  for (const step of steps) {
    const lesson = lessons.find((each) => each.step === step.name) as Lesson;
    const defaults = defaultsOf(lesson);
    lesson.parameters.forEach((parameter, i) => {
      const cells = [
        code(parameter.name),
        parameter.label[language],
        accepted(parameter, language),
        code(defaults[i]),
      ];
      rows.set(String(cells), { cells, steps: [...(rows.get(String(cells))?.steps ?? []), code(step.name)] });
    });
  }
  const parameterRows = [...rows.values()]
    .map((row) => [...row.cells, row.steps.length === steps.length ? say.all : row.steps.join(', ')])
    .sort(([a = ''], [b = '']) => a.localeCompare(b, 'en'));

  return [
    `## ${code(name)}: ${showpiece.title[language]}`,
    `${say.source}[${name}.glsl](../shaders/lessons/${name}.glsl)`,
    table(say.stepColumns, stepRows),
    table(say.parameterColumns, parameterRows),
  ].join('\n\n');
}

export async function lessonReference(language: Language = 'en'): Promise<string> {
  await loadEngine(readFileSync(new URL(import.meta.resolve('#wasm/engine').replace(/js$/, 'wasm'))));
  const { introduction, origin } = strings[language].reference;
  const lessons = [...(await buildLessons())].map(([name, built]) => describe(name, built, language));
  return `${[introduction, EXAMPLE, origin, ...lessons].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync('docs/lessons.md', await lessonReference());
