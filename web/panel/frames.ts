// The toolbar's part for a figure with passes: a menu of their outputs, and a simulation's two buttons.
import { button, h, svg } from '../base/dom.ts';
import type { Lesson } from '../engine/records.ts';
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
  let outputs: { pass: number; output: number; label: string }[] = [];
  const show = (): void => {
    const { pass = -1, output = 0 } = outputs[menu.selectedIndex] ?? {};
    picture.figure.showOutput(pass, output);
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
        label: output ? `${name} · ${output}` : name,
      })),
      ...(depth ? [{ pass, output: DEPTH, label: host.words.say('pass-depth', name) }] : []),
    ]);

  let built: unknown[] = [];
  return () => {
    const [{ lesson }, { words }] = [session, host];
    if (built[0] === lesson && built[1] === words.version) return;
    built = [lesson, words.version];
    for (const [name, d] of Object.entries(ICONS)) {
      const tool = buttons[name as keyof typeof ICONS];
      Object.assign(tool, { title: words.say(name), hidden: !lesson?.simulation });
      tool.setAttribute('aria-label', tool.title);
      tool.replaceChildren(svg('svg', { viewBox: '0 0 18 18', 'aria-hidden': true }, svg('path', { d })));
    }

    // What the reader was looking at stays through an edit.
    const looked = menu.classList.contains('marked') ? menu.value : undefined;
    outputs = lesson ? outputsOf(lesson) : [];
    const own = outputs.findIndex(({ pass, output }) => pass + 1 === lesson?.passes.length && !output);
    menu.replaceChildren(...outputs.map(({ label }) => new Option(label)));
    const kept = outputs.findIndex(({ label }) => label === looked);
    menu.selectedIndex = kept < 0 ? own : kept;
    menu.oninput = () => menu.classList.toggle('marked', menu.selectedIndex !== own);
    menu.classList.toggle('marked', menu.selectedIndex !== own);
    Object.assign(menu, { title: words.say('look-at-pass'), hidden: outputs.length < 2 });
    menu.setAttribute('aria-label', menu.title);
    if (looked) show();
  };
}
