// Cuts the catalogues of web/words into the parts that a reader downloads. A language is named nowhere else.
import { readdirSync, readFileSync } from 'node:fs';

type Sentences = Record<string, string>;

const FOLDER = new URL('../../web/words/', import.meta.url);

export const LANGUAGES = readdirSync(FOLDER).flatMap((file) => file.match(/^\w+(?=\.json$)/) ?? []);

/** By section. */
export function catalogueOf(language: string): Record<string, Sentences> {
  return JSON.parse(readFileSync(new URL(`${language}.json`, FOLDER), 'utf8'));
}

/** `name` is such as `en-figure`, or `en-rest` for all the sections that a figure can start without. */
export function cataloguePart(name: string): Sentences {
  const [language = '', part] = name.split('-');
  const { loader, command, figure = {}, ...rest } = catalogueOf(language);
  return part === 'figure' ? figure : Object.assign({}, ...Object.values(rest));
}

/** The source of `catalogues`, which web/modules.d.ts declares. */
export function catalogueIndex(): string {
  const entries = LANGUAGES.map((language) => {
    const parts = ['figure', 'rest'].map(
      (part) => `${part}: lazy(() => import('fogbow:words/${language}-${part}'))`,
    );
    return `${language}: { loader: ${JSON.stringify(catalogueOf(language).loader)}, ${parts} }`;
  });
  return `{ ${entries} }`;
}
