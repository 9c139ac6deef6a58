// Still pictures of the site's figures, drawn by the element itself. They are kept in build/posters/ under a
// hash of the C++ that draws, the shader and the attributes, so a rebuild draws only what has changed.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type Attributes, withStudio } from '../studio.ts';

const CACHE = 'build/posters';
const WIDTH = 960;
const WEBP_QUALITY = 0.88;
const MODULES = ['engine.wasm', 'authoring.wasm', 'optics.js'];

const drawnBy = createHash('sha256');
for (const name of MODULES) drawnBy.update(readFileSync(`build/release/wasm/${name}`));

interface Poster {
  /** From the site's root. */
  path: string;
  width: number;
  height: number;
}

export class Posters {
  readonly #wanted = new Map<string, { attributes: Attributes; height: number }>();

  /** Names the poster of a figure with these attributes; `write` draws it. */
  request({ lesson, src, step, values, aspect = '16/9' }: Partial<Attributes>): Poster {
    const example = src?.replace('../', '');
    const shader = readFileSync(example ? `web/site/${example}` : `shaders/lessons/${lesson}.glsl`);
    const picture = JSON.stringify({ lesson, src: example && `site/${example}`, step, values, aspect });
    const name = `${drawnBy.copy().update(shader).update(picture).digest('hex').slice(0, 12)}.webp`;
    const [across = 1, up = 1] = aspect.split('/').map(Number);
    const height = Math.round((WIDTH * up) / across);
    this.#wanted.set(name, { attributes: JSON.parse(picture), height });
    return { path: `posters/${name}`, width: WIDTH, height };
  }

  async write(site: string): Promise<void> {
    const missing = [...this.#wanted].filter(([name]) => !existsSync(`${CACHE}/${name}`));
    if (missing.length > 0) {
      console.error(`==> Drawing ${missing.length} posters`);
      mkdirSync(CACHE, { recursive: true });
      await withStudio(async (studio) => {
        for (const [name, { attributes, height }] of missing) {
          await studio.show(attributes);
          writeFileSync(`${CACHE}/${name}`, await studio.save({ width: WIDTH, height }, WEBP_QUALITY));
        }
      });
    }
    for (const name of readdirSync(CACHE)) if (!this.#wanted.has(name)) rmSync(`${CACHE}/${name}`);
    cpSync(CACHE, `${site}/posters`, { recursive: true });
  }
}
