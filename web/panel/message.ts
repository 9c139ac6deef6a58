// What a figure has to tell its reader: errors on the picture, and news of their work under the controls.
import { button, h } from '../base/dom.ts';
import { isError, type Problem } from '../base/problem.ts';
import type { Host } from './host.ts';

const MOST_SHOWN = 3;

/** Warnings are for the author, who sees them in the editor. */
export function errorsOf({ problems, session, words }: Host): Problem[] {
  if (session.loading) return [];
  // Other words are on their way, unless that is what failed.
  const errors = problems.filter(isError);
  return errors.filter(({ phrase }) => words.knows(phrase)).slice(0, MOST_SHOWN);
}

export function showErrors(host: Host, errors: Problem[], showLine: (line: number) => void): void {
  const { words, frame, session } = host;
  const box = frame.message;
  const rows = errors.map((error) => {
    const { line, file, message } = words.tell(error);
    const place = file
      ? h('b', {}, `${file}:${line}`)
      : button({ class: 'line' }, () => showLine(line), words.say('line', line));
    return h('div', { class: 'error' }, ...(line ? [place, ' '] : []), message);
  });
  const offer = (phrase: string, act: () => void): void =>
    box.append(button({ class: 'act' }, act, words.say(phrase)));
  box.replaceChildren(...rows);
  box.classList.toggle('failed', rows.length > 0);
  if (errors.some(({ remedy }) => remedy)) offer('try-again', () => host.retry());
  if (errors.some(({ remedy }) => remedy === 'reload')) offer('reload-page', () => location.reload());
  if (session.waiting && !session.loading) {
    box.append(h('div', {}, words.say('waits-for-click')));
    offer('run', () => host.command((each, turn) => each.run(turn)));
  } else if (rows.length && session.lesson) {
    box.append(
      button({ class: 'close', 'aria-label': words.say('dismiss') }, () => box.replaceChildren(), '×'),
    );
  }
}

export function showNotice(host: Host): void {
  const { words, frame, session } = host;
  const { failed, offer } = session.keeper ?? {};
  const act = (phrase: string, run: Parameters<Host['command']>[0]): HTMLElement =>
    button({}, () => host.command(run), words.say(phrase));
  frame.notice.replaceChildren(
    ...(failed ? [h('p', { role: 'alert' }, words.say('not-saved'))] : []),
    ...(offer
      ? [
          h('span', {}, words.say('earlier-edit')),
          act('restore', (each, turn) => each.restore(turn)),
          act('discard', (each) => each.keeper?.discardOffer()),
        ]
      : []),
  );
}
