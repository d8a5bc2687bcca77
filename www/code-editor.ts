/**
 * CodeMirror, behind the few calls that the interface makes. Tab is left alone, so that it always
 * moves the focus.
 */

import { autocompletion, closeCompletion, completeAnyWord } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { sql } from '@codemirror/lang-sql';
import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, bracketMatching, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState, type Extension, Prec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { EditorSetup } from './editor';
import { offsetIn } from './position';
import { sqlDialectOf } from './sql-dialects';

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.definition(tags.propertyName)], class: 'token-keyword' },
  { tag: [tags.string, tags.typeName], class: 'token-string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'token-number' },
  { tag: tags.comment, class: 'token-comment' },
]);

const setMark = StateEffect.define<DecorationSet>();

/**
 * The mark on an error or a step. It goes when the text changes, since its place would then be
 * wrong.
 */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, transaction) {
    const effect = transaction.effects.find((one) => one.is(setMark));
    if (effect) return effect.value;
    return transaction.docChanged ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Each line carries its own number. CodeMirror's gutter is laid out by measuring the lines, which it puts off while the editor
 * is out of sight, so after a resize its numbers would stand beside the wrong ones.
 */
const lineNumbers = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const numbers = [];
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    numbers.push(Decoration.line({ attributes: { 'data-line': String(number) } }).range(doc.line(number).from));
  }
  return Decoration.set(numbers);
});

/** CodeMirror closes only a list that is open already, and not one that is about to open. */
const closeListOnBlur = EditorView.domEventHandlers({
  blur({ relatedTarget }, view) {
    // A blur can come in the middle of an update, which no other may interrupt.
    if (!view.dom.contains(relatedTarget as Node | null)) setTimeout(() => view.hasFocus || closeCompletion(view));
  },
});

export class CodeEditor {
  private readonly view: EditorView;
  private readonly language = new Compartment();
  private readonly extensions: Extension[];
  private file?: string;
  /** Each file that was open before, with its undo history and its cursor. */
  private readonly otherFiles = new Map<string, EditorState>();
  private mode = '';
  /** The column names of each table. */
  private tables: Record<string, string[]> = {};
  /** Whether the text is being set by `show`, which is no change by the learner. */
  private isShowing = false;

  constructor(parent: Element, root: ShadowRoot, setup: EditorSetup) {
    const run = (view: EditorView): boolean => {
      closeCompletion(view);
      setup.onRun();
      return true;
    };
    const runKeys = ['Ctrl-Enter', 'Meta-Enter'].map((key) => ({ key, run }));

    this.extensions = [
      Prec.highest(keymap.of(runKeys)),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      [lineNumbers, history(), bracketMatching(), syntaxHighlighting(colours), marks],
      // Nothing is selected until an arrow key asks for it, so Enter after a word still starts a
      // line.
      autocompletion({ selectOnOpen: false, icons: false }),
      closeListOnBlur,
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': setup.label, tabindex: '0' }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged && !this.isShowing) setup.onChange(update.state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, root });
  }

  show(file: string, text: string, mode: string): void {
    const { view } = this;
    this.mode = mode;

    this.isShowing = true;
    if (file !== this.file) this.switchTo(file, text);
    if (text !== view.state.doc.toString()) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: isolateHistory.of('full'),
      });
    }
    this.isShowing = false;
  }

  private switchTo(file: string, text: string): void {
    const { view, language } = this;
    closeCompletion(view);
    if (this.file !== undefined) this.otherFiles.set(this.file, view.state);

    const extensions = [this.extensions, language.of([])];
    view.setState(this.otherFiles.get(file) ?? EditorState.create({ doc: text, extensions }));
    view.dispatch({ effects: language.reconfigure(this.languageSupport()) });
    this.file = file;
  }

  complete(tables: string): void {
    this.tables = JSON.parse(tables) as Record<string, string[]>;
    this.view.dispatch({ effects: this.language.reconfigure(this.languageSupport()) });
  }

  mark(kind: string, [startLine, startColumn, endLine, endColumn]: Uint32Array): void {
    const { view } = this;
    const textLength = view.state.doc.length;
    if (textLength === 0) return this.unmark();

    // A mark must cover a character to be seen. At the very end of the text, that is the one before
    // it.
    const start = this.offsetOf(startLine, startColumn);
    const end = Math.max(this.offsetOf(endLine, endColumn), start + 1);
    const to = Math.min(end, textLength);
    const from = Math.min(start, to - 1);

    const mark = Decoration.mark({ class: `mark-${kind}` }).range(from, to);
    view.dispatch({ effects: setMark.of(Decoration.set(mark)) });
    // Only the editor scrolls, never the page around it.
    view.scrollDOM.scrollTop = view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 3;
  }

  unmark(): void {
    this.view.dispatch({ effects: setMark.of(Decoration.none) });
  }

  focus(anchor: number, head: number): void {
    this.view.dispatch({ selection: { anchor, head } });
    this.view.focus();
  }

  focusAt(line: number, column: number): void {
    const offset = this.offsetOf(line, column);
    this.focus(offset, offset);
  }

  destroy(): void {
    this.view.destroy();
  }

  private offsetOf(line?: number, column?: number): number {
    return offsetIn(this.view.state.doc.toString(), line, column);
  }

  private languageSupport(): Extension {
    if (['csv', 'md', 'toml'].includes(this.mode)) return [];
    if (this.mode === 'yml' || this.mode === 'yaml') {
      return [yaml(), EditorState.languageData.of(() => [{ autocomplete: completeAnyWord }])];
    }

    const support = sql({ dialect: sqlDialectOf(this.mode), schema: this.tables, upperCaseKeywords: true });
    // By itself, CodeMirror offers a column only after its table's name and a dot.
    const columns = [...new Set(Object.values(this.tables).flat())];
    return [support, support.language.data.of({ autocomplete: columns })];
  }
}
