/**
 * Keeps the reader's place while one view gives way to another. A view starts as a single line that says it is loading, so
 * left alone, the page would shrink, and the browser would scroll up.
 */

/** The `name` of the control that changes each parameter of a view. */
const CONTROLS: Record<string, string> = { dialect: 'dialect', lang: 'language' };

/** In a view that is still being filled. */
const UNFINISHED = '.waiting, [data-busy="true"]';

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

  holdHeight(root, remount, (hasReaderMoved) => {
    const control = findControl();
    if (!control) return;

    if (hadFocus && document.activeElement === document.body) control.focus({ preventScroll: true });
    const wasInView = top !== undefined && top >= 0 && top < innerHeight;
    if (wasInView && !hasReaderMoved) scrollBy({ top: control.getBoundingClientRect().top - top, behavior: 'instant' });
  });
}

/** Where the reader was in a view that they left by a link. */
export interface Place {
  scrollY: number;
  /** The `href` of the link that had the focus. */
  link?: string;
}

export function currentPlace(root: ShadowRoot): Place {
  return { scrollY, link: root.activeElement?.getAttribute('href') ?? undefined };
}

/** Remounts, and goes to a place in the new view as soon as that is there. */
export function remountAt(root: ShadowRoot, place: Place, remount: () => void): void {
  const selector = place.link ? `a[href="${CSS.escape(place.link)}"]` : 'main';

  holdHeight(root, remount, (hasReaderMoved) => {
    if (hasReaderMoved) return;
    scrollTo({ top: place.scrollY, behavior: 'instant' });
    if (!root.activeElement) root.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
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
    observer.disconnect();
    listening.abort();
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== floor);
  };
  watches.set(root, end);

  observer.observe(root, { childList: true, subtree: true, attributeFilter: ['data-busy'] });
  remount();
}
