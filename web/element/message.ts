// The box on the picture that shows what is wrong.
import type { Language } from '../engine/records.ts';
import { button, h } from './dom.ts';
import type { Diagnostic } from './types.ts';

const MOST_SHOWN = 3;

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
