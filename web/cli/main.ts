// The `fogbow` command: reads the arguments, and runs one verb.

import { release } from 'fogbow:runtime';
import { parseArgs } from 'node:util';
import { failure, type Problem, problem } from '../base/problem.ts';
import { unknownName } from '../session/names.ts';
import { build } from './build.ts';
import { check } from './check.ts';
import { flatten } from './flatten.ts';
import { render } from './render.ts';
import { report, say } from './report.ts';

interface Verb {
  run(paths: string[], options: never): Promise<void>;
  /** A phrase, whose first line is the usage. */
  help: string;
  /** The options that take a value, and those that do not. `output` is required where it is taken. */
  valued: string[];
  flags: string[];
  takesMany?: boolean;
}

const VERBS: Record<string, Verb> = {
  check: { run: check, help: 'help-check', valued: [], flags: ['notes'], takesMany: true },
  build: { run: build, help: 'help-build', valued: ['cache'], flags: ['no-posters'] },
  render: {
    run: render,
    help: 'help-render',
    valued: 'output step values time width height aspect sweep from to seconds frames lang'.split(' '),
    flags: ['no-aids'],
  },
  flatten: {
    run: flatten,
    help: 'help-flatten',
    valued: ['output', 'width', 'lang'],
    flags: ['still', 'no-aids'],
  },
};

const NUMERIC = ['time', 'width', 'height', 'from', 'to', 'seconds', 'frames'];

function numberFrom(text: string, option: string): number {
  const number = Number(text.trim() || Number.NaN);
  if (!Number.isFinite(number)) throw failure(problem('option-not-a-number', option, text));
  return number;
}

function readArguments({ valued, flags }: Verb, args: string[]) {
  const options = {
    ...Object.fromEntries(valued.map((name) => [name, { type: 'string' } as const])),
    ...(valued.includes('output') && { output: { type: 'string', short: 'o' } as const }),
    help: { type: 'boolean', short: 'h' } as const,
  };
  // Not strict, which would refuse a negative number, and in English.
  const { values, positionals, tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const given: Record<string, unknown> = values;
  for (const token of tokens) {
    if (token.kind !== 'option' || token.name === 'help') continue;
    const known = [...valued, ...flags];
    if (!known.includes(token.name))
      throw failure(
        unknownName(
          token.rawName,
          known.map((name) => `--${name}`),
        ),
      );
    if (valued.includes(token.name) && (token.value ?? '--').startsWith('--'))
      throw failure(problem('needs-value', token.rawName));
    if (NUMERIC.includes(token.name)) given[token.name] = numberFrom(token.value as string, token.rawName);
  }
  return { values: given, positionals };
}

async function main([name = '--help', ...args]: string[]): Promise<void> {
  if (['--help', '-h', 'help'].includes(name)) return console.log(say('help'));
  if (['--version', '-v'].includes(name)) return console.log(release);
  const verb = Object.hasOwn(VERBS, name) ? VERBS[name] : undefined;
  if (!verb) throw failure(unknownName(name, Object.keys(VERBS)));
  const { values, positionals } = readArguments(verb, args);
  if (values.help) return console.log(say(verb.help));
  const fits = verb.takesMany ? positionals.length > 0 : positionals.length === 1;
  if (!fits || (verb.valued.includes('output') && !values.output))
    throw failure(problem('verbatim', say(verb.help).split('\n')[0]));
  await verb.run(positionals, values as never);
}

main(process.argv.slice(2)).catch((error: Error & { problem?: Problem; syscall?: string }) => {
  // Anything else is a fault in Fogbow, which deserves its stack.
  if (!error.problem && !error.syscall) throw error;
  report([error.problem ?? problem('verbatim', error.message)]);
});
