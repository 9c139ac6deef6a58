// The code editor. The figure's `sources` own the text: this shows it, and hands back what the reader types.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, forceParsing, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { Tag, tagHighlighter } from '@lezer/highlight';
import { button, h } from '../element/dom.ts';
import type { OpenFeature } from '../element/features.ts';
import type { Diagnostic } from '../element/types.ts';
import type { View } from '../element/view.ts';
import type { Script } from '../engine/script.ts';
import { openTool, type Tool } from './drawer.ts';
import css from './editor.css?text';
import { hideLines, hiding, reveal } from './hiding.ts';
import { remarks, setRemarks } from './remarks.ts';
import { KINDS, type SyntaxState, scan } from './syntax.ts';

// Long enough to finish a word, so that half of it is not reported as an error.
const TYPING_PAUSE_MS = 250;
// What is not coloured in this time waits until the page is idle.
const HIGHLIGHT_MS = 15;

const WORDS = {
  en: {
    code: 'GLSL source',
    hint: 'Edit the code, and the picture follows.',
    all: 'Show all steps',
    line: (line: number) => `Line ${line}`,
    notes: 'Notes',
  },
  zh: {
    code: 'GLSL 源代码',
    hint: '修改代码，画面随之更新。',
    all: '显示所有步骤',
    line: (line: number) => `第 ${line} 行`,
    notes: '说明',
  },
};

const tags = KINDS.map((kind) => ({ tag: Tag.define(), class: `glsl-${kind}` }));

const glsl = StreamLanguage.define<SyntaxState>({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    const [end, kind] = scan(stream.string, stream.pos, state);
    stream.pos = end;
    return kind ? `glsl-${kind}` : null;
  },
  tokenTable: Object.fromEntries(tags.map((each) => [each.class, each.tag])),
  languageData: { commentTokens: { line: '//' } },
});

// Tab is left unbound, so that it moves on to the next control.
const BASICS = [
  lineNumbers(),
  history(),
  bracketMatching(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  glsl,
  EditorView.lineWrapping,
  syntaxHighlighting(tagHighlighter(tags)),
  hiding,
  remarks,
];

class Editor implements Tool {
  #code: EditorView;
  #hint = h('span');
  #showAll = h('input', { type: 'checkbox' });
  #showAllLabel = h('label');
  #notes = h('ul', { class: 'notes' });
  /** The figure's text when the two last agreed, and whose it was. */
  #agreed?: string;
  #original?: Script;
  /** Set while typing has not been handed over. */
  #handOver?: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  /** What the hidden lines and the diagnostics were last worked out for. */
  #hiddenFor?: string;
  #reported?: string;
  #listed?: string;

  constructor(
    readonly view: View,
    box: HTMLElement,
  ) {
    this.#code = new EditorView({ root: view.frame.root });
    this.#code.scrollDOM.classList.add('glsl');
    this.#code.dom.addEventListener('focusout', this.flush);
    this.#showAll.onchange = () => this.update(false);
    box.classList.add('editor');
    box.append(
      h('div', { class: 'editor-bar' }, this.#hint, this.#showAllLabel),
      this.#code.dom,
      this.#notes,
    );
    this.#showAllLabel.append(this.#showAll, h('span'));
  }

  flush = (): void => this.#handOver?.();

  close(): void {
    this.flush();
    this.#code.destroy();
  }

  update(frame: boolean): void {
    if (frame) return;
    const { lesson, stepList, language } = this.view;
    this.#followSource();
    this.#hint.textContent = WORDS[language].hint;
    this.#showAllLabel.hidden = stepList.length < 2;
    this.#showAllLabel.lastChild?.replaceWith(WORDS[language].all);
    this.#code.contentDOM.ariaLabel = WORDS[language].code;

    const hiddenFor = this.#showAllLabel.hidden || this.#showAll.checked ? '' : (lesson?.step ?? '');
    if (hiddenFor !== this.#hiddenFor) this.view.track(this.#hideOtherSteps(hiddenFor));
    if (!this.#handOver) this.#showDiagnostics();
  }

  /** Takes up a text that came from elsewhere: a reset, a script or another lesson. */
  #followSource(): void {
    const { text, original } = this.view.sources;
    const code = this.#code;
    if (text === this.#agreed && original === this.#original) return;
    const isFresh = this.#agreed === undefined || original !== this.#original;
    this.#agreed = text;
    this.#original = original;
    this.#hiddenFor = this.#reported = undefined;
    if (isFresh) {
      const listener = EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((each) => each.docChanged && !each.isUserEvent('replaced'))) this.#typed();
      });
      const attributes = EditorView.contentAttributes.of({ tabindex: '0' });
      code.setState(EditorState.create({ doc: text, extensions: [BASICS, listener, attributes] }));
      return;
    }
    // One step of the history, so that undo brings the reader's text back.
    const changes = { from: 0, to: code.state.doc.length, insert: text };
    code.dispatch({ changes, userEvent: 'replaced', annotations: isolateHistory.of('full') });
  }

  #typed(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.flush, TYPING_PAUSE_MS);
    if (this.#handOver) return;
    addEventListener('pagehide', this.flush);
    const handedOver = new Promise<void>((resolve) => {
      this.#handOver = () => {
        clearTimeout(this.#timer);
        removeEventListener('pagehide', this.flush);
        this.#handOver = this.#reported = undefined;
        const text = this.#code.state.doc.toString();
        const isNews = text !== this.#code.state.toText(this.#agreed ?? '').toString();
        if (isNews) {
          this.#agreed = text;
          this.view.whenLoaded(() => this.view.sources.edit(text, true));
        }
        resolve();
      };
    });
    this.view.track(handedOver);
  }

  /** Not done as the reader types, or a line would vanish from under the cursor. */
  async #hideOtherSteps(step: string): Promise<void> {
    const code = this.#code;
    const { doc } = code.state;
    this.#hiddenFor = step;
    const { authoredScript } = await this.view.loaders.authoring();
    const others = step ? (await authoredScript(doc.toString())).parse(step).hiddenLines : undefined;
    if (step !== this.#hiddenFor || doc !== code.state.doc) return;
    code.dispatch({ effects: hideLines.of(others ?? []) });
    this.#reported = undefined;
    this.#showDiagnostics();
    // The end of main is where a step does what is new in it.
    if (!others) return;
    forceParsing(code, doc.length, HIGHLIGHT_MS);
    code.requestMeasure({ read: () => {}, write: () => code.scrollDOM.scrollTo(0, code.contentHeight) });
  }

  #showDiagnostics(): void {
    const { diagnostics, language } = this.view;
    const report = JSON.stringify([diagnostics, language]);
    const code = this.#code;
    const { doc } = code.state;
    const hasLine = ({ line }: Diagnostic): boolean => line >= 1 && line <= doc.lines;
    const inline = diagnostics.filter((each) => each.severity !== 'note' && hasLine(each));
    if (report !== this.#reported) {
      code.dispatch({
        effects: [setRemarks.of(inline), ...inline.map(({ line }) => reveal.of(doc.line(line).from))],
      });
    }
    this.#reported = report;
    if (report === this.#listed) return;
    this.#listed = report;
    const listed = diagnostics.filter((each) => !inline.includes(each)).sort((a, b) => a.line - b.line);
    this.#notes.ariaLabel = WORDS[language].notes;
    this.#notes.replaceChildren(
      ...listed.map(({ severity, line, message }) =>
        h(
          'li',
          { class: severity },
          line ? button({}, () => this.#goTo(line), WORDS[language].line(line)) : '',
          h('span', {}, message),
        ),
      ),
    );
  }

  #goTo(line: number): void {
    const { doc } = this.#code.state;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    this.#code.dispatch({ selection: { anchor: to }, effects: reveal.of(from), scrollIntoView: true });
    this.#code.focus();
  }
}

export const open: OpenFeature = (view, box) => openTool(view, box, css, () => new Editor(view, box));
