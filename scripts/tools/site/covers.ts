// Pictures that link to a figure, as on the chapters' cards. They are the posters of figures on a page of their own,
// which is there only while `fogbow build` runs.
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

export class Covers {
  readonly #figures: string[] = [];

  readonly site: string;

  constructor(site: string) {
    this.site = site;
  }

  /** Stands for the path, from the site's root, of the poster of a figure with these attributes. */
  request(attributes: Record<string, string>): string {
    const written = Object.entries(attributes).map(([name, value]) => ` ${name}="${value}"`);
    return `cover:${this.#figures.push(`<fogbow-figure${written.join('')}></fogbow-figure>\n`) - 1}:`;
  }

  drawnBy(build: () => void): void {
    const sheet = `${this.site}/covers.html`;
    writeFileSync(sheet, this.#figures.join(''));
    build();
    const paths = readFileSync(sheet, 'utf8').match(/(?<=<img src=")[^"]+/g) ?? [];
    rmSync(sheet);
    for (const name of readdirSync(this.site, { recursive: true, encoding: 'utf8' })) {
      if (!name.endsWith('.html')) continue;
      const html = readFileSync(`${this.site}/${name}`, 'utf8');
      writeFileSync(
        `${this.site}/${name}`,
        html.replace(/cover:(\d+):/g, (_, index) => paths[index] as string),
      );
    }
  }
}
