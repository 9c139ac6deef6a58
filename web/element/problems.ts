// The problems that the shell itself finds.
import type { Problem } from '../engine/records.ts';

export function problem(en: string, zh: string, line = 0): Problem {
  return { severity: 'error', line, message: { en, zh } };
}

export function unknownName(name: string, choices: Iterable<string>): Problem {
  const list = [...choices].join(', ') || '—';
  return problem(`There is no “${name}” here. Choose from: ${list}.`, `这里没有“${name}”。可选：${list}。`);
}

export function notLoaded(what: unknown, line = 0): Problem {
  return problem(`Could not load ${what}`, `无法加载 ${what}`, line);
}

export const NO_WEBGL = problem(
  'This figure needs WebGL2, which is not available right now.',
  '此图需要 WebGL2，但当前无法使用。',
);
