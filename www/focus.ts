/**
 * Some buttons are gone, or disabled, once they have done their work, and the focus would fall back to the top of the page.
 * Such a button names where it goes next, as selectors in `data-then-focus`, the best first.
 */

export function handOnFocus(container: HTMLElement): void {
  let pressed: HTMLElement | null = null;
  const note = ({ target }: Event): void => {
    pressed = (target as Element).closest('[data-then-focus]');
  };
  container.addEventListener('click', note, { capture: true });
  container.addEventListener('focusin', note);

  const observer = new MutationObserver(() => {
    if (!pressed || (pressed.isConnected && !pressed.matches(':disabled'))) return;
    const focused = (container.getRootNode() as ShadowRoot).activeElement;
    const isLost = focused ? focused === pressed : document.activeElement === document.body;
    if (!isLost) return;

    const selectors = pressed.dataset.thenFocus?.split(',') ?? [];
    const next = selectors.map((selector) => container.querySelector<HTMLElement>(selector)).find(Boolean);
    next?.focus({ preventScroll: true });
  });
  observer.observe(container, { childList: true, subtree: true, attributeFilter: ['disabled'] });
}
