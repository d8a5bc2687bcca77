/**
 * Keeps the reader's place while one view gives way to another. A view starts as a single line that says it is loading, so
 * left alone, the page would shrink, and the browser would scroll up.
 */

/** The `name` of the control that changes each parameter of a view. */
const CONTROLS: Record<string, string> = { dialect: 'dialect', lang: 'language' };

/** In a view that is still being filled. */
const UNFINISHED = '.waiting, [data-busy="true"]';

/** The rules, the hints and the discussion, which stay open or closed as they were. */
const FOLDS = '.lesson :is(.task details, details:not(.prose *))';

/** Ends the watch on each root. */
const watches = new WeakMap<ShadowRoot, () => void>();

/**
 * Remounts, and leaves the control that asked for these changes where it was on the screen, with the focus if the view had
 * it.
 */
export function remountInPlace(root: ShadowRoot, changes: URLSearchParams, remount: () => void): void {
  const name = [...changes.keys()].map((parameter) => CONTROLS[parameter]).find(Boolean);
  const findControl = (): HTMLElement | null => root.querySelector(`[name="${name}"]`);
  const hadFocus = root.activeElement !== null;
  const top = findControl()?.getBoundingClientRect().top;
  const textScroll = lessonText(root)?.scrollTop;

  let openFolds = [...root.querySelectorAll<HTMLDetailsElement>(FOLDS)].map((fold) => fold.open);

  holdHeight(root, remount, (hasReaderMoved) => {
    const folds = root.querySelectorAll<HTMLDetailsElement>(FOLDS);
    if (name && folds.length > 0) {
      folds.forEach((fold, index) => (fold.open = openFolds[index] ?? fold.open));
      openFolds = [];
    }

    if (name && !hasReaderMoved) lessonText(root)?.scrollTo({ top: textScroll, behavior: 'instant' });

    const control = findControl();
    if (!control) return;

    if (hadFocus && document.activeElement === document.body) control.focus({ preventScroll: true });
    const wasInView = top !== undefined && top >= 0 && top < innerHeight;
    if (wasInView && !hasReaderMoved) scrollBy({ top: control.getBoundingClientRect().top - top, behavior: 'instant' });
  });
}

/** Where the reader was in a view. */
export interface Place {
  scrollY: number;
  textScroll?: number;
  /** The `href` of the link that had the focus. */
  link?: string;
  /** How many links with that `href` come before it. */
  twinsBefore?: number;
}

export function currentPlace(root: ShadowRoot): Place {
  const focused = root.activeElement as HTMLElement | null;
  const link = focused?.getAttribute('href');
  const scrolls = { scrollY, textScroll: lessonText(root)?.scrollTop };
  if (!focused || !link) return scrolls;
  return { ...scrolls, link, twinsBefore: linksTo(root, link).indexOf(focused) };
}

/** Beside the workbench, it has a scroll of its own. */
function lessonText(root: ShadowRoot): HTMLElement | null {
  return root.querySelector('article.lesson');
}

function linksTo(root: ShadowRoot, address: string): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(`a[href="${CSS.escape(address)}"]`)];
}

/** Whether the root is between two views, so that its scroll is not the reader's. */
export function isRemounting(root: ShadowRoot): boolean {
  return watches.has(root);
}

/** Remounts, and goes to a place in the new view as soon as that is there. */
export function remountAt(root: ShadowRoot, place: Place, remount: () => void): void {
  holdHeight(root, remount, (hasReaderMoved) => {
    if (hasReaderMoved) return;
    scrollTo({ top: place.scrollY, behavior: 'instant' });
    lessonText(root)?.scrollTo({ top: place.textScroll, behavior: 'instant' });

    // The link may come late, or be gone, as the one under a verdict is.
    const main = root.querySelector('main');
    const links = place.link ? linksTo(root, place.link) : [];
    const target = links[place.twinsBefore ?? 0] ?? links.at(-1) ?? main;
    if (!root.activeElement || root.activeElement === main) target?.focus({ preventScroll: true });
  });
}

/** Keeps the root as tall as it is until the new view is whole, and calls `settle` each time that the view has grown. */
function holdHeight(root: ShadowRoot, remount: () => void, settle: (hasReaderMoved: boolean) => void): void {
  const floor = new CSSStyleSheet();
  floor.replaceSync(`:host{min-height:${root.host.clientHeight}px}`);
  watches.get(root)?.();
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, floor];

  // From their first move, the scroll is the reader's again.
  let hasReaderMoved = false;
  const listening = new AbortController();
  for (const type of ['wheel', 'touchmove', 'pointerdown', 'keydown']) {
    addEventListener(type, () => (hasReaderMoved = true), { signal: listening.signal, capture: true, passive: true });
  }

  const observer = new MutationObserver(() => {
    if (!root.querySelector(UNFINISHED)) end();
    settle(hasReaderMoved);
  });
  const end = (): void => {
    watches.delete(root);
    observer.disconnect();
    listening.abort();
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== floor);
  };
  watches.set(root, end);

  observer.observe(root, { childList: true, subtree: true, attributeFilter: ['data-busy'] });
  remount();
}
