// Shows one figure from dist/ in a headless Chromium, for the tools that need the product's own pictures.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import sirv from 'sirv';
import type { BlobOptions } from '../../web/element/fogbow.ts';
import { launchChromium } from './chromium.ts';

export type Attributes = Record<string, string>;

export interface Studio {
  page: Page;
  /** Replaces the figure with a new, paused one. Throws if that reports an error. */
  show(attributes: Attributes): Promise<void>;
  /** What `toBlob` returns, or with a quality from 0 to 1, that picture as WebP. */
  save(options: BlobOptions, webpQuality?: number): Promise<Buffer>;
}

const PAGE = '<!doctype html><html lang="en"><script type="module" src="fogbow.js"></script><body>';

async function show(page: Page, attributes: Attributes): Promise<void> {
  const errors = await page.evaluate(async (attributes) => {
    await customElements.whenDefined('fogbow-figure');
    const figure = document.createElement('fogbow-figure');
    for (const [name, value] of Object.entries({ paused: '', ...attributes }))
      figure.setAttribute(name, value);
    document.body.replaceChildren(figure);
    await figure.settled();
    return figure.diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  }, attributes);
  if (errors.length > 0) throw new Error(`${JSON.stringify(attributes)}: ${errors.join('; ')}`);
}

async function save(page: Page, options: BlobOptions, quality?: number): Promise<Buffer> {
  const url = await page.evaluate(
    async ({ options, quality }) => {
      let blob = (await document.querySelector('fogbow-figure')?.toBlob(options)) as Blob;
      if (quality) {
        const bitmap = await createImageBitmap(blob);
        const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
        canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
        blob = await canvas.convertToBlob({ type: 'image/webp', quality });
      }
      const reader = new FileReader();
      reader.readAsDataURL(blob);
      await new Promise((resolve) => reader.addEventListener('loadend', resolve));
      return reader.result as string;
    },
    { options, quality },
  );
  return Buffer.from(url.slice(url.indexOf(',')), 'base64');
}

export async function withStudio(work: (studio: Studio) => Promise<void>, pixelRatio = 1): Promise<void> {
  const browser = await launchChromium();
  const files = sirv('dist', { dev: true });
  const server = createServer((request, response) => {
    if (request.url === '/') response.setHeader('content-type', 'text/html').end(PAGE);
    else files(request, response);
  }).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    const page = await browser.newPage({
      viewport: { width: 320, height: 600 },
      deviceScaleFactor: pixelRatio,
    });
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await work({
      page,
      show: (attributes) => show(page, attributes),
      save: (options, quality) => save(page, options, quality),
    });
  } finally {
    await browser.close();
    server.close();
  }
}
