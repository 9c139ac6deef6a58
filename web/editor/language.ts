// GLSL for CodeMirror, and CodeMirror's own words in the reader's language.
import { StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { EditorState, type Extension } from '@codemirror/state';
import { Tag, tagHighlighter } from '@lezer/highlight';
import type { Words } from '../words/words.ts';
import { KINDS, type SyntaxState, scan } from './syntax.ts';

const tags = KINDS.map((kind) => ({ tag: Tag.define(), class: `glsl-${kind}` }));

export const glsl: Extension = [
  StreamLanguage.define<SyntaxState>({
    startState: () => ({ inComment: false }),
    token(stream, state) {
      const [end, kind] = scan(stream.string, stream.pos, state);
      stream.pos = end;
      return kind ? `glsl-${kind}` : null;
    },
    tokenTable: Object.fromEntries(tags.map((each) => [each.class, each.tag])),
    languageData: { commentTokens: { line: '//' } },
  }),
  syntaxHighlighting(tagHighlighter(tags)),
];

const PHRASES = {
  Find: 'find',
  Replace: 'replace-with',
  next: 'find-next',
  previous: 'find-previous',
  all: 'find-all',
  'match case': 'match-case',
  regexp: 'find-pattern',
  'by word': 'whole-words',
  replace: 'replace-one',
  'replace all': 'replace-all',
  close: 'dismiss',
  'Go to line': 'go-to-line',
  go: 'go',
  unfold: 'unfold',
};

export function phrasesIn(words: Words): Extension {
  return EditorState.phrases.of(
    Object.fromEntries(Object.entries(PHRASES).map(([theirs, ours]) => [theirs, words.say(ours)])),
  );
}
