// `fogbow render`: one shader or built-in lesson as a PNG or a GIF.

import { lessons } from 'fogbow:lessons';
import { extname, resolve } from 'node:path';
import { failure, problem } from '../base/problem.ts';
import type { BlobOptions } from '../element/types.ts';
import { isFile, save } from './disk.ts';
import { chooseStep } from './figures.ts';
import { conclude, counts, progress, report, shown } from './report.ts';
import { builtInShader, shaderAt } from './shader.ts';
import { Site, SiteFiles } from './site.ts';
import { withStudio } from './studio.ts';

type Options = Pick<BlobOptions, 'width' | 'height' | 'sweep' | 'from' | 'to' | 'seconds' | 'frames'> &
  Partial<Record<'output' | 'step' | 'values' | 'aspect' | 'lang', string>> & {
    time?: number;
    'no-aids'?: boolean;
  };

const TYPES: Record<string, BlobOptions['type']> = { '.png': 'image/png', '.gif': 'image/gif' };

export async function render([name = '']: string[], given: Options): Promise<void> {
  const { output = '', step, values, aspect, time, lang, 'no-aids': noAids, ...exported } = given;
  const type = TYPES[extname(output).toLowerCase()];
  if (!type) throw failure(problem('output-type', output));
  if (exported.sweep && type !== 'image/gif') throw failure(problem('sweep-needs-gif'));

  const file = isFile(name) ? resolve(name) : undefined;
  if (!file && !lessons.has(name))
    throw failure(problem('no-such-shader', name, [...lessons.keys()].join(', ')));
  const site = Site.around(resolve(name));
  const url = site.urlOf(resolve(name));
  const shader = await (file ? shaderAt(new SiteFiles(site, url), url) : builtInShader(name));
  const attributes = { lesson: file ? undefined : name, step, values, aspect, time: time?.toString() };
  const { lesson, problems } = chooseStep(shader, attributes);
  report([...shader.problems.map((each) => ({ ...each, file: each.file || file })), ...problems]);
  if (!lesson || counts.error) return;

  const onProgress = (share: number): void => progress('drawing', shown(output), Math.round(100 * share));
  const options = { ...exported, type, aids: !noAids, onProgress };
  const drawn = await withStudio(site, (studio) =>
    studio.draw({ shader, lesson, attributes, options, lang }),
  );
  report(drawn.problems.map((each) => ({ ...each, file: each.file || (each.line ? file : undefined) })));
  if (!drawn.bytes) return;
  save(output, drawn.bytes);
  conclude('wrote', output);
}
