/**
 * The `<scd-block>` that follows each of an article's code blocks.
 *
 * The author's markup is left as it is. Until the reader acts, the frame has no height and its buttons lie over the block's
 * lower edge, so nothing on the page moves. It takes a few pixels only where they would otherwise cover code.
 */

import type { Editor } from '../editor';
import { positionIn } from '../embed/code-text';
import type { Language } from '../options';
import css from '../styles/block-frame.css';
import type { FoundBlock } from './find-blocks';
import { fitOf, isLight } from './fit';
import { WORDS } from './words';

export type Position = [line: number, column: number];

export interface FrameActions {
  run(): void;
  edit(position: Position): void;
  /** The reader's attention has come to this block. */
  enter(): void;
}

const styles = new CSSStyleSheet();
styles.replaceSync(css);

export class BlockFrame {
  readonly host = document.createElement('scd-block');
  private readonly root = this.host.attachShadow({ mode: 'open' });
  private readonly buttons = element('div', { className: 'block-buttons', role: 'group' });
  private readonly pill = element('div', {});
  private readonly label = element('span', { ariaHidden: 'true' });
  private readonly editButton: HTMLButtonElement;
  private readonly life = new AbortController();
  private number = 0;
  private editor?: Editor;
  /** Where the cursor goes once there is an editor. */
  private wantedPosition?: Position;

  constructor(
    private block: FoundBlock,
    private readonly language: Language,
    actions: FrameActions,
  ) {
    const words = WORDS[language];
    this.editButton = element('button', { textContent: words.edit, onclick: () => actions.edit([1, 1]) });
    const runButton = element('button', { className: 'run', textContent: words.run, onclick: () => actions.run() });
    this.buttons.lang = language;
    this.pill.append(this.label, this.editButton, runButton);
    this.buttons.append(this.pill);
    this.root.adoptedStyleSheets = [styles];
    this.root.append(this.buttons);

    this.host.addEventListener('focusin', () => actions.enter());
    // A page's single-key shortcuts would take typing in a shadow root for commands.
    for (const type of ['keydown', 'keypress', 'keyup']) {
      this.root.addEventListener(type, (event) => event.stopPropagation());
    }
    const editAtClick = (event: Event): void => {
      const position = clickedPosition(this.block.code, event);
      if (position) actions.edit(position);
    };
    block.code.addEventListener('click', editAtClick, { signal: this.life.signal });
  }

  /** A highlighter may have wrapped the block since it was found, and others may have come above it. */
  follow(block: FoundBlock, number: number): void {
    if (this.editor && block.box !== this.block.box) {
      setHidden(this.block.box, false);
      setHidden(block.box, true);
    }
    this.block = block;
    if (block.box.nextElementSibling !== this.host) block.box.after(this.host);

    if (number === this.number) return;
    this.number = number;
    this.buttons.ariaLabel = `${WORDS[this.language].block} ${number}`;
    this.setLoading(false);
  }

  remove(): void {
    this.life.abort();
    this.host.remove();
    this.editor?.destroy();
    if (this.editor) setHidden(this.block.box, false);
  }

  setLoading(isLoading: boolean): void {
    this.label.textContent = isLoading ? WORDS[this.language].loading : String(this.number);
  }

  /** Reads the layout, and gives the function that fits the frame to it. So many frames cost one layout, and not one each. */
  measure(theme?: string): () => void {
    const { host } = this;
    const wantedTheme = theme ?? (isLight(getComputedStyle(this.buttons).outlineColor) ? 'dark' : 'light');
    const fit = this.editor ? undefined : fitOf(this.block, host, this.pill);

    return () => {
      host.setAttribute('theme', wantedTheme);
      if (!fit) return;

      host.toggleAttribute('unseen', fit.isUnseen);
      for (const name of ['gap', 'inset', 'overhang'] as const) host.style.setProperty(`--${name}`, `${fit[name]}px`);
    };
  }

  /** A place for the interface to draw in, with the styles that it needs. */
  place(part: string, interfaceStyles: CSSStyleSheet[]): HTMLElement {
    const place = element('div', { className: `scd block-${part}`, lang: this.language });
    this.root.adoptedStyleSheets = [...interfaceStyles, styles];
    if (part === 'editor') this.buttons.before(place);
    else this.root.append(place);

    this.host.toggleAttribute('awake', true);
    return place;
  }

  /** Shows the article's messages under this block. */
  holdDesk(desk: HTMLElement): void {
    if (desk.parentNode !== this.root) this.buttons.after(desk);
  }

  /** The editor takes the block's size and type, so that the buttons stay where they were. */
  showEditor(editor: Editor): void {
    const { box, code } = this.block;
    const { fontSize, lineHeight } = getComputedStyle(code);
    this.host.style.setProperty('--height', `${box.offsetHeight}px`);
    this.host.style.setProperty('--font-size', fontSize);
    this.host.style.setProperty('--line-height', lineHeight);

    this.editor = editor;
    setHidden(box, true);
    this.host.toggleAttribute('editing', true);
    this.host.removeAttribute('unseen');
    if (this.wantedPosition) editor.focus(...this.wantedPosition);
    this.editButton.remove();
  }

  /** Now, or as soon as there is an editor. */
  focus(position: Position): void {
    this.wantedPosition = position;
    this.editor?.focus(...position);
  }

  scrollIntoView(): void {
    const shown = this.editor ? this.host : this.block.box;
    shown.closest('details')?.toggleAttribute('open', true);
    // Short of the top, where many pages have a header that stays.
    scrollBy({ top: shown.getBoundingClientRect().top - innerHeight / 4, behavior: 'instant' });
    shown.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  }
}

export function setHidden(box: HTMLElement, isHidden: boolean): void {
  box.style.setProperty('display', isHidden ? 'none' : '', 'important');
}

/** None if the reader was selecting text to copy, or meant a link or a button in the code. */
function clickedPosition(code: Element, event: Event): Position | undefined {
  const selection = getSelection();
  if (selection?.type === 'Range' || (event.target as Element).closest('a,button,aside')) return undefined;

  const node = selection?.focusNode;
  return node && code.contains(node) ? positionIn(code, node, selection.focusOffset) : [1, 1];
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}
