/**
 * Joins an article's frames to the interface, which it fetches when a reader first runs or edits a block. `ArticlePage` in
 * `src/ui/pages/article/page.rs` documents the methods that the interface calls.
 */

import type { Editor } from '../editor';
import type { ArticleSettings } from '../embed/script';
import { loadInterface } from '../loader';
import type { Options } from '../options';
import type { BlockFrame, Position } from './block-frame';

/** `BlockSetup` in `src/workbench/article/mod.rs` reads this, and documents each field. */
export interface BlockSetup {
  id: number;
  number?: number;
  scope: string;
  text: string;
  marks: string[];
}

interface Interface {
  setBlocks(json: string): void;
  run(id: number): void;
  edit(id: number): void;
}

export class ArticlePage {
  readonly startTime: string;
  /**
   * Where the interface is mounted. It draws there only what concerns the whole article, such as a failure to load or to
   * save, so the desk moves to the block that the reader is at.
   */
  private readonly desk = Object.assign(document.createElement('div'), { className: 'desk' });
  private readonly deskRoot = this.desk.attachShadow({ mode: 'open' });
  private blocks: BlockSetup[] = [];
  private frames = new Map<number, BlockFrame>();
  private connected?: Interface;
  /** What the reader has asked for while the interface was loading. */
  private waiting: [action: 'run' | 'edit', id: number][] = [];
  private unmount?: () => void;
  private isClosed = false;

  constructor(private readonly settings: ArticleSettings) {
    this.startTime = settings.clock ?? thisMorning();

    // The desk is filled when the interface has loaded, and when it has failed to.
    const endLoading = (): void => this.frames.forEach((frame) => frame.setLoading(false));
    new MutationObserver(endLoading).observe(this.deskRoot, { childList: true });
  }

  setBlocks(blocks: BlockSetup[], frames: Map<number, BlockFrame>): void {
    const json = JSON.stringify(blocks);
    const hasChanged = json !== JSON.stringify(this.blocks);
    this.blocks = blocks;
    this.frames = frames;
    if (hasChanged) this.connected?.setBlocks(json);
  }

  run(id: number): void {
    this.ask('run', id);
  }

  edit(id: number, position: Position): void {
    this.frames.get(id)?.focus(position);
    this.ask('edit', id);
  }

  enter(id: number): void {
    if (this.unmount) this.frames.get(id)?.holdDesk(this.desk);
  }

  /** Shows a draft that an earlier visit or another tab has left. */
  showDraft(id: number): void {
    if (!this.unmount && this.waiting.length === 0) this.ask('edit', id);
  }

  close(): void {
    this.isClosed = true;
    this.unmount?.();
  }

  private ask(action: 'run' | 'edit', id: number): void {
    const frame = this.frames.get(id);
    frame?.holdDesk(this.desk);
    if (this.connected) return this.connected[action](id);
    // It is mounted and has refused the dialect, as the desk says.
    if (this.unmount) return;

    this.waiting.push([action, id]);
    frame?.setLoading(true);
    void this.load();
  }

  private async load(): Promise<void> {
    const { base, dialect, language } = this.settings;
    const options: Options = {
      element: 'scd-block',
      suggestedDialect: dialect,
      language,
      isEmbedded: true,
      hidesSolution: false,
    };
    const mount = await loadInterface(base, this.deskRoot, options);
    if (this.isClosed) return;
    this.unmount ??= mount(options, { base, article: this, navigate: () => undefined, report: () => undefined });
  }

  // What the interface calls.

  connect(setBlocks: Interface['setBlocks'], run: Interface['run'], edit: Interface['edit']): void {
    this.connected = { setBlocks, run, edit };
    setBlocks(JSON.stringify(this.blocks));
    for (const [action, id] of this.waiting.splice(0)) this.connected[action](id);
  }

  place(id: number, part: string): HTMLElement | undefined {
    return this.frames.get(id)?.place(part, this.deskRoot.adoptedStyleSheets);
  }

  showEditor(id: number, editor: Editor): void {
    this.frames.get(id)?.showEditor(editor);
  }

  goTo(id: number, line: number, column: number): void {
    this.frames.get(id)?.scrollIntoView();
    this.edit(id, [line, column]);
  }
}

/**
 * An article's own dates are in its reader's past, and its loads end them at CURRENT_DATE. On a fixed day that came before
 * them, those versions would run backwards.
 */
function thisMorning(): string {
  const now = new Date();
  const today = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  return `${today.toISOString().slice(0, 10)} 09:00:00`;
}
