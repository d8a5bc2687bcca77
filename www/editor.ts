/**
 * The editor. It is a plain text area until CodeMirror has come, and stays one if that never does.
 */

import type * as CodeMirror from './code-editor';
import { fileAddress } from './files';
import { offsetIn } from './position';

export interface EditorSetup {
  /** Its name for screen readers. */
  label: string;
  onChange(text: string): void;
  onRun(): void;
}

/** Once it has come, the editors that follow get it at once. */
let codeMirror: typeof CodeMirror | undefined;

async function loadCodeMirror(base: string): Promise<typeof CodeMirror> {
  codeMirror ??= (await import(fileAddress(base, 'code-editor.js'))) as typeof CodeMirror;
  return codeMirror;
}

/** `Editor` in `src/ui/browser/host.rs` says what these methods do. */
export class Editor {
  private readonly area: HTMLTextAreaElement;
  private full?: CodeMirror.CodeEditor;

  // What CodeMirror must be told when it takes over.
  private file = '';
  private mode = '';
  private tables = '{}';
  private marked?: [kind: string, span: Uint32Array];

  constructor(
    private readonly parent: Element,
    base: string,
    private readonly setup: EditorSetup,
  ) {
    this.area = parent.appendChild(textArea(setup));
    loadCodeMirror(base)
      .then((loaded) => this.upgrade(loaded))
      .catch(() => undefined);
  }

  show(file: string, text: string, mode: string): void {
    this.file = file;
    this.mode = mode;
    if (this.full) this.full.show(file, text, mode);
    else if (this.area.value !== text) this.area.value = text;
  }

  complete(tables: string): void {
    this.tables = tables;
    this.full?.complete(tables);
  }

  mark(kind: string, span: Uint32Array): void {
    // The span is a view of the wasm's memory, which is used again after this call.
    this.marked = [kind, span.slice()];
    this.full?.mark(kind, span);
  }

  unmark(): void {
    this.marked = undefined;
    this.full?.unmark();
  }

  /** Puts the cursor at a line and a column, counted from 1. */
  focus(line: number, column: number): void {
    if (this.full) return this.full.focusAt(line, column);

    const offset = offsetIn(this.area.value, line, column);
    this.area.setSelectionRange(offset, offset);
    this.area.focus({ preventScroll: true });
  }

  destroy(): void {
    this.area.remove();
    this.full?.destroy();
  }

  /**
   * Hands CodeMirror the text, the selection and the focus, so that the learner can go on typing.
   */
  private upgrade({ CodeEditor }: typeof CodeMirror): void {
    const { area } = this;
    if (!area.isConnected) return;
    const root = this.parent.getRootNode() as ShadowRoot;
    const hadFocus = root.activeElement === area;

    this.full = new CodeEditor(this.parent, root, this.setup);
    this.full.show(this.file, area.value, this.mode);
    this.full.complete(this.tables);
    if (this.marked) this.full.mark(...this.marked);
    if (hadFocus) this.full.focus(area.selectionStart, area.selectionEnd);
    area.remove();
  }
}

function textArea(setup: EditorSetup): HTMLTextAreaElement {
  const area = document.createElement('textarea');
  area.ariaLabel = setup.label;
  area.spellcheck = false;
  area.autocapitalize = 'off';

  area.addEventListener('input', () => setup.onChange(area.value));
  area.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) setup.onRun();
  });
  return area;
}
