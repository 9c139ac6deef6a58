// Colours GLSL, a line at a time, for the editor and for listings.
import { h } from '../base/dom.ts';

export const KINDS = ['comment', 'annotation', 'directive', 'number', 'keyword', 'type', 'call'] as const;
export type Kind = (typeof KINDS)[number];

export interface SyntaxState {
  inComment: boolean;
}

const KEYWORDS =
  'attribute break case centroid const continue default discard do else flat for highp if in inout invariant ' +
  'layout lowp mediump out precision return smooth struct switch uniform varying while';

const PATTERNS: [RegExp, Kind?][] = [
  [/\/\/!.*/y, 'annotation'],
  [/\/\/.*/y, 'comment'],
  [/#\s*\w*/y, 'directive'],
  [/\.?\d(?:[eE][+-]|[\w.])*|(?:true|false)\b/y, 'number'],
  [new RegExp(`(?:${KEYWORDS.replaceAll(' ', '|')})\\b`, 'y'), 'keyword'],
  [/(?:void|float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler(?:[23]D|Cube)\w*)\b/y, 'type'],
  [/\w+(?=\()/y, 'call'],
  [/\w+|[^\w/#.]+|./sy],
];

/** The end and the kind of the token that starts at `start`. */
export function scan(line: string, start: number, state: SyntaxState): [end: number, kind?: Kind] {
  if (state.inComment || line.startsWith('/*', start)) {
    const close = line.indexOf('*/', state.inComment ? start : start + 2);
    state.inComment = close < 0;
    return [close < 0 ? line.length : close + 2, 'comment'];
  }
  for (const [pattern, kind] of PATTERNS) {
    pattern.lastIndex = start;
    if (pattern.test(line)) return [pattern.lastIndex, kind];
  }
  return [line.length];
}

/** A line as the children of an element, without any tokens of the kind `omitted`. */
export function highlighted(line: string, state: SyntaxState, omitted?: Kind): (HTMLElement | string)[] {
  const pieces: (HTMLElement | string)[] = [];
  for (let start = 0; start < line.length;) {
    const [end, kind] = scan(line, start, state);
    const token = line.slice(start, end);
    if (!kind) pieces.push(token);
    else if (kind !== omitted) pieces.push(h('span', { class: `glsl-${kind}` }, token));
    start = end;
  }
  return pieces;
}
