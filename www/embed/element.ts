/** The elements `<scd-exercise>` and `<scd-sql>`. Nothing is fetched until one is near the screen. */

import { loadInterface } from '../loader';
import { type Options, type Surroundings, languageOptions } from '../options';
import { remountInPlace } from '../place';
import { base } from './script';
import { draftName, sqlOf, takeBackFence } from './sql-element';

const placeholder = new CSSStyleSheet();
placeholder.replaceSync(
  ':host{display:block}:host([hidden]){display:none}slot{display:block;min-height:160px;white-space:pre-wrap}',
);

export class Playground extends HTMLElement {
  static observedAttributes = ['exercise', 'src', 'dialect', 'lang', 'compact', 'hide-solution'];

  private readonly root = this.attachShadow({ mode: 'open' });
  private readonly observer = new IntersectionObserver(
    (entries) => {
      if (entries.some((entry) => entry.isIntersecting)) void this.show();
    },
    { rootMargin: '400px' },
  );
  /** What the learner has chosen since the attributes were set. */
  private chosen = new URLSearchParams();
  private unmount?: () => void;
  /**
   * Stands for the latest call of `show`, so that an earlier one that is still loading gives way.
   */
  private latestShowing?: symbol;

  connectedCallback(): void {
    if (!this.root.adoptedStyleSheets.includes(placeholder)) {
      this.root.adoptedStyleSheets = [placeholder, ...this.root.adoptedStyleSheets];
    }
    if (this.localName === 'scd-sql') takeBackFence(this);
    // The element's own text stays readable until the interface has loaded, or if it never does.
    this.root.replaceChildren(document.createElement('slot'));
    this.observer.observe(this);
  }

  disconnectedCallback(): void {
    this.observer.disconnect();
    this.unmount?.();
    this.unmount = undefined;
    this.latestShowing = undefined;
  }

  attributeChangedCallback(): void {
    this.chosen = new URLSearchParams();
    if (this.latestShowing) void this.show();
  }

  private options(): Options {
    const setting = (name: string): string | undefined => this.chosen.get(name) ?? this.getAttribute(name) ?? undefined;
    const src = setting('src');
    const isBlock = this.localName === 'scd-sql';

    return {
      element: isBlock ? 'scd-sql' : 'scd-exercise',
      exercise: setting('exercise'),
      src: src && URL.canParse(src, document.baseURI) ? new URL(src, document.baseURI).href : undefined,
      dialect: this.chosen.get('dialect') ?? undefined,
      suggestedDialect: this.getAttribute('dialect') ?? undefined,
      ...languageOptions(setting('lang')),
      isEmbedded: true,
      isCompact: this.hasAttribute('compact'),
      hidesSolution: this.hasAttribute('hide-solution'),
      text: isBlock ? sqlOf(this) : undefined,
      scope: isBlock ? draftName(this) : this.id || undefined,
    };
  }

  private async show(changes = new URLSearchParams()): Promise<void> {
    const showing = Symbol();
    this.latestShowing = showing;
    this.observer.disconnect();
    // A script that is not deferred saw the element before what follows it.
    if (this.localName === 'scd-sql') takeBackFence(this);

    const mount = await loadInterface(base, this.root, this.options());
    if (showing !== this.latestShowing) return;

    remountInPlace(this.root, changes, () => {
      this.unmount?.();
      this.unmount = mount(this.options(), this.surroundings());
    });
  }

  private surroundings(): Surroundings {
    return {
      base,
      navigate: (query) => {
        const changes = new URLSearchParams(query);
        for (const [name, value] of changes) this.chosen.set(name, value);
        void this.show(changes);
      },
      report: (detail) => this.dispatchEvent(new CustomEvent('scd-result', { detail, bubbles: true, composed: true })),
    };
  }
}
