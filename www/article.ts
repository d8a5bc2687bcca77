/**
 * `article.js`, which `embed.js` imports if it has `data-blocks`. It keeps a frame after each of the page's code blocks, as
 * they come and go.
 */

import { BlockFrame, setHidden } from './article/block-frame';
import { type FoundBlock, findBlocks } from './article/find-blocks';
import { ArticlePage, type BlockSetup } from './article/page';
import { WORDS } from './article/words';
import { findEdited, scopeOf } from './embed/drafts';
import type { ArticleSettings } from './embed/script';
import { Store } from './storage';

/** How long changes of the page are gathered before it is looked at again. */
const SETTLING_MS = 50;

interface KnownBlock {
  id: number;
  /** All that makes it the block that it is. */
  identity: string;
  /** A hidden setup block has none. */
  frame?: BlockFrame;
}

/** By their selectors. A page may have the script more than once. */
const articles = new Map<string, Article>();

export function startArticle(settings: ArticleSettings): void {
  if (document.readyState === 'loading') {
    return document.addEventListener('DOMContentLoaded', () => startArticle(settings));
  }
  if (!isSelector(settings.selector)) return reportSelector(settings);

  // A page that arrives with no reload may bring the script again, with another dialect.
  const earlier = articles.get(settings.selector);
  if (JSON.stringify(earlier?.settings) === JSON.stringify(settings)) return;
  earlier?.close();
  articles.set(settings.selector, new Article(settings));
}

function isSelector(text: string): boolean {
  try {
    // In a list, since a browser would close a bracket that was left open at the very end.
    document.createDocumentFragment().querySelector(`${text},pre`);
    return true;
  } catch {
    return false;
  }
}

/** In the page too, since its author may never open the console. */
function reportSelector({ selector, language }: ArticleSettings): void {
  const textContent = `SCD Playground: ${WORDS[language].badSelector} “${selector}”`;
  console.error(textContent);
  const alert = Object.assign(document.createElement('p'), { role: 'alert', lang: language, textContent });
  document.querySelector('pre')?.before(alert);
}

class Article {
  /** By the elements that hold their code. */
  private known = new Map<Element, KnownBlock>();
  private page: ArticlePage;
  private lastId = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly life = new AbortController();
  private readonly changes = new MutationObserver(() => this.scanSoon());
  private readonly sizes = new ResizeObserver(() => requestAnimationFrame(() => this.fitFrames()));

  constructor(readonly settings: ArticleSettings) {
    this.page = new ArticlePage(settings);
    const { signal } = this.life;
    const scanSoon = (): void => this.scanSoon();

    this.changes.observe(document, { childList: true, subtree: true, characterData: true });
    // A page switches its theme by an attribute of one of these two, or follows the system's.
    for (const outer of [document.documentElement, document.body]) this.changes.observe(outer, { attributes: true });
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', scanSoon, { signal });
    addEventListener('transitionend', (event) => event.propertyName === 'color' && scanSoon(), { signal });
    new Store().watchUntil(signal, scanSoon);

    this.scan();
    if (!document.querySelector(settings.selector) && document.querySelector('pre')) {
      console.warn(`SCD Playground: data-blocks="${settings.selector}" matches none of this page's code blocks.`);
    }
  }

  close(): void {
    this.life.abort();
    this.changes.disconnect();
    this.sizes.disconnect();
    clearTimeout(this.timer);
    this.page.close();
    for (const { frame } of this.known.values()) frame?.remove();
  }

  has(code: Element): boolean {
    return this.known.get(code)?.frame !== undefined;
  }

  private scanSoon(): void {
    this.timer ??= setTimeout(() => this.scan(), SETTLING_MS);
  }

  private scan(): void {
    this.timer = undefined;
    // Docusaurus says so. Until then, React would throw away a page that had anything added to it.
    if (document.documentElement.dataset.hasHydrated === 'false') return;

    const others = [...articles.values()].filter((article) => article !== this);
    const found = findBlocks(this.settings.selector).filter(({ code }) => !others.some((other) => other.has(code)));
    this.forgetAllBut(found);

    const setups: BlockSetup[] = [];
    const frames = new Map<number, BlockFrame>();
    for (const block of found) {
      const { id, frame } = this.known.get(block.code) ?? this.meet(block);
      if (frame) frames.set(id, frame);
      frame?.follow(block, frames.size);

      const { text, marks } = block;
      const twinsAbove = setups.filter((other) => other.text === text).length;
      const scope = scopeOf(text, twinsAbove, frame ? 'article-' : 'setup-');
      setups.push({ id, number: frame && frames.size, scope, text, marks });
    }
    this.page.setBlocks(setups, frames);
    this.fitFrames();

    const edited = findEdited(setups);
    if (edited) this.page.showDraft(edited.id);
    // Those are of the frames that have just been put in.
    this.changes.takeRecords();
  }

  private forgetAllBut(found: FoundBlock[]): void {
    const identities = new Map(found.map((block) => [block.code, identityOf(block)]));
    const hadBlocks = this.known.size > 0;

    for (const [code, { identity, frame }] of this.known) {
      if (identities.get(code) === identity) continue;
      frame?.remove();
      this.known.delete(code);
    }

    // The reader has gone to another page, and whatever was running on the last must not hold up this one.
    if (hadBlocks && this.known.size === 0) {
      this.sizes.disconnect();
      this.page.close();
      this.page = new ArticlePage(this.settings);
    }
  }

  private meet(block: FoundBlock): KnownBlock {
    const id = ++this.lastId;
    const known: KnownBlock = { id, identity: identityOf(block) };

    if (block.marks.includes('setup')) {
      setHidden(block.box, true);
    } else {
      known.frame = new BlockFrame(block, this.settings.language, {
        run: () => this.page.run(id),
        edit: (position) => this.page.edit(id, position),
        enter: () => this.page.enter(id),
      });
      this.sizes.observe(block.box);
    }
    this.known.set(block.code, known);
    return known;
  }

  private fitFrames(): void {
    const fittings = [...this.known.values()].map(({ frame }) => frame?.measure(this.settings.theme));
    for (const fit of fittings) fit?.();
  }
}

/** A framework may keep an element from one page to the next, and change only its text. */
function identityOf({ text, marks }: FoundBlock): string {
  return JSON.stringify([location.pathname, text, marks]);
}
