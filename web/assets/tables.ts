// The optics' tables as assets, each finer than the last.
import { type Problem, problem, problemOf } from '../base/problem.ts';
import { type Asset, newAsset } from '../engine/asset.ts';
import { createTableFeed, type TableFeed } from '../optics/tables.ts';

export type Feed = TableFeed;

export function openFeed(report: (progress: number, asset?: Asset, problems?: Problem[]) => void): Feed {
  return createTableFeed(
    ({ width, height, texels, progress }) => {
      // Half floats are the only ones that core WebGL2 can filter.
      const upload = (gl: WebGL2RenderingContext): void =>
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, width, height, 0, gl.RGBA, gl.FLOAT, texels);
      report(progress, newAsset({ size: [width, height], upload }));
    },
    (failure) =>
      report(1, undefined, [
        'error' in failure ? problemOf(failure.error) : problem(failure.phrase, ...failure.args),
      ]),
  );
}
