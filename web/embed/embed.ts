// embed.html: one figure, whose attributes are the query string. A link can come from anyone, so it sets only the
// figure's own attributes, and GLSL that is not from this site waits for a click.
import { catalogues } from 'fogbow:words';
import { languageOf } from '../element/attributes.ts';

const FORMAT_VERSION = 1;
const ATTRIBUTES =
  'lesson src base step values controls steps aspect lang paused time editable poster alt confirm pointer pass files compare listing';
const FLAGS = ['paused', 'editable', 'confirm'];

const query = new URLSearchParams(location.search);
const fragment = new URLSearchParams(location.hash.slice(1));
const figure = document.createElement('fogbow-figure');
for (const name of ATTRIBUTES.split(' ')) {
  const value = query.get(name) ?? fragment.get(name);
  if (value !== null) figure.setAttribute(name, FLAGS.includes(name) ? '' : value);
}

const source = fragment.get('source') ?? query.get('source');
if (source !== null) {
  figure.removeAttribute('lesson');
  figure.removeAttribute('src');
  figure.append(
    Object.assign(document.createElement('script'), { type: 'x-shader/x-fragment', textContent: source }),
  );
}

function isOurs(attribute: string): boolean {
  const { href } = Object.assign(document.createElement('a'), { href: figure.getAttribute(attribute) ?? '' });
  return href.startsWith(`${location.origin}/`);
}
// `files` can stand in for `src` itself, and for whatever a shader of this site includes.
if (source !== null || !isOurs('src') || figure.hasAttribute('files')) figure.setAttribute('confirm', '');
if (!isOurs('poster')) figure.removeAttribute('poster');

document.documentElement.lang = query.get('lang') ?? navigator.language;
const main = document.body.appendChild(document.createElement('main'));
if (Number(query.get('v')) > FORMAT_VERSION) {
  main.textContent = catalogues[languageOf(main)]?.loader['newer-link'] ?? '';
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
