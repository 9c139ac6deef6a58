// The Share panel: the figure as it stands, as a link, an element or an iframe, or the reason why it cannot be one.
import { fetchAsset } from '../assets/shelf.ts';
import { button, h } from '../base/dom.ts';
import { dataUrlOf, MOST_LINKED_BYTES } from '../base/files.ts';
import { isError } from '../base/problem.ts';
import { adoptStyle } from '../base/styles.ts';
import type { Host, Tool } from '../panel/host.ts';
import { type Attributes, embedUrlOf, isOnline, linkTo } from './link.ts';
import css from './share.css?text';
import { elementSnippet, iframeSnippet } from './snippets.ts';

/** Of a file in an element. More would make a post too long to edit. */
const MOST_PACKED_BYTES = 4 * 2 ** 20;
/** Chromium's. */
const LONGEST_URL = 2 ** 21;
/** The copies follow a slider this far apart. */
const REST_MS = 150;

const KINDS = ['share-link', 'share-element', 'share-iframe'] as const;
type Kind = (typeof KINDS)[number];

/** Only this site can be asked. */
async function ask(url: string): Promise<Response | undefined> {
  return isOnline(url) && url.startsWith(`${location.origin}/`)
    ? fetch(url).catch(() => undefined)
    : undefined;
}

/** Many sites answer for a missing file with their front page. */
async function isMissing(embedUrl: string): Promise<boolean> {
  return (await (await ask(embedUrl))?.text())?.includes('embed.js') === false;
}

/** Whether any other site may load the module, which is a small part of the standalone script. */
async function isOpenToAll(embedUrl: string): Promise<boolean> {
  const response = await ask(embedUrl.replace(/[^/]*$/, 'fogbow.js'));
  return Boolean(response?.ok) && response?.headers.get('Access-Control-Allow-Origin') === '*';
}

class Share implements Tool {
  #rows = KINDS.map((kind) => {
    const field = h('textarea', { id: kind, readonly: true, rows: 1, wrap: 'off' });
    const copy = button({}, () => this.#copy(kind, field, copy));
    field.onfocus = () => {
      field.value = this.#textOf(kind);
      field.select();
    };
    return { kind, field, copy, label: h('label', { for: kind }) };
  });
  #remarks = h('div', { role: 'status' });
  #unpublished = false;
  #openToAll = false;
  #askedModels = new Set<string>();
  #packed = new WeakMap<Blob, string>();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly host: Host,
    box: HTMLElement,
  ) {
    adoptStyle(host.frame.root, css);
    box.className = 'share';
    box.append(...this.#rows.flatMap(({ label, field, copy }) => [label, field, copy]), this.#remarks);
    isMissing(embedUrlOf()).then(async (missing) => {
      this.#unpublished = missing;
      this.#openToAll = !missing && Boolean(import.meta.url) && (await isOpenToAll(embedUrlOf()));
      this.#show();
    });
    this.#show();
  }

  update(drawn: boolean): void {
    // A draw may follow the pointer, or an image that has arrived. One that follows the clock changes no copy.
    const { lesson, paused } = this.host.session;
    if (drawn && lesson?.animated && !paused) return;
    this.#timer ??= setTimeout(() => this.#show(), REST_MS);
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  get #used(): [name: string, file: Blob][] {
    return [...(this.host.session.files?.used ?? [])];
  }

  /** A built page draws its models from another form, and a copy needs their own files. */
  #readModels(): void {
    const { lesson, files } = this.host.session;
    if (!lesson || !files) return;
    for (const request of lesson.assets) {
      const [name = ''] = request.urls;
      if (request.kind !== 'model' || files.used.has(name) || this.#askedModels.has(name)) continue;
      this.#askedModels.add(name);
      this.host.errand(`share ${name}`, async () => {
        // The figure itself tells of one that cannot be read.
        const loaded = await fetchAsset({ ...request, packed: undefined }, lesson, files).catch(() => {});
        for (const entry of loaded?.used ?? []) files.used.set(...entry);
        this.#show();
      });
    }
  }

  #textOf(kind: Kind): string {
    if (kind !== 'share-element') return kind === 'share-link' ? linkTo(this.host) : iframeSnippet(this.host);
    const packed: Attributes = {};
    for (const [name, file] of this.#used)
      if (this.#packed.has(file)) packed[name] = this.#packed.get(file) ?? '';
    return elementSnippet(this.host, packed, this.#openToAll);
  }

  #copy(kind: Kind, field: HTMLTextAreaElement, copy: HTMLButtonElement): void {
    field.value = this.#textOf(kind);
    field.select();
    // Unlike navigator.clipboard, this works on plain http and in a frame that was granted nothing.
    if (document.execCommand('copy')) {
      copy.textContent = this.host.words.say('copied');
      copy.setAttribute('aria-label', copy.textContent);
    }
    copy.focus();
  }

  /** The sentence that says why this kind of copy would not open. */
  #obstacle(kind: Kind): string | undefined {
    const { words, session } = this.host;
    const isElement = kind === 'share-element';
    const most = isElement ? MOST_PACKED_BYTES : MOST_LINKED_BYTES;
    const isLocal = (name: string): boolean => !isOnline(String(session.files?.locate(name)));
    const [tooLarge] = this.#used.find(([name, file]) => file.size > most && isLocal(name)) ?? [];
    if (!isElement && !isOnline(embedUrlOf())) return words.say('share-from-disk');
    if (tooLarge)
      return words.say(isElement ? 'share-large-element' : 'share-large-link', tooLarge, most / 2 ** 20);
    return !isElement && linkTo(this.host).length > LONGEST_URL ? words.say('share-long-link') : undefined;
  }

  #show(): void {
    const { words, problems } = this.host;
    this.#timer = undefined;
    this.#readModels();
    const remarks = new Set<string>();
    if (this.#unpublished) remarks.add(words.say('share-unpublished'));
    if (problems.some(isError)) remarks.add(words.say('share-broken'));
    if (this.host.session.lesson?.simulation) remarks.add(words.say('share-replayed'));
    let packing = false;
    for (const [name, file] of this.#used) {
      if (file.size > MOST_PACKED_BYTES) remarks.add(words.say('share-needs-cors', name));
      else if (!this.#packed.has(file)) {
        packing = true;
        this.host.errand('share', async () => {
          this.#packed.set(file, await dataUrlOf(file));
          this.#show();
        });
        break;
      }
    }
    for (const { kind, label, field, copy } of this.#rows) {
      const obstacle = this.#obstacle(kind);
      if (obstacle) remarks.add(obstacle);
      const text = obstacle || (packing && kind === 'share-element') ? '' : this.#textOf(kind);
      label.textContent = words.say(kind);
      field.disabled = copy.disabled = !text;
      if (field.value === text && copy.dataset.words === words.version) continue;
      field.value = text;
      copy.dataset.words = words.version;
      copy.textContent = words.say('copy');
      copy.setAttribute('aria-label', `${words.say('copy')} ${words.say(kind)}`);
    }
    if ([...remarks].join('') !== this.#remarks.textContent)
      this.#remarks.replaceChildren(...[...remarks].map((text) => h('p', {}, text)));
  }
}

export const open = (host: Host, box: HTMLElement): Tool => new Share(host, box);
