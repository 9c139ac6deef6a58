// Builds the tutorial, dist/site/, from the Markdown in web/site/ and docs/. `fogbow build` then finishes it, as
// it would anybody's site.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Eleventy from '@11ty/eleventy';
import { bundle } from 'lightningcss';
import { build } from 'rolldown';
import { Covers } from './site/covers.ts';
import { manualPages } from './site/manual.ts';
import { createMarkdown } from './site/markdown.ts';
import { InlineStyles } from './site/styles.ts';

const SOURCE = 'web/site';
const SITE = 'dist/site';
const FONT_FILES = 'node_modules/@fontsource-variable/source-serif-4';
/** The docs show other generators' templates, which are not ours to fill. */
const MARKDOWN_ONLY = '---\ntemplateEngineOverride: md\n---\n';

interface PageData {
  page: { filePathStem: string };
  chapter?: number;
}

/** `/zh/fog` is served as `zh/fog.html`, and `/en/fog` as `fog.html`. `home` leads to the top of the page's language. */
function locate({ page }: PageData) {
  const [, lang, ...path] = page.filePathStem.split('/');
  const [slug, home] = [path.join('/'), '../'.repeat(path.length - 1)];
  return lang === 'en'
    ? { lang, slug, home, root: home, permalink: `${slug}.html`, translation: `${home}zh/${slug}.html` }
    : {
        lang,
        slug,
        home,
        root: `${home}../`,
        permalink: `zh/${slug}.html`,
        translation: `${home}../${slug}.html`,
      };
}

async function writePages(covers: Covers, styles: InlineStyles): Promise<void> {
  const markdown = await createMarkdown();
  const manuals = { en: await manualPages('en'), zh: await manualPages('zh') };
  const computed = (['lang', 'slug', 'home', 'root', 'permalink', 'translation'] as const).map((key) => [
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
      config.addFilter('poster', (attributes: Record<string, string>) => covers.request(attributes));
      config.addTransform('styles', (html) => styles.extract(html));
      config.addGlobalData('release', JSON.parse(readFileSync('package.json', 'utf8')).version);
      config.ignores.add(`${SOURCE}/manual.*/**`);
      for (const [lang, pages] of Object.entries(manuals)) {
        const manual = pages.map(({ name, title }) => ({ name, title }));
        for (const { markdown, ...data } of pages)
          config.addTemplate(`${lang}/manual/${data.name}.md`, `${MARKDOWN_ONLY}${markdown}`, {
            ...data,
            manual,
          });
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
  cpSync('node_modules/idb/LICENSE', `${SITE}/assets/idb.LICENSE.txt`);
  cpSync('node_modules/katex/LICENSE', `${SITE}/assets/katex/LICENSE.txt`);
}

function writeStylesheet(styles: InlineStyles): void {
  // Flattens nested rules for browsers that lack them. A version's major number sits in its third byte.
  const targets = { chrome: 111 << 16, firefox: 115 << 16, safari: 16 << 16 };
  const { code } = bundle({ filename: `${SOURCE}/assets/site.css`, minify: true, targets });
  writeFileSync(`${SITE}/assets/site.css`, code + styles.stylesheet());
}

rmSync(SITE, { recursive: true, force: true });
const covers = new Covers(SITE);
const styles = new InlineStyles();
await writePages(covers, styles);
copyFiles();
writeStylesheet(styles);
await build({
  input: [`${SOURCE}/reading.ts`, `${SOURCE}/playground.ts`],
  output: { dir: `${SITE}/assets`, minify: true },
});
const run = (...args: string[]): unknown => execFileSync(process.execPath, args, { stdio: 'inherit' });
run('scripts/tools/release.ts', `${SITE}/download`);
covers.drawnBy(() => run('dist/command/fogbow.js', 'build', SITE, '--cache', 'build/posters'));
