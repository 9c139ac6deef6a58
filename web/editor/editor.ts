// The code editor. The figure's session owns the text: this shows it, and hands over each keystroke.
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, forceParsing } from '@codemirror/language';
import { openSearchPanel, search, searchKeymap } from '@codemirror/search';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { button, h } from '../base/dom.ts';
import type { Problem } from '../base/problem.ts';
import { compile } from '../element/compiler.ts';
import type { Host, Tool } from '../panel/host.ts';
import { dressTool } from './dress.ts';
import css from './editor.css?text';
import { hideLines, hiding, reveal } from './hiding.ts';
import { glsl, phrasesIn } from './language.ts';
import { insertionFor, listNotes } from './notes.ts';
import { remarks, setRemarks } from './remarks.ts';

// What is not coloured in this time waits until the page is idle.
const HIGHLIGHT_MS = 15;

// Tab is left unbound, so that it moves on to the next control.
const BASICS = [
  lineNumbers(),
  history(),
  bracketMatching(),
  search({ top: true }),
  keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  glsl,
  EditorView.lineWrapping,
  hiding,
  remarks,
];

class Editor implements Tool {
  #code: EditorView;
  #hint = h('span', { class: 'hint' });
  #showAll = h('input', { type: 'checkbox' });
  #showAllLabel = h('label', {}, this.#showAll, h('span'));
  #find = button({}, () => openSearchPanel(this.#code));
  #revert = button({}, () => this.host.command((session, turn) => session.edit(turn, undefined, 'reader')));
  #notes = h('ul', { class: 'notes' });
  #settings = new Compartment();
  /** The session's text when the two last agreed, and which of its sources that was. */
  #agreed = '';
  #loads = -1;
  /** Texts that were typed and have yet to reach the session. */
  #typed: string[] = [];
  /** The editor is in the middle of an update of its own. */
  #busy = false;
  /** What each part was last worked out for. */
  #done: { settings?: string; hidden?: string; problems?: string } = {};
  #wantedLine?: number;

  constructor(
    readonly host: Host,
    box: HTMLElement,
  ) {
    dressTool(host, box, css);
    this.#code = new EditorView({ root: host.frame.root });
    this.#code.scrollDOM.classList.add('glsl');
    this.#showAll.onchange = () => this.update(false);
    box.classList.add('editor');
    const bar = h('div', { class: 'editor-bar' }, this.#hint, this.#showAllLabel, this.#find, this.#revert);
    box.append(bar, this.#code.dom, this.#notes);
  }

  close(): void {
    this.#code.destroy();
    // CodeMirror keeps a Range in the text that it last measured, and with it the whole figure.
    const blank = new EditorView({ doc: ' ', root: h('div').attachShadow({ mode: 'open' }) });
    blank.coordsAtPos(0);
    blank.destroy();
  }

  update(drawn: boolean): void {
    if (drawn || this.#busy) return;
    const { session } = this.host;
    this.#followSource();
    this.#showAllLabel.hidden = session.steps.length < 2;
    this.#revert.disabled = session.edited === undefined || !session.original;
    this.#configure();
    const hidden = this.#hiding;
    if (hidden !== this.#done.hidden && !session.compiling) {
      this.#done.hidden = hidden;
      this.host.errand('hiding', () => this.#hideOtherSteps(hidden));
    }
    if (!session.compiling) this.#showProblems();
  }

  /** By the step that was asked for, and not the one that is shown: nothing may hide or move while the reader types. */
  get #hiding(): string {
    return `${this.#showAll.checked} ${this.host.session.step}`;
  }

  showLine(line: number): void {
    const { doc } = this.#code.state;
    const { to } = doc.line(Math.min(line, doc.lines));
    this.#wantedLine = line;
    this.#code.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(to, { y: 'center' }),
    });
    this.#code.focus();
  }

  /** Takes up a text that came from elsewhere: a script, the Revert button or another lesson. */
  #followSource(): void {
    const { listing: text, loads } = this.host.session;
    const code = this.#code;
    const isFresh = loads !== this.#loads;
    if (!isFresh && text === this.#agreed) return;
    this.#agreed = text;
    const typed = isFresh ? -1 : this.#typed.indexOf(text);
    this.#typed = typed < 0 ? [] : this.#typed.slice(typed + 1);
    if (typed >= 0) return;
    this.#loads = loads;
    this.#done = {};
    if (isFresh) {
      const listener = EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.isUserEvent('replaced'))) this.#type(state);
      });
      code.setState(EditorState.create({ doc: text, extensions: [BASICS, listener, this.#settings.of([])] }));
      return;
    }
    // One step of the history, so that undo brings the reader's text back.
    const changes = { from: 0, to: code.state.doc.length, insert: text };
    code.dispatch({ changes, userEvent: 'replaced', annotations: isolateHistory.of('full') });
  }

  #type(state: EditorState): void {
    const original = this.host.session.original?.text ?? '';
    // The editor ends every line alike, and that alone is no edit.
    const text = state.doc.eq(state.toText(original)) ? original : state.doc.toString();
    this.#typed.push(text);
    this.#done.hidden ??= this.#hiding;
    this.#done.problems = this.#wantedLine = undefined;
    this.#busy = true;
    this.host.type(text);
    this.#busy = false;
    queueMicrotask(() => this.update(false));
  }

  /** What is typed while another source is on its way would have nowhere to go. */
  #configure(): void {
    const { words, session } = this.host;
    const settings = `${words.version} ${session.loading}`;
    if (settings === this.#done.settings) return;
    this.#done.settings = settings;
    this.#hint.textContent = words.say('editor-hint');
    this.#showAllLabel.lastChild?.replaceWith(words.say('show-all-steps'));
    this.#find.textContent = words.say('find');
    this.#revert.textContent = words.say('revert');
    const attributes = EditorView.contentAttributes.of({
      tabindex: '0',
      'aria-label': words.say('glsl-source'),
    });
    const extensions = [phrasesIn(words), attributes, EditorState.readOnly.of(session.loading)];
    this.#code.dispatch({ effects: this.#settings.reconfigure(extensions) });
  }

  async #hideOtherSteps(request: string): Promise<void> {
    const code = this.#code;
    const { doc } = code.state;
    const { lesson, steps, files } = this.host.session;
    const hides = lesson && steps.length > 1 && !this.#showAll.checked;
    const script = hides && (await compile(doc.toString(), files));
    if (request !== this.#done.hidden || doc !== code.state.doc) return;
    const others = script ? script.parse(lesson.step).hiddenLines : undefined;
    code.dispatch({ effects: hideLines.of(others ?? []) });
    this.#done.problems = undefined;
    this.#showProblems();
    if (this.#wantedLine) return this.showLine(this.#wantedLine);
    // The end of main is where a step does what is new in it.
    if (!others) return;
    forceParsing(code, doc.length, HIGHLIGHT_MS);
    const write = (): void => {
      code.scrollDOM.scrollTo(0, code.contentHeight);
      // A new editor ignores scrolling until it has been told that it is in sight, and would stay blank.
      requestAnimationFrame(() => code.requestMeasure());
    };
    code.requestMeasure({ read: () => {}, write });
  }

  #showProblems(): void {
    const { problems, words } = this.host;
    const report = JSON.stringify([problems, words.version]);
    if (report === this.#done.problems) return;
    this.#done.problems = report;
    const { doc } = this.#code.state;
    const inline = problems
      .filter(({ severity, line, file }) => severity !== 'note' && !file && line >= 1 && line <= doc.lines)
      .map((each) => words.tell(each));
    this.#code.dispatch({
      effects: [setRemarks.of(inline), ...inline.map(({ line }) => reveal.of(doc.line(line).from))],
    });
    const insert = (advice: Problem): void => {
      // Its line is one of the text that was compiled.
      if (doc === this.#code.state.doc && !this.#code.state.readOnly) this.#insert(advice);
    };
    listNotes(this.#notes, problems, words, (line) => this.showLine(line), insert);
  }

  #insert(advice: Problem): void {
    const changes = insertionFor(advice, this.#code.state.doc);
    const selection = { anchor: changes.from + changes.insert.trimEnd().length };
    this.#code.dispatch({ changes, selection, scrollIntoView: true, annotations: isolateHistory.of('full') });
    this.#code.focus();
  }
}

export const open = (host: Host, box: HTMLElement): Tool => new Editor(host, box);
