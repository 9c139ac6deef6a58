// embed.html: one figure, whose attributes are the query string. A link can come from anyone, so it sets only the
// figure's own attributes, and GLSL that is not from this site waits for a click.

const FORMAT_VERSION = 1;
const ATTRIBUTES =
  'lesson src base step values controls steps aspect lang paused time editable poster alt confirm';

const query = new URLSearchParams(location.search);
const fragment = new URLSearchParams(location.hash.slice(1));
const figure = document.createElement('fogbow-figure');
for (const name of ATTRIBUTES.split(' ')) {
  const value = query.get(name) ?? fragment.get(name);
  if (value !== null) figure.setAttribute(name, value);
}

const source = fragment.get('source') ?? query.get('source');
if (source !== null) {
  figure.removeAttribute('lesson');
  figure.removeAttribute('src');
  figure.append(
    Object.assign(document.createElement('script'), { type: 'x-shader/x-fragment', textContent: source }),
  );
}
const src = figure.getAttribute('src');
const ours = (url: string): boolean =>
  URL.canParse(url, location.href) && new URL(url, location.href).href.startsWith(`${location.origin}/`);
if (source !== null || (src !== null && !ours(src))) figure.setAttribute('confirm', '');

document.documentElement.lang = query.get('lang') ?? navigator.language;
const main = document.body.appendChild(document.createElement('main'));
if (Number(query.get('v')) > FORMAT_VERSION) {
  main.textContent = 'This link needs a newer Fogbow. 这个链接需要更新版本的 Fogbow。';
} else {
  main.append(figure);
}
addEventListener('hashchange', () => location.reload());

// A frame cannot grow with its figure, so embed.css gives the picture the height that the controls leave.
function fit(): void {
  const picture = figure.shadowRoot?.querySelector('[part~=picture]');
  if (!picture) return;
  const height = figure.getBoundingClientRect().height - picture.getBoundingClientRect().height;
  figure.style.setProperty('--controls-height', `${height}px`);
  figure.classList.toggle('fitted', !document.fullscreenElement);
}
// In the next frame, since an observer may not resize what it observes.
new ResizeObserver(() => requestAnimationFrame(fit)).observe(figure);

export {};
