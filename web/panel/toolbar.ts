// The row of buttons under a figure.
import { button, setAttribute, svg } from '../base/dom.ts';
import { type Drawer, TOOL_NAMES } from './drawer.ts';
import type { Host } from './host.ts';

// By their phrases, and 18 units square.
const ICONS = {
  'play-button': 'M5 3v12l10-6z',
  'pause-button': 'M6 3v12m6-12v12',
  'reset-button': 'M3 10a6 6 0 1 0 .6-3.7M3 2.5v4h4',
  'undo-button': 'M15 10a6 6 0 1 1-.6-3.7M15 2.5v4h-4',
  'editor-button': 'm6 5-4 4 4 4m6-8 4 4-4 4',
  'inspector-button': 'M9 1v4m0 8v4M1 9h4m8 0h4M4 9a5 5 0 1 0 10 0A5 5 0 1 0 4 9',
  'share-button': 'M9 11V2M6 5l3-3 3 3M3 9v7h12V9',
  'export-button': 'M9 2v10M5 8l4 4 4-4M3 16h12',
  'fullscreen-button': 'M3 7V3h4m4 0h4v4m0 4v4h-4m-4 0H3v-4',
} as const;

/** Returns what brings the buttons up to date. */
export function createToolbar(host: Host, drawer: Drawer): () => void {
  const { session, frame } = host;
  const { bar, more, whole, root } = frame;
  const dress = (tool: HTMLButtonElement, name: keyof typeof ICONS): void => {
    const title = host.words.say(name);
    if (tool.title === title) return;
    tool.title = title;
    tool.setAttribute('aria-label', title);
    tool.replaceChildren(
      svg('svg', { viewBox: '0 0 18 18', 'aria-hidden': true }, svg('path', { d: ICONS[name] })),
    );
  };
  const toggleMore = button({ class: 'toggle-more' }, () => {
    more.hidden = !more.hidden;
    update();
  });
  const play = button({}, () => Reflect.set(host.element, 'paused', !session.paused));
  const reset = button({}, () =>
    host.command((each) => {
      each.values[each.values.undone ? 'undoReset' : 'reset']();
      each.save();
    }),
  );
  const tools = TOOL_NAMES.map((name) => ({
    name,
    tool: button({}, () => (drawer.isOpen(name) ? drawer.toggle(name, false) : drawer.reveal(name))),
  }));
  const fullscreen = button({ hidden: !document.fullscreenEnabled }, () =>
    root.fullscreenElement ? document.exitFullscreen() : whole.requestFullscreen(),
  );
  more.hidden = true;
  bar.append(toggleMore, play, reset, ...tools.map(({ tool }) => tool), fullscreen);

  /** Null while they load. */
  let updateFrameTools: (() => void) | null | undefined;

  function update(): void {
    const { lesson, values, edited, paused } = session;
    updateFrameTools?.();
    if (updateFrameTools === undefined && lesson?.passes[0]?.name) {
      updateFrameTools = null;
      host.errand('frame tools', async () => {
        updateFrameTools = (await import('./frames.ts')).createFrameTools(host, play);
        updateFrameTools();
      });
    }
    const moreWord = host.words.say('more');
    toggleMore.hidden = !more.firstChild;
    setAttribute(toggleMore, 'aria-expanded', !more.hidden);
    if (toggleMore.textContent !== moreWord) toggleMore.textContent = moreWord;
    play.hidden = !lesson?.animated;
    dress(play, paused ? 'play-button' : 'pause-button');
    reset.disabled = !values.undone && !values.state.changes.length;
    dress(reset, values.undone ? 'undo-button' : 'reset-button');
    for (const { name, tool } of tools) {
      dress(tool, `${name}-button`);
      setAttribute(tool, 'aria-expanded', drawer.isOpen(name));
      tool.disabled = name !== 'editor' && !lesson && !drawer.isOpen(name);
      tool.classList.toggle('marked', name === 'editor' && edited !== undefined);
    }
    dress(fullscreen, 'fullscreen-button');
  }
  return update;
}
