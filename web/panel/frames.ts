// The toolbar's part for a figure with passes: a menu of their outputs, and a simulation's two buttons.
import { button, h, svg } from '../base/dom.ts';
import { failure } from '../base/problem.ts';
import type { Lesson } from '../engine/records.ts';
import { namesOf, unknownName } from '../session/names.ts';
import type { Host } from './host.ts';

const ICONS = { 'restart-button': 'M4 3v12M15 3v12L7 9z', 'one-frame-button': 'M14 3v12M3 3v12l8-6z' };
const DEPTH = -1;

/** Returns what brings them up to date. */
export function createFrameTools(host: Host, play: HTMLElement): () => void {
  const { picture, session } = host;
  const buttons = {
    'restart-button': button({}, () => host.command((each) => each.seek(0))),
    'one-frame-button': button({}, () => {
      Reflect.set(host.element, 'paused', true);
      host.command((each) => each.seek(each.figure.nextFrame()));
    }),
  };
  const menu = h('select', { class: 'passes' });
  /** `name` is how the `pass` attribute has it. */
  let outputs: { pass: number; output: number; name: string; label: string }[] = [];
  let own = -1;
  const show = (): void => {
    const other = menu.selectedIndex === own ? undefined : outputs[menu.selectedIndex];
    picture.looked = other?.name;
    menu.classList.toggle('marked', Boolean(other));
    picture.figure.showOutput(other?.pass ?? -1, other?.output ?? 0);
    picture.invalidate();
  };
  menu.onchange = show;
  play.before(menu, buttons['restart-button']);
  play.after(buttons['one-frame-button']);

  const outputsOf = ({ passes }: Lesson): typeof outputs =>
    passes.flatMap(({ name, outputs: count, depth }, pass) => [
      ...Array.from({ length: count }, (_, output) => ({
        pass,
        output,
        name: output ? `${name}:${output}` : name,
        label: output ? `${name} · ${output}` : name,
      })),
      ...(depth
        ? [{ pass, output: DEPTH, name: `${name}:depth`, label: host.words.say('pass-depth', name) }]
        : []),
    ]);

  let built: unknown[] = [];
  let complained = false;
  return () => {
    const [{ lesson }, { words }] = [session, host];
    const asked = host.element.getAttribute('pass') ?? undefined;
    const wish = `${session.loads} ${asked}`;
    if (built[0] === lesson && built[1] === words.version && built[2] === wish) return;
    // What the reader was looking at stays through an edit.
    const looked = built[0] && built[2] === wish ? picture.looked : asked;
    built = [lesson, words.version, wish];
    for (const [name, d] of Object.entries(ICONS)) {
      const tool = buttons[name as keyof typeof ICONS];
      Object.assign(tool, { title: words.say(name), hidden: !lesson?.simulation });
      tool.setAttribute('aria-label', tool.title);
      tool.replaceChildren(svg('svg', { viewBox: '0 0 18 18', 'aria-hidden': true }, svg('path', { d })));
    }

    outputs = lesson ? outputsOf(lesson) : [];
    own = outputs.findIndex(({ pass, output }) => pass + 1 === lesson?.passes.length && !output);
    menu.replaceChildren(
      ...outputs.map(({ label }, i) => new Option(i === own ? words.say('pass-last') : label)),
    );
    const kept = outputs.findIndex(({ name }) => name === looked);
    menu.selectedIndex = kept < 0 ? own : kept;
    Object.assign(menu, { title: words.say('look-at-pass'), hidden: outputs.length < 2 });
    menu.setAttribute('aria-label', menu.title);
    show();
    if (asked === undefined && !complained) return;
    complained =
      Boolean(lesson && asked) && session.edited === undefined && !namesOf(outputs).includes(asked ?? '');
    host.errand('pass', async () => {
      if (complained) throw failure(unknownName(asked ?? '', namesOf(outputs)));
    });
  };
}
