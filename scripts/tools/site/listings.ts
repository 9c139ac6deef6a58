// Cuts the tutorial's listings out of the files that run, so that the two cannot drift apart.
import { readFileSync } from 'node:fs';

/**
 * Each line of `cuts` picks the next line of the file that starts with it, or with `first ... last` a range.
 * A blank one leaves a blank line. With no cuts the listing is the whole file, annotations and all.
 */
export function cutListing(file: string, cuts: string): string {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  if (!cuts.trim()) return lines.join('\n');

  let position = 0;
  const seek = (start: string) => {
    position = lines.findIndex((line, i) => i >= position && line.trimStart().startsWith(start));
    if (position < 0) throw new Error(`A listing asks for "${start}", which ${file} does not have`);
    return position;
  };
  const picked = cuts
    .trim()
    .split('\n')
    .flatMap((cut) => {
      if (!cut) return [''];
      const [first = '', last = first] = cut.split(' ... ');
      return lines.slice(seek(first), seek(last) + 1);
    });

  const indent = new RegExp(`^ {0,${picked[0]?.search(/\S/)}}`);
  return picked.map((line) => line.replace(indent, '').replace(/\s*\/\/!.*/, '')).join('\n');
}
