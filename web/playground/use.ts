// Makes a shader name a file that it does not name yet, with the least change to its text.
import { kindOf, stemOf } from './reading.ts';

/** Comments and directives that have to stay in front. */
const HEAD = /^([ \t]*(\/\/.*|#[ \t]*(version|extension).*|precision .*)?\n)*/;
const BARE_SAMPLER = /^[ \t]*uniform\s+(?:\w+p\s+)?sampler(2D|Cube)\s+(\w+)\s*;(?!.*\/\/!).*/m;
const STAND_IN = /(\/\/!\s*texture\[)(card|checks|stone|bricks)(?=\])/;

export interface Use {
  source: string;
  /** The sampler that was declared for an image, if nothing reads it yet. */
  unread?: string;
}

/** At the head of the fragment stage, which comes last in a pair or a Cocos effect. */
function withLine(source: string, line: string): string {
  const stage = /^[\s\S]*\n(CCProgram .*\n|(?=[ \t]*#version))/.exec(source)?.[0] ?? '';
  // A comment just above the code is about that code.
  const head =
    stage + (HEAD.exec(source.slice(stage.length))?.[0] ?? '').replace(/(\n\n)(\/\/(?!!).*\n)+$/, '$1');
  return `${head}${line}\n${source.slice(head.length)}`;
}

/** The prefix keeps it from being a keyword or a built-in function, as `noise` or `texture` would be. */
function identifierFor(name: string, source: string, prefix: string): string {
  const words = stemOf(name).match(/[a-z\d]+/gi) ?? [];
  const stem = prefix + words.map((word) => word.replace(/./, (first) => first.toUpperCase())).join('');
  let identifier = stem;
  for (let i = 2; new RegExp(`\\b${identifier}\\b`).test(source); i++) identifier = stem + i;
  return identifier;
}

/** It goes to the first sampler that has no picture or a built-in one, or else to a new sampler. */
function useImage(source: string, name: string): Use {
  const annotation = (type: string): string => `//! ${type === 'Cube' ? 'cubemap' : 'texture'}["${name}"]`;
  if (BARE_SAMPLER.test(source))
    return { source: source.replace(BARE_SAMPLER, (line, type: string) => `${line} ${annotation(type)}`) };
  const channels = source.match(/\biChannel[0-3]\b/g)?.sort();
  const channel = channels?.find((each) => !new RegExp(`sampler\\w+\\s+${each}`).test(source));
  if (!channel && STAND_IN.test(source))
    return { source: source.replace(STAND_IN, (_, start: string) => `${start}"${name}"`) };
  const sampler = channel ?? identifierFor(name, source, 'image');
  return {
    source: withLine(source, `uniform sampler2D ${sampler}; ${annotation('2D')}`),
    unread: channel ? undefined : sampler,
  };
}

/** It takes the place of the scene's model, or joins the objects. */
function useModel(source: string, name: string): string {
  const scene = /(\/\/!\s*scene\[)("[^"\n]*"|[^\]\n]*)/;
  if (scene.test(source)) return source.replace(scene, (_, start: string) => `${start}"${name}"`);
  const object = `object[${identifierFor(name, source, 'model')}, "${name}"]`;
  return withLine(source, `//! ${/\/\/!\s*object\[/.test(source) ? object : `scene["${name}"]`}`);
}

export const canUse = (name: string): boolean => kindOf(name) !== 'part' && kindOf(name) !== 'page';

export function use(source: string, name: string): Use {
  if (kindOf(name) === 'image') return useImage(source, name);
  return {
    source: kindOf(name) === 'model' ? useModel(source, name) : withLine(source, `#include "${name}"`),
  };
}
