// The list under the editor: every error, warning and note, each with the way to its line, and a button
// that follows its advice.
import type { Text } from '@codemirror/state';
import { button, h } from '../base/dom.ts';
import type { Problem } from '../base/problem.ts';
import type { Words } from '../words/words.ts';

const ORDER = ['error', 'warning', 'note'];

/** The change that puts a problem's annotations in `doc`. */
export function insertionFor({ line, file, fix }: Problem, doc: Text): { from: number; insert: string } {
  const text = fix?.text ?? '';
  if (file || line < 1 || line > doc.lines) return { from: doc.length, insert: `\n${text}` };
  const { from, to, text: code } = doc.line(line);
  if (!fix?.ownLines) return { from: to, insert: ` ${text}` };
  const indent = code.slice(0, code.length - code.trimStart().length);
  return { from, insert: `${text.replace(/^/gm, indent)}\n` };
}

export function listNotes(
  list: HTMLElement,
  problems: Problem[],
  words: Words,
  goTo: (line: number) => void,
  insert: (advice: Problem) => void,
): void {
  const rank = ({ severity }: Problem): number => ORDER.indexOf(severity);
  const items = [...problems]
    .sort((a, b) => rank(a) - rank(b) || a.line - b.line)
    .map((each) => {
      const { severity, line, file, message } = words.tell(each);
      const place = file
        ? h('b', {}, `${file}:${line}`)
        : button({}, () => goTo(line), words.say('line', line));
      const action = each.fix
        ? button({ class: 'insert' }, () => insert(each), words.say('insert-annotation'))
        : '';
      return h('li', { class: severity }, line ? place : '', h('span', {}, message), action);
    });
  list.setAttribute('aria-label', words.say('notes'));
  list.replaceChildren(...items);
}
