// The list under the editor: every error, warning and note, each with the way to its line.
import { button, h } from '../base/dom.ts';
import type { Problem } from '../base/problem.ts';
import type { Words } from '../words/words.ts';

const ORDER = ['error', 'warning', 'note'];

export function listNotes(
  list: HTMLElement,
  problems: Problem[],
  words: Words,
  goTo: (line: number) => void,
): void {
  const rank = ({ severity }: Problem): number => ORDER.indexOf(severity);
  const items = [...problems]
    .sort((a, b) => rank(a) - rank(b) || a.line - b.line)
    .map((each) => {
      const { severity, line, file, message } = words.tell(each);
      const place = file
        ? h('b', {}, `${file}:${line}`)
        : button({}, () => goTo(line), words.say('line', line));
      return h('li', { class: severity }, line ? place : '', h('span', {}, message));
    });
  list.setAttribute('aria-label', words.say('notes'));
  list.replaceChildren(...items);
}
