/**
 * Small entries, in the browser's local storage. What it refuses is kept in memory, so that it can
 * still be exported.
 */

const unsaved = new Map<string, string>();

/**
 * A browser tells only the other tabs of a write, and the elements of this page must hear of each
 * other's too.
 */
const writesHere = new EventTarget();

interface WriteHere {
  key: string;
  /** It is not told of its own write. */
  writer?: Store;
}

function announce(detail: WriteHere): void {
  // Later, since the listeners may be in the interface that is writing.
  queueMicrotask(() => writesHere.dispatchEvent(new CustomEvent('write', { detail })));
}

/** In a sandboxed frame, even looking at either storage throws. */
function openStorage(kind: 'localStorage' | 'sessionStorage'): Storage | undefined {
  try {
    return window[kind];
  } catch {
    return undefined;
  }
}

export class Store {
  protected prefix: string;
  protected storage = openStorage('localStorage');

  constructor(learner?: string) {
    this.prefix = learner === undefined ? 'scd:' : `scd@${encodeURIComponent(learner)}:`;
  }

  canStore(): boolean {
    return Boolean(this.storage);
  }

  read(key: string): string | undefined {
    return unsaved.get(this.prefix + key) ?? this.storage?.getItem(this.prefix + key) ?? undefined;
  }

  /** Gives whether it will outlive the page. */
  write(key: string, value: string): boolean {
    const fullKey = this.prefix + key;
    announce({ key: fullKey, writer: this });

    unsaved.set(fullKey, value);
    if (!this.storage) return false;
    try {
      this.storage.setItem(fullKey, value);
    } catch {
      return false;
    }
    unsaved.delete(fullKey);
    return true;
  }

  remove(key: string): void {
    unsaved.delete(this.prefix + key);
    this.storage?.removeItem(this.prefix + key);
  }

  keys(): string[] {
    const all = new Set([...Object.keys(this.storage ?? {}), ...unsaved.keys()]);
    return [...all].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  announceEntries(): void {
    for (const key of this.keys()) announce({ key: this.prefix + key });
  }

  /** Calls back with each key that another tab writes, or another element of this page. */
  watchUntil(signal: AbortSignal, onWrite: (key: string) => void): void {
    const tell = (fullKey: string): void => {
      if (fullKey.startsWith(this.prefix)) onWrite(fullKey.slice(this.prefix.length));
    };

    const onOtherTab = ({ key }: StorageEvent): void => {
      if (key && !unsaved.has(key)) tell(key);
    };
    window.addEventListener('storage', onOtherTab, { signal });

    const onThisPage = (event: Event): void => {
      const { key, writer } = (event as CustomEvent<WriteHere>).detail;
      if (writer !== this) tell(key);
    };
    writesHere.addEventListener('write', onThisPage, { signal });

    // A page that comes back from the back/forward cache has heard nothing meanwhile.
    const onReturn = ({ persisted }: PageTransitionEvent): void => {
      if (persisted) for (const key of this.keys()) onWrite(key);
    };
    window.addEventListener('pageshow', onReturn, { signal });
  }
}

/** What belongs to one tab. It outlasts a reload, and is no part of the learner's work. */
export class TabStore extends Store {
  protected override prefix = 'scd-tab:';
  protected override storage = openStorage('sessionStorage');
}
