// Puts files and examples into the playground's figure, and sees that the reader's own text is never lost.
import type { FogbowFigure } from '../element/fogbow.ts';

const MAX_SOURCE_BYTES = 256 * 1024;
const DRAFT_KEY = 'fogbow-playground';

function element<Type extends HTMLElement>(selector: string): Type {
  return document.querySelector(selector) as Type;
}

const figure = element<FogbowFigure>('fogbow-figure');
const picker = element<HTMLInputElement>('#file');
const back = element<HTMLButtonElement>('#back');
const problem = element('#problem');

/** Texts of the reader's that a file or an example has replaced, the latest last. */
const replaced: string[] = [];
/** The text as it was loaded, if it can be had again and so need not be kept. */
let pristine = '';

function decode(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

async function open(file: Blob | Promise<Blob>): Promise<void> {
  problem.textContent = '';
  try {
    const blob = await file;
    if (blob.size > MAX_SOURCE_BYTES) {
      problem.textContent = problem.dataset.large ?? '';
      return;
    }
    const text = decode(new Uint8Array(await blob.arrayBuffer()));
    await ready;
    if (figure.source !== pristine) replaced.push(figure.source);
    figure.source = text;
    pristine = figure.source;
    back.hidden = replaced.length === 0;
  } catch {
    problem.textContent = problem.dataset.unreadable ?? '';
  }
}

async function download(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(response.statusText);
  return response.blob();
}

/** The draft outlives a reload and a change of language, for as long as the tab is open. */
async function restoreDraft(): Promise<void> {
  await customElements.whenDefined('fogbow-figure');
  await figure.settled();
  // Not the figure's source, which is already the reader's after a reload.
  pristine = await (await download(figure.getAttribute('src') ?? '')).text();
  const draft: string[] = JSON.parse(sessionStorage.getItem(DRAFT_KEY) ?? '[]');
  const current = draft.pop();
  if (current !== undefined && current !== figure.source) figure.source = current;
  replaced.push(...draft);
  back.hidden = replaced.length === 0;
  addEventListener('pagehide', () => {
    sessionStorage.setItem(DRAFT_KEY, JSON.stringify([...replaced, figure.source]));
  });
}

const ready = restoreDraft().catch(console.error);

back.addEventListener('click', () => {
  if (figure.source !== pristine) replaced.unshift(figure.source);
  figure.source = replaced.pop() ?? figure.source;
  back.hidden = replaced.length === 0;
});

for (const button of document.querySelectorAll<HTMLElement>('[data-example]')) {
  button.addEventListener('click', () => open(download(button.dataset.example ?? '')));
}

picker.addEventListener('change', () => {
  if (picker.files?.[0]) open(picker.files[0]);
  picker.value = '';
});

addEventListener('dragover', (event) => {
  if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
});

// Capturing, because the editor would otherwise insert the file's text at the pointer.
addEventListener(
  'drop',
  (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    event.stopPropagation();
    open(file);
  },
  { capture: true },
);
