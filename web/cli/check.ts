// `fogbow check`: finds the mistakes in shaders and posts, with no browser.
import { resolve } from 'node:path';
import { type Problem, problem, problemOf } from '../base/problem.ts';
import { filesIn, isFile, isFolder } from './disk.ts';
import { figuresInSite } from './excerpts.ts';
import { figuresOf } from './figures.ts';
import { isHtml, isMarkdown, Post } from './post.ts';
import { checkProse } from './prose.ts';
import { conclude, counts, progress, report } from './report.ts';
import { shaderAt } from './shader.ts';
import { Site, SiteFiles } from './site.ts';

const isPost = (file: string): boolean => isHtml(file) || isMarkdown(file);
const isShader = (file: string): boolean => /\.(glsl|frag|fs|fsh)$/i.test(file);

export async function check(paths: string[], { notes = false }): Promise<void> {
  /** Each with the folder that it was found in, if it was not named. */
  const files = new Map<string, string | undefined>();
  for (const path of paths.map((each) => resolve(each))) {
    if (isFile(path)) files.set(path, undefined);
    else if (!isFolder(path)) report([problem('missing-file', path)]);
    else
      for (const file of filesIn(path))
        if (isPost(file) || isShader(file)) files.set(file, files.has(file) ? files.get(file) : path);
  }

  const included = new Set<string>();
  const ofShaders = new Map<string, Problem[]>();
  const noteIncludes = (files?: SiteFiles): void => {
    for (const name of files?.used.keys() ?? [])
      included.add(files?.site.fileOf(files.locate(name) as string) ?? '');
  };
  let [done, figureCount] = [0, 0];
  for (const [file, folder] of files) {
    progress('checking', ++done, files.size);
    const site = Site.around(file);
    if (isPost(file)) {
      const post = Post.read(file);
      const figures = post ? await (isHtml(file) ? figuresInSite : figuresOf)(site, post) : [];
      for (const { shader } of figures) noteIncludes(shader?.files);
      report(
        figures.flatMap(({ problems }) => problems),
        notes,
      );
      if (post) report(checkProse(post, figures));
      figureCount += figures.length;
      continue;
    }
    const url = site.urlOf(file);
    const shader = await shaderAt(new SiteFiles(site, url), url).catch(problemOf);
    const problems = ('phrase' in shader ? [shader] : shader.problems).map((each) => ({
      ...each,
      file: each.file || file,
    }));
    if ('files' in shader) noteIncludes(shader.files);
    if (folder) ofShaders.set(file, problems);
    else report(problems, notes);
  }
  // A file that another includes need not stand alone.
  for (const [file, problems] of ofShaders) if (!included.has(file)) report(problems, notes);
  conclude('checked', files.size, figureCount, counts.error, counts.warning);
}
