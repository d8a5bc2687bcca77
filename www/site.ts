/**
 * The whole site in one page: the query says what is shown. This keeps the address, the history and
 * the focus. The views are listed in `src/ui/pages/mod.rs`.
 */

import { lessonIn, sharedIn } from './link';
import { loadInterface } from './loader';
import { type Options, type Surroundings, languageOptions } from './options';
import { type Place, currentPlace, isRemounting, remountAt, remountInPlace } from './place';
import { Store } from './storage';

/** What `page.ts` and `scorm.ts` each add to the site. */
export interface Extras extends Partial<Pick<Surroundings, 'learner' | 'lms' | 'report' | 'engineLoaded'>> {
  /** The query to start with, in place of that of the address. */
  query?: string;
  /** Hears of each query that is shown. */
  moved?(query: string): void;
}

/** The parameters that go along from one view to the next. */
const LASTING_PARAMETERS = ['lang', 'embed', 'compact', 'solution', 'theme'];

/** The views that are tabs of one page, so that the reader stays where they are between them. */
const TABS = ['sandbox', 'dbt'];

export async function startSite(extras: Extras): Promise<void> {
  await new Site(extras).start();
}

class Site {
  private readonly base = new URL('.', location.href).href;
  private readonly root = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
  private readonly store: Store;
  private query: URLSearchParams;
  /** The dialect in the address that the page was opened with. */
  private readonly firstDialect?: string;
  private hasChosenDialect = false;
  private chosenLanguage?: string;
  private unmount?: () => void;
  /** Stands for the latest call of `show`, so that an earlier one that is still loading gives way. */
  private latestShowing?: symbol;
  private isLoading = false;

  constructor(private readonly extras: Extras) {
    this.store = new Store(extras.learner);
    this.query = new URLSearchParams(extras.query ?? location.search);
    this.firstDialect = this.parameter('dialect');
  }

  async start(): Promise<void> {
    // A frame can't see the colours of the page around it, and most pages are light whatever the reader's system prefers.
    const usualTheme = this.parameter('embed') === '1' ? 'light' : this.store.read('theme');
    const theme = this.parameter('theme') ?? usualTheme;
    if (theme) document.documentElement.dataset.theme = theme;

    window.addEventListener('popstate', ({ state }) => this.followHistory(state as Place | null));
    // Back and Forward give no notice, so the place is kept up to date.
    const keep = (): void => {
      if (!this.isLoading && !isRemounting(this.root)) keepPlace(currentPlace(this.root));
    };
    window.addEventListener('scrollend', keep);
    this.root.addEventListener('scrollend', keep, { capture: true });
    await this.show((remount) => remount());
  }

  /** The first view has no place until it is scrolled or left. */
  private followHistory(place: Place | null): void {
    this.query = new URLSearchParams(location.search);
    if (this.chosenLanguage) {
      this.query.set('lang', this.chosenLanguage);
      record('replaceState', this.query, location.hash, place);
    }

    void this.show((remount) => {
      if (place) remountAt(this.root, place, remount);
      else remountInPlace(this.root, new URLSearchParams(), remount);
    });
  }

  private parameter(name: string): string | undefined {
    return this.query.get(name) ?? undefined;
  }

  /** On its way a link may lose its query, or its fragment. The second is reported as a link cut short. */
  private linkedLesson(): string | undefined {
    const view = this.parameter('view');
    if (view === 'link') return lessonIn(location.hash) ?? '#lesson=';
    return view === undefined && !this.query.has('exercise') ? lessonIn(location.hash) : undefined;
  }

  private options(): Options {
    const options: Options = {
      view: this.parameter('view'),
      exercise: this.parameter('exercise'),
      src: this.linkedLesson(),
      table: this.parameter('table'),
      version: this.parameter('version'),
      dialect: this.parameter('dialect'),
      ...languageOptions(this.parameter('lang'), this.store.read('language')),
      isEmbedded: this.parameter('embed') === '1',
      isCompact: this.parameter('compact') === '1',
      hidesSolution: this.parameter('solution') === 'hide',
      shared: sharedIn(location.hash),
    };

    // A frame's address is its author's, and comes back at each visit. So its dialect is only where
    // the learner starts.
    if (options.isEmbedded && options.shared === undefined) {
      options.suggestedDialect = this.firstDialect;
      if (!this.hasChosenDialect) options.dialect = undefined;
    }
    return options;
  }

  /** `around` is given the step that replaces the view, to keep the reader's place around it. */
  private async show(around: (remount: () => void) => void): Promise<void> {
    const showing = Symbol();
    this.latestShowing = showing;
    this.isLoading = true;

    const options = this.options();
    const mount = await loadInterface(this.base, this.root, options);
    if (showing !== this.latestShowing) return;
    this.isLoading = false;

    document.documentElement.lang = options.language;
    around(() => {
      this.unmount?.();
      this.unmount = mount(options, this.surroundings());
    });
    this.extras.moved?.(this.query.toString());
  }

  private surroundings(): Surroundings {
    return {
      ...this.extras,
      base: this.base,
      navigate: (query) => this.navigate(query),
      report: (result) => this.extras.report?.(result),
      setTitle: (title) => (document.title = `${title} · SCD Playground`),
      forgetShared: () => record('replaceState', this.query, lessonIn(location.hash)),
    };
  }

  /** See `Surroundings.navigate`. */
  private navigate(query: string): void {
    const changes = new URLSearchParams(query);
    if (changes.has('lang')) {
      this.chosenLanguage = changes.get('lang') ?? undefined;
      this.store.write('language', this.chosenLanguage ?? '');
    }
    if (changes.has('dialect')) this.hasChosenDialect = true;

    if (query.startsWith('?')) void this.goToView(changes);
    else void this.changeView(changes);
  }

  private async goToView(changes: URLSearchParams): Promise<void> {
    const left = currentPlace(this.root);
    record('replaceState', this.query, location.hash, left);
    const isOtherTab = [this.query, changes].every((query) => TABS.includes(query.get('view') ?? ''));
    const place = isOtherTab ? left : { scrollY: 0 };

    const lasting = [...this.query].filter(([name]) => LASTING_PARAMETERS.includes(name));
    this.query = merged(lasting, changes);
    record('pushState', this.query, '', place);

    await this.show((remount) => remountAt(this.root, place, remount));
  }

  private async changeView(changes: URLSearchParams): Promise<void> {
    this.query = merged(this.query, changes);
    // The answer from a link stays through a change of language or dialect.
    record('replaceState', this.query, location.hash, currentPlace(this.root));

    await this.show((remount) => remountInPlace(this.root, changes, remount));
  }
}

function merged(kept: Iterable<[string, string]>, changes: URLSearchParams): URLSearchParams {
  return new URLSearchParams({ ...Object.fromEntries(kept), ...Object.fromEntries(changes) });
}

function keepPlace(place: Place): void {
  try {
    history.replaceState(place, '');
  } catch {
    // A browser limits how often this may be done, and an older place will do.
  }
}

/** A sandboxed frame may be refused its history. The page works without it. */
function record(
  method: 'pushState' | 'replaceState',
  query: URLSearchParams,
  fragment = '',
  place: Place | null = null,
): void {
  try {
    history[method](place, '', `?${query.toString()}${fragment}`);
  } catch {
    if (location.hash !== fragment) location.hash = fragment;
  }
}
