// The Share panel: the figure as it stands, as a link, an element or an iframe.
import { adoptStyle, button, h } from './dom.ts';
import type { OpenFeature } from './features.ts';
import { attributesOf, baseOf, embedUrlOf } from './link.ts';
import css from './share.css?text';
import type { View } from './view.ts';

const WORDS = {
  en: {
    link: 'Link',
    element: 'Element',
    iframe: 'Iframe',
    copy: 'Copy',
    copied: 'Copied',
    missing: 'This site has not published Fogbow’s embed.html, so these copies will not open.',
  },
  zh: {
    link: '链接',
    element: '元素',
    iframe: 'iframe',
    copy: '复制',
    copied: '已复制',
    missing: '本站没有发布 Fogbow 的 embed.html，复制出去的内容将无法打开。',
  },
};

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };

/** Also line breaks and braces, since Markdown ends HTML at a blank line and templates read braces. */
function escaped(text: string): string {
  return text.replace(/[&<>"\r\n{}]/g, (each) => `&${ENTITIES[each] ?? `#${each.charCodeAt(0)}`};`);
}

// Written as text: a strict Content Security Policy objects to a style attribute even on an unattached element.
function startTag(tag: string, attributes: Record<string, string>): string {
  const pairs = Object.entries(attributes).map(([name, value]) => ` ${name}="${escaped(value)}"`);
  return `<${tag}${pairs.join('')}>`;
}

function elementSnippet(view: View): string {
  // The standalone script is no module, and so has no `import.meta.url`.
  const isModule = Boolean(import.meta.url);
  const src = embedUrlOf(view).replace(/[^/]*$/, isModule ? 'fogbow.js' : 'fogbow.standalone.js');
  const attributes = attributesOf(view);
  const builtIn = 'lesson' in attributes;
  // Markdown leaves HTML alone only after a start tag that has a line to itself.
  return [
    `${startTag('script', isModule ? { type: 'module', src } : { src })}</script>`,
    startTag('fogbow-figure', builtIn ? attributes : { ...attributes, ...baseOf(view) }),
    // The text and not its `src`, which another site may not read. <pre> takes any text, and a script does not.
    ...(builtIn ? [] : [`<pre><code>${escaped(view.sources.text)}</code></pre>`]),
    '</fogbow-figure>',
  ].join('\n');
}

/** Only this site can be asked, and many answer for a missing file with their front page. */
async function isMissing(embedUrl: string): Promise<boolean> {
  if (!embedUrl.startsWith('http') || !embedUrl.startsWith(`${location.origin}/`)) return false;
  const page = await fetch(embedUrl).then(
    (response) => response.text(),
    () => undefined,
  );
  return page?.includes('embed.js') === false;
}

function iframeSnippet(view: View): string {
  const { steps, caption, aids, bar, canvas, aspect } = view.frame;
  const width = bar.offsetWidth;
  // A copy opens with "More" and the drawer closed.
  const rows = [steps, caption, aids.parentElement, bar];
  const height = rows.reduce((sum, row) => sum + (row?.offsetHeight ?? 0), width / (aspect || 16 / 9));
  const tag = startTag('iframe', {
    src: view.link,
    title: canvas.ariaLabel ?? '',
    width: String(width),
    height: String(Math.ceil(height)),
    style: 'max-width:100%;border:0',
    loading: 'lazy',
    allow: 'fullscreen',
  });
  return `${tag}</iframe>`;
}

export const open: OpenFeature = (view, box) => {
  adoptStyle(view.frame.root, css);
  box.className = 'share';
  const makers = { link: (each: View) => each.link, element: elementSnippet, iframe: iframeSnippet };
  const rows = (['link', 'element', 'iframe'] as const).map((kind) => {
    const label = h('label', { for: `share-${kind}` });
    const field = h('textarea', { id: `share-${kind}`, readonly: true, rows: 1, wrap: 'off' });
    field.onfocus = () => field.select();
    const copy = button({}, () => {
      field.value = makers[kind](view);
      field.select();
      // Unlike navigator.clipboard, this works on plain http and in a frame that was granted nothing.
      if (document.execCommand('copy')) copy.textContent = copy.ariaLabel = WORDS[view.language].copied;
      copy.focus();
    });
    box.append(label, field, copy);
    return { kind, label, field, copy };
  });
  const warning = box.appendChild(h('p', { hidden: true }));
  isMissing(embedUrlOf(view)).then((missing) => warning.toggleAttribute('hidden', !missing));
  const update = (frame: boolean): void => {
    if (frame) return;
    const words = WORDS[view.language];
    warning.textContent = words.missing;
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
