// The problems that the shell itself finds, and the box on the picture that shows them all.
import type { Language, Problem } from '../engine/records.ts';
import { button, h } from './dom.ts';
import type { Diagnostic } from './types.ts';

const MOST_SHOWN = 3;

export function problem(en: string, zh: string, line = 0): Problem {
  return { severity: 'error', line, message: { en, zh } };
}

export function unknownName(name: string, choices: Iterable<string>): Problem {
  const list = [...choices].join(', ') || '—';
  return problem(`There is no “${name}” here. Choose from: ${list}.`, `这里没有“${name}”。可选：${list}。`);
}

export function notLoaded(what: unknown, line = 0): Problem {
  return problem(`Could not load ${what}`, `无法加载 ${what}`, line);
}

export const NO_WEBGL = problem(
  'This figure needs WebGL2, which is not available right now.',
  '此图需要 WebGL2，但当前无法使用。',
);

/** `run`, if given, is offered as a button: the shader is waiting for the reader's consent. */
export function showProblems(
  box: HTMLElement,
  diagnostics: Diagnostic[],
  language: Language,
  run?: () => void,
): void {
  const zh = language === 'zh';
  const lines = diagnostics
    .filter(({ severity }) => severity !== 'note')
    .sort((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MOST_SHOWN)
    .map(({ severity, line, message }) =>
      h(
        'div',
        { class: severity },
        line ? h('b', {}, zh ? `第 ${line} 行：` : `Line ${line}: `) : '',
        message,
      ),
    );
  box.replaceChildren(...lines);
  if (run) {
    const asks = zh ? '这个着色器要等你确认后才会运行。' : 'This shader runs only when you say so.';
    box.append(h('div', {}, asks), button({ class: 'run' }, run, zh ? '运行' : 'Run'));
  } else if (lines.length) {
    box.append(
      button({ class: 'close', 'aria-label': zh ? '关闭' : 'Dismiss' }, () => box.replaceChildren(), '×'),
    );
  }
}
