// The Share panel: the figure as it stands, as a link, an element or an iframe.
import { adoptStyle, button, h } from './dom.ts';
import type { OpenFeature } from './features.ts';
import { attributesOf } from './link.ts';
import css from './share.css?text';
import type { View } from './view.ts';

const WORDS = {
  en: { link: 'Link', element: 'Element', iframe: 'Iframe', copy: 'Copy', copied: 'Copied' },
  zh: { link: '链接', element: '元素', iframe: 'iframe', copy: '复制', copied: '已复制' },
};

/** The browser does the escaping. */
function markup(tag: string, attributes: Record<string, string>, ...children: Node[]): string {
  // A document with no window runs no custom element and fetches no frame.
  const element = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element.outerHTML;
}

function elementSnippet(view: View): string {
  const attributes = attributesOf(view);
  const script = markup('script', {
    type: 'module',
    src: new URL(view.loaders.scriptName, view.loaders.embedUrl).href,
  });
  if ('lesson' in attributes || 'src' in attributes)
    return `${script}\n${markup('fogbow-figure', attributes)}`;
  if (view.lesson?.samplers.some(({ url }) => url)) attributes.base = view.sources.base;
  // <pre> takes any text, where a script would end at "</script>". With its line breaks escaped the snippet is one
  // line, so Markdown does not end it at a blank one.
  const code = h('pre', {}, h('code', {}, view.sources.text));
  return `${script}\n${markup('fogbow-figure', attributes, code).replaceAll('\n', '&#10;')}`;
}

function iframeSnippet(view: View): string {
  const { picture, bar, canvas } = view.frame;
  const { width, top } = picture.getBoundingClientRect();
  const height = Math.ceil(bar.getBoundingClientRect().bottom - top);
  return markup('iframe', {
    src: view.link,
    title: canvas.ariaLabel ?? '',
    width: String(Math.round(width)),
    height: String(height),
    style: 'max-width:100%;border:0',
    loading: 'lazy',
    allow: 'fullscreen; clipboard-write',
  });
}

export const open: OpenFeature = (view, box) => {
  adoptStyle(view.frame.root, css);
  box.className = 'share';
  const makers = { link: (each: View) => each.link, element: elementSnippet, iframe: iframeSnippet };
  const rows = (['link', 'element', 'iframe'] as const).map((kind) => {
    const label = h('label', { for: `share-${kind}` });
    const field = h('textarea', { id: `share-${kind}`, readonly: true, rows: 1, wrap: 'off' });
    field.onfocus = () => field.select();
    const copy = button({}, async () => {
      field.value = makers[kind](view);
      field.select();
      // The clipboard's own API is missing on plain http, where many blogs are previewed.
      if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
      else document.execCommand('copy');
      copy.textContent = WORDS[view.language].copied;
    });
    box.append(label, field, copy);
    return { kind, label, field, copy };
  });
  const update = (frame: boolean): void => {
    if (frame) return;
    const words = WORDS[view.language];
    for (const { kind, label, field, copy } of rows) {
      label.textContent = words[kind];
      field.value = makers[kind](view);
      copy.textContent = words.copy;
      copy.ariaLabel = `${words.copy} ${words[kind]}`;
    }
  };
  update(false);
  view.listeners.add(update);
  return () => view.listeners.delete(update);
};
