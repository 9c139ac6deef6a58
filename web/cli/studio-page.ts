// What runs in the studio's browser: it takes one sitting after another from the command, and sends back the picture.
import type { BlobOptions, Diagnostic, FogbowFigure, Param } from '../element/fogbow.ts';

export interface Sitting {
  attributes: Record<string, string | undefined>;
  /** For a figure that is not a built-in lesson. */
  source?: string;
  /** In CSS pixels. A simulation's state has the size of the figure on the page. */
  widthOnPage: number;
  options: BlobOptions;
  /** From 0 to 1. With it, the picture is a WebP. */
  quality?: number;
}

export interface Outcome {
  /** Base64. Absent if there are errors. */
  picture?: string;
  errors: Pick<Diagnostic, 'line' | 'file' | 'message'>[];
  params: Param[];
}

const send = (path: string, body: unknown): Promise<Response> =>
  fetch(`/studio/${path}`, { method: 'POST', body: JSON.stringify(body) });

async function asWebp(png: Blob, quality: number): Promise<Blob> {
  const bitmap = await createImageBitmap(png);
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  return canvas.convertToBlob({ type: 'image/webp', quality });
}

async function base64Of(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  return (reader.result as string).replace(/.*,/, '');
}

async function draw({ attributes, source, widthOnPage, options, quality }: Sitting): Promise<Outcome> {
  const figure = document.createElement('fogbow-figure') as FogbowFigure;
  for (const [name, value = ''] of Object.entries({ ...attributes, paused: '' }))
    figure.setAttribute(name, value);
  if (source !== undefined)
    figure.append(
      Object.assign(document.createElement('script'), { type: 'x-shader/x-fragment', text: source }),
    );
  figure.style.width = `${widthOnPage}px`;
  document.body.replaceChildren(figure);
  await figure.settled();
  const { params } = figure;
  const errors = figure.diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length) return { errors, params };
  const blob = await figure.toBlob({ ...options, onProgress: (share) => send('progress', share) });
  return { picture: await base64Of(quality ? await asWebp(blob, quality) : blob), errors, params };
}

async function serve(): Promise<void> {
  await customElements.whenDefined('fogbow-figure');
  for (let outcome: Outcome | null = null; ;) {
    const sitting: Sitting = await (await send('next', outcome)).json();
    outcome = await draw(sitting).catch(({ message }) => ({ errors: [{ line: 0, message }], params: [] }));
  }
}

serve();
