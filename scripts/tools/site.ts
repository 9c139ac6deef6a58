// Builds the tutorial, dist/site/, from the Markdown in web/site/ and the element in dist/.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Eleventy from '@11ty/eleventy';
import { bundle } from 'lightningcss';
import { build } from 'rolldown';
import { createMarkdown } from './site/markdown.ts';
import { Posters } from './site/posters.ts';
import { InlineStyles } from './site/styles.ts';

const SOURCE = 'web/site';
const SITE = 'dist/site';
const FONT_FILES = 'node_modules/@fontsource-variable/source-serif-4';

interface PageData {
  page: { filePathStem: string };
  chapter?: number;
}

/** `/zh/fog` is served as `zh/fog.html`, and `/en/fog` as `fog.html`. */
function locate({ page }: PageData) {
  const [, lang, slug] = page.filePathStem.split('/');
  return lang === 'en'
    ? { lang, slug, root: '', permalink: `${slug}.html`, translation: `zh/${slug}.html` }
    : { lang, slug, root: '../', permalink: `zh/${slug}.html`, translation: `../${slug}.html` };
}

async function writePages(posters: Posters, styles: InlineStyles): Promise<void> {
  const markdown = await createMarkdown(posters);
  const computed = (['lang', 'slug', 'root', 'permalink', 'translation'] as const).map((key) => [
    key,
    (data: PageData) => locate(data)[key],
  ]);
  const eleventy = new Eleventy(SOURCE, SITE, {
    quietMode: true,
    configPath: false,
    config(config) {
      config.setTemplateFormats(['md']);
      config.setIncludesDirectory('layouts');
      config.setLibrary('md', markdown);
      config.addGlobalData('layout', 'page.njk');
      config.addGlobalData('templateEngineOverride', 'njk,md');
      config.addGlobalData('strings', JSON.parse(readFileSync(`${SOURCE}/strings.json`, 'utf8')));
      config.addGlobalData('eleventyComputed', Object.fromEntries(computed));
      config.addFilter('poster', (attributes: Record<string, string>) => posters.request(attributes).path);
      config.addTransform('styles', (html) => styles.extract(html));
      for (const lang of ['en', 'zh']) {
        config.addCollection(lang, (pages) =>
          pages
            .getFilteredByGlob(`${SOURCE}/${lang}/*.md`)
            .filter(({ data }) => data.chapter)
            .sort((a, b) => (a.data.chapter ?? 0) - (b.data.chapter ?? 0)),
        );
      }
    },
  });
  await eleventy.write();
}

function copyFiles(): void {
  for (const name of readdirSync('dist')) {
    if (name !== 'site' && name !== 'types' && name !== 'command')
      cpSync(`dist/${name}`, `${SITE}/fogbow/${name}`, { recursive: true });
  }
  cpSync(`${SOURCE}/examples`, `${SITE}/examples`, { recursive: true });
  cpSync(`${SOURCE}/assets/icon.svg`, `${SITE}/assets/icon.svg`);

  for (const style of ['normal', 'italic']) {
    const name = `source-serif-4-latin-wght-${style}.woff2`;
    cpSync(`${FONT_FILES}/files/${name}`, `${SITE}/assets/fonts/${name}`);
  }
  cpSync(`${FONT_FILES}/LICENSE`, `${SITE}/assets/fonts/LICENSE.txt`);

  cpSync('node_modules/katex/dist/fonts', `${SITE}/assets/katex/fonts`, {
    recursive: true,
    filter: (path) => !/\.(ttf|woff)$/.test(path),
  });
  cpSync('node_modules/katex/dist/katex.min.css', `${SITE}/assets/katex/katex.min.css`);
  cpSync('node_modules/katex/LICENSE', `${SITE}/assets/katex/LICENSE.txt`);
}

function writeStylesheet(styles: InlineStyles): void {
  // Flattens nested rules for browsers that lack them. A version's major number sits in its third byte.
  const targets = { chrome: 111 << 16, firefox: 115 << 16, safari: 16 << 16 };
  const { code } = bundle({ filename: `${SOURCE}/assets/site.css`, minify: true, targets });
  writeFileSync(`${SITE}/assets/site.css`, code + styles.stylesheet());
}

rmSync(SITE, { recursive: true, force: true });
const posters = new Posters();
const styles = new InlineStyles();
await writePages(posters, styles);
copyFiles();
writeStylesheet(styles);
await build({
  input: [`${SOURCE}/reading.ts`, `${SOURCE}/playground.ts`],
  output: { dir: `${SITE}/assets`, minify: true },
});
await posters.write(SITE);
