// Has the element itself draw pictures, in a headless browser that sees the site through a private server.

import { studioScript } from 'fogbow:runtime';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { lookup } from 'mrmime';
import { failure, type Problem, problem, problemOf } from '../base/problem.ts';
import type { BlobOptions, Param } from '../element/types.ts';
import type { Lesson } from '../engine/records.ts';
import { type Chromium, openChromium } from './chromium.ts';
import { isFile } from './disk.ts';
import { language } from './report.ts';
import { RUNTIME } from './runtime.ts';
import type { Shader } from './shader.ts';
import { ORIGIN, type Site } from './site.ts';
import type { Outcome, Sitting } from './studio-page.ts';
import type { Attributes } from './tags.ts';

/** The attributes that a picture depends on, besides its shader. */
export const DRAWN = ['lesson', 'step', 'values', 'aspect', 'time', 'pointer', 'pass', 'files'];

/** With no sign of life for this long, a shader has hung the browser. */
const PATIENCE_MS = 300_000;
const SMALL_WIDTH = 160;
const PAGE = '<!doctype html><meta charset="utf-8"><script type="module" src="fogbow.js"></script><body>';

export interface Order {
  shader: Shader;
  lesson: Lesson;
  attributes: Attributes;
  options: BlobOptions;
  /** Of the labels in the picture. */
  lang?: string;
  quality?: number;
  /** For a simulation, if it is not to be the file's. */
  widthOnPage?: number;
}

/** `problems` have the lines of the shader. */
export interface Drawn {
  bytes?: Buffer;
  params: Param[];
  problems: Problem[];
}

class Studio {
  #server = createServer((request, response) =>
    this.#answer(request, response).catch(() => response.destroy()),
  );
  /** Other users of this machine can reach the port, but do not have this. */
  #key = randomUUID();
  #chromium?: Chromium;
  /** The page's request for its next sitting. */
  #waiting?: ServerResponse;
  #heard: (message: Outcome | number | null) => void = () => {};

  constructor(readonly site: Site) {}

  async #answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = '', headers } = request;
    if (url === `/studio/${this.#key}`) {
      response.writeHead(200, {
        'content-type': 'text/html',
        'set-cookie': `key=${this.#key}; path=/; samesite=strict`,
      });
      response.end(`${PAGE}<script>${studioScript}</script>`);
    } else if (headers.cookie !== `key=${this.#key}`) response.writeHead(403).end();
    else if (request.method === 'POST') {
      const message = (await json(request)) as Outcome | number | null;
      if (url === '/studio/next') this.#waiting = response;
      else response.end();
      this.#heard(message);
    } else {
      const file = url.startsWith('/studio/') ? join(RUNTIME, basename(url)) : this.site.fileOf(ORIGIN + url);
      if (file && isFile(file))
        response.setHeader('content-type', lookup(file) ?? '').end(readFileSync(file));
      else response.writeHead(404).end();
    }
  }

  /** The page's next message that is not progress. */
  #listen(onProgress?: (share: number) => void): Promise<Outcome | null> {
    let timer: NodeJS.Timeout;
    const heard = new Promise<Outcome | null>((resolve, reject) => {
      timer = setTimeout(() => reject(failure(problem('studio-silent', PATIENCE_MS / 1000))), PATIENCE_MS);
      this.#heard = (message) => {
        if (typeof message !== 'number') return resolve(message);
        timer.refresh();
        onProgress?.(message);
      };
    });
    return Promise.race([heard, (this.#chromium as Chromium).ended]).finally(() => clearTimeout(timer));
  }

  /** The browser starts with the first. Rejects with a `failure` if it cannot. */
  async draw({
    shader,
    lesson,
    attributes,
    options,
    lang = language,
    quality,
    widthOnPage,
  }: Order): Promise<Drawn> {
    if (!this.#chromium) {
      await once(this.#server.listen(0, '127.0.0.1'), 'listening');
      const { port } = this.#server.address() as AddressInfo;
      this.#chromium = openChromium(`http://127.0.0.1:${port}/studio/${this.#key}`);
      await this.#listen();
    }
    const own = shader.files && { base: shader.files.base.replace(ORIGIN, '') };
    const sitting: Sitting = {
      attributes: { ...Object.fromEntries(DRAWN.map((name) => [name, attributes[name]])), ...own, lang },
      source: own && shader.text,
      widthOnPage: lesson.simulation ? Math.min(widthOnPage ?? options.width ?? 1280, 4096) : SMALL_WIDTH,
      options,
      quality,
    };
    this.#waiting?.end(JSON.stringify(sitting));
    const outcome = await this.#listen(options.onProgress).catch(problemOf);
    if (outcome && 'phrase' in outcome) {
      // This figure hung the browser or brought it down. The next gets a new one.
      await this.close();
      return { params: [], problems: [outcome] };
    }
    const { picture, errors, params } = outcome as Outcome;
    return {
      bytes: picture === undefined ? picture : Buffer.from(picture, 'base64'),
      params,
      problems: errors.map(({ line, file, message }) => ({
        ...problem('verbatim', message),
        line,
        file: file && shader.files?.pathOf(file),
      })),
    };
  }

  async close(): Promise<void> {
    await this.#chromium?.close();
    this.#chromium = undefined;
    this.#server.closeAllConnections();
    this.#server.close();
  }
}

export async function withStudio<T>(site: Site, work: (studio: Studio) => Promise<T>): Promise<T> {
  const studio = new Studio(site);
  return work(studio).finally(() => studio.close());
}
