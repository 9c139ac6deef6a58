// A figure as HTML for another page. Written as text: a strict Content Security Policy objects to a style attribute
// even on an unattached element.
import { h } from '../base/dom.ts';
import { asEntity, escaped, startTag } from '../base/markup.ts';
import { adoptStyle } from '../base/styles.ts';
import frameCss from '../element/frame.css?text';
import type { Host } from '../panel/host.ts';
import panelCss from '../panel/panel.css?text';
import { type Attributes, attributesOf, embedUrlOf, filesOf, isOnline, linkTo } from './link.ts';

/** A column of text is seldom wider. */
const WIDEST_IFRAME = 720;

/** Markdown ends HTML at a blank line, and templates read braces. */
const shielded = (html: string): string => html.replace(/[\r\n{}]/g, asEntity);

/**
 * Another site may read nothing from this one unless it sends CORS headers. So the shader is text, its files are
 * `packed` as data: URLs, and the script is the classic one that needs no other file, unless the module is `openToAll`.
 */
export function elementSnippet(host: Host, packed: Attributes, openToAll: boolean): string {
  const folder = embedUrlOf().replace(/[^/]*$/, '');
  const script: Attributes = openToAll
    ? { type: 'module', src: `${folder}fogbow.js` }
    : { src: `${isOnline(folder) ? folder : ''}fogbow.standalone.js`, defer: '' };
  const attributes = attributesOf(host);
  const builtIn = 'lesson' in attributes;
  // Markdown leaves HTML alone only after a start tag that has a line to itself.
  return [
    `${startTag('script', script)}</script>`,
    startTag('fogbow-figure', builtIn ? attributes : { ...attributes, ...filesOf(host, packed) }),
    // <pre> takes any text, and a script does not.
    ...(builtIn ? [] : [`<pre><code>${escaped(host.session.text)}</code></pre>`]),
    '</fogbow-figure>',
  ]
    .map(shielded)
    .join('\n');
}

/** Of the figure as embed.html shows it: with its panels closed, and with none of this page's styles. */
function plainHeight({ frame }: Host, width: number): number {
  const stand = document.body.appendChild(h('div'));
  stand.style.cssText = `all: initial; position: fixed; display: block; visibility: hidden; width: ${width}px; --fogbow-font: initial`;
  const root = stand.attachShadow({ mode: 'open' });
  const copy = root.appendChild(frame.whole.cloneNode(true) as HTMLElement);
  for (const css of [frameCss, panelCss]) adoptStyle(root, css);
  for (const part of copy.querySelectorAll('.more, .notice, .drawer')) part.remove();
  const { height } = copy.getBoundingClientRect();
  stand.remove();
  return Math.ceil(height);
}

function titleOf({ element, session, words }: Host): string {
  const { lesson, steps } = session;
  const titles = [lesson?.title, steps.find(({ name }) => name === lesson?.step)?.title].map((each) =>
    words.pick(each),
  );
  return element.getAttribute('alt') || titles.filter(Boolean).join(' · ') || words.say('a-picture');
}

export function iframeSnippet(host: Host): string {
  const width = Math.min(host.frame.whole.offsetWidth, WIDEST_IFRAME);
  const tag = startTag('iframe', {
    src: linkTo(host),
    title: titleOf(host),
    width: String(width),
    height: String(plainHeight(host, width)),
    style: 'max-width:100%;border:0',
    loading: 'lazy',
    allow: 'fullscreen',
  });
  return shielded(`${tag}</iframe>`);
}
