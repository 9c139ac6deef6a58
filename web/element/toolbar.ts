// The row of buttons under a figure.
import type { Language } from '../engine/records.ts';
import { button, svg } from './dom.ts';
import { FEATURES, type Feature } from './features.ts';
import type { View } from './view.ts';

// English, Chinese, and an icon 18 units square.
const TOOLS = {
  play: ['Play', '播放', 'M5 3v12l10-6z'],
  pause: ['Pause', '暂停', 'M6 3v12m6-12v12'],
  reset: ['Reset', '重置', 'M3 10a6 6 0 1 0 .6-3.7M3 2.5v4h4'],
  undo: ['Undo reset', '撤销重置', 'M15 10a6 6 0 1 1-.6-3.7M15 2.5v4h-4'],
  editor: ['Code', '代码', 'm6 5-4 4 4 4m6-8 4 4-4 4'],
  inspector: ['Inspect a pixel', '查看像素', 'M9 1v4m0 8v4M1 9h4m8 0h4M4 9a5 5 0 1 0 10 0A5 5 0 1 0 4 9'],
  share: ['Share', '分享', 'M9 11V2M6 5l3-3 3 3M3 9v7h12V9'],
  export: ['Export an image', '导出图片', 'M9 2v10M5 8l4 4 4-4M3 16h12'],
  fullscreen: ['Full screen', '全屏', 'M3 7V3h4m4 0h4v4m0 4v4h-4m-4 0H3v-4'],
} as const;

function dress(tool: HTMLButtonElement, name: keyof typeof TOOLS, language: Language): void {
  const [en, zh, d] = TOOLS[name];
  const title = language === 'zh' ? zh : en;
  if (tool.title === title) return;
  tool.title = tool.ariaLabel = title;
  tool.replaceChildren(svg('svg', { viewBox: '0 0 18 18', 'aria-hidden': true }, svg('path', { d })));
}

/** Returns what brings the buttons up to date. */
export function createToolbar(view: View): (language: Language, open: (feature: Feature) => boolean) => void {
  const { bar, more, picture, root } = view.frame;
  const toggleMore = button({ class: 'toggle-more' }, () => {
    more.hidden = !more.hidden;
    view.changed();
  });
  const play = button({}, () => Reflect.set(view.element, 'paused', !view.picture.paused));
  const reset = button({}, () => view.whenLoaded(view.undoReset ?? (() => view.reset())));
  const features = (Object.keys(FEATURES) as Feature[]).map((name) => ({
    name,
    tool: button({}, () => view.panel.toggle(name)),
  }));
  const fullscreen = button({ hidden: !document.fullscreenEnabled }, () =>
    root.fullscreenElement ? document.exitFullscreen() : picture.parentElement?.requestFullscreen(),
  );
  more.hidden = true;
  bar.append(toggleMore, play, reset, ...features.map(({ tool }) => tool), fullscreen);

  return (language, open) => {
    const { lesson, sources, state, undoReset } = view;
    toggleMore.hidden = !more.firstChild;
    toggleMore.ariaExpanded = String(!more.hidden);
    toggleMore.textContent = language === 'zh' ? '更多' : 'More';
    play.hidden = !lesson?.animated;
    dress(play, view.picture.paused ? 'play' : 'pause', language);
    reset.disabled = !undoReset && !state.changes.length && sources.edited === undefined;
    dress(reset, undoReset ? 'undo' : 'reset', language);
    for (const { name, tool } of features) {
      dress(tool, name, language);
      tool.ariaExpanded = String(open(name));
      tool.disabled = name !== 'editor' && !lesson && !open(name);
    }
    dress(fullscreen, 'fullscreen', language);
  };
}
