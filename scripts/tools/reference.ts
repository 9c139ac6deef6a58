// Writes docs/lessons.md from the lesson files, for scripts/generate. A test fails when that page is out of date.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import type { Value } from '../../web/element/types.ts';
import type { Lesson, Parameter } from '../../web/engine/records.ts';
import type { BuiltLesson } from '../../web/session/script.ts';
import { buildLessons } from './lessons.ts';
import { withStudio } from './studio.ts';

const INTRODUCTION = `# Lessons

The built-in lessons, with the names that \`lesson\`, \`step\`, \`values\` and \`controls\` take:

\`\`\`html
<fogbow-figure lesson="fog" step="exp" values="density=0.02" controls="density color"></fogbow-figure>
\`\`\`

This page is generated from the files in \`shaders/lessons/\`. To bring it up to date, run
\`scripts/generate lessons\`.`;

/** By step, then by parameter. */
type Defaults = Record<string, Record<string, Value>>;

const code = (text: unknown) => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Asks a running figure, which is what applies a step's presets. */
async function readDefaults(page: Page, lesson: string): Promise<Defaults> {
  await page.evaluate((lesson) => {
    const figure = document.createElement('fogbow-figure');
    figure.setAttribute('lesson', lesson);
    figure.paused = true;
    document.body.replaceChildren(figure);
  }, lesson);
  const figure = await page.waitForFunction(() => {
    const figure = document.querySelector('fogbow-figure');
    return figure?.steps.length ? figure : null;
  });
  return figure.evaluate((figure) => {
    const defaults: Defaults = {};
    if (!figure) return defaults;
    for (const { name } of figure.steps) {
      figure.step = name;
      defaults[figure.step] = Object.fromEntries(figure.params.map(({ name, value }) => [name, value]));
    }
    figure.remove();
    return defaults;
  });
}

function accepted({ kind, min, max, unit, logarithmic, options }: Parameter): string {
  if (kind === 'number')
    return `${min} to ${max}${unit ? ` ${unit}` : ''}${logarithmic ? ', logarithmic' : ''}`;
  return options?.map(code).join(', ') ?? (kind === 'color' ? 'a colour' : '`true`, `false`');
}

function describe(name: string, { steps, lessons }: BuiltLesson, defaults: Defaults): string {
  const showpiece = lessons[0] as Lesson;
  const stepRows = steps.map(({ name, title, caption }) => [
    code(name) + (name === showpiece.step ? ' (default)' : ''),
    `${title.en} / ${title.zh}`,
    caption.en,
  ]);

  // Steps that declare a parameter alike share a row.
  const rows = new Map<string, { cells: string[]; steps: string[] }>();
  for (const step of steps) {
    for (const parameter of lessons.find((each) => each.step === step.name)?.parameters ?? []) {
      const initial = defaults[step.name]?.[parameter.name];
      const cells = [code(parameter.name), parameter.label.en, accepted(parameter), code(initial)];
      rows.set(String(cells), { cells, steps: [...(rows.get(String(cells))?.steps ?? []), code(step.name)] });
    }
  }
  const parameterRows = [...rows.values()]
    .map((row) => [...row.cells, row.steps.length === steps.length ? 'all' : row.steps.join(', ')])
    .sort(([a = ''], [b = '']) => a.localeCompare(b, 'en'));

  return [
    `## ${code(name)}: ${showpiece.title.en}`,
    `Source: [${name}.glsl](../shaders/lessons/${name}.glsl)`,
    table(['Step', 'Title', 'Shows'], stepRows),
    table(['Parameter', 'Label', 'Takes', 'Default', 'Steps'], parameterRows),
  ].join('\n\n');
}

/** `page` has the element defined, and its body is replaced. */
export async function lessonReference(page: Page): Promise<string> {
  const sections = [INTRODUCTION];
  for (const [name, built] of await buildLessons()) {
    sections.push(describe(name, built, await readDefaults(page, name)));
  }
  return `${sections.join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await withStudio(async ({ page }) => writeFileSync('docs/lessons.md', await lessonReference(page)));
}
