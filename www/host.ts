/**
 * What the browser does for one mount. `src/ui/browser/host.rs` declares these methods, and
 * documents them.
 */

import { filesUnder } from './dropped';
import { Editor } from './editor';
import { EngineClient } from './engine-client';
import { fetchFile, fileAddress } from './files';
import * as journals from './journals';
import { withShared } from './link';
import { FROM_COPY, languagesAtHand } from './offline';
import { LANGUAGES, type Language, type Surroundings } from './options';
import { Store, TabStore } from './storage';
import { troubleOf } from './trouble';

export class Host extends Store {
  private readonly engine: EngineClient;
  /** Aborted when the mount is gone, which removes all its listeners. */
  private readonly life = new AbortController();
  private onFromCopy?: () => void;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly language: Language,
    private readonly container: HTMLElement,
  ) {
    super(surroundings.learner);
    this.engine = new EngineClient(surroundings.base, language, surroundings.engineLoaded?.bind(surroundings));
  }

  /** After this no promise settles, since the interface that waited for it is gone. */
  dispose(): void {
    this.life.abort();
    this.engine.end();
  }

  apart(name: string, navigate: (query: string) => void): Host {
    const surroundings = { base: this.surroundings.base, learner: name, navigate, report() {} };
    const host = new Host(surroundings, this.language, this.container);
    host.storage = undefined;
    host.needWholeEngine();
    return host;
  }

  /** Settles as `work` does, but never once the mount is gone. */
  private whileAlive<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve) => {
      const settle = (): void => {
        if (!this.life.signal.aborted) resolve(work);
      };
      work.then(settle, settle);
    });
  }

  /** `path` is one of the site's files, or the full address of a teacher's lesson. */
  fetchText(path: string): Promise<string> {
    return this.fetch(path, (response) => response.text());
  }

  fetchBlob(path: string): Promise<Blob> {
    return this.fetch(path, (response) => response.blob());
  }

  private fetch<T>(path: string, read: (response: Response) => Promise<T>): Promise<T> {
    const address = URL.canParse(path) ? path : fileAddress(this.surroundings.base, path);
    const content = fetchFile(address).then((response) => {
      if (response.headers.has(FROM_COPY)) this.onFromCopy?.();
      return read(response);
    });
    return this.whileAlive(content.catch((error: unknown) => Promise.reject(troubleOf(error))));
  }

  call(
    request: string,
    workspace: string | undefined,
    files: File[],
    onProgress: (done: number, total: number) => void,
  ): Promise<unknown> {
    return this.whileAlive(this.engine.call({ request, workspace, files }, onProgress));
  }

  needWholeEngine(): void {
    this.engine.preferWholeEngine();
  }

  fetchWholeEngine(): void {
    this.engine.fetchWholeEngine();
  }

  watchWholeEngine(onChange: (isAwaited: boolean) => void): void {
    this.engine.onLongWait = (isAwaited): void => {
      if (!this.life.signal.aborted) onChange(isAwaited);
    };
  }

  /** A browser may think itself online with no way to the site, so a file from the copy counts too. */
  watchOffline(onChange: (languages?: string[]) => void): void {
    const tell = (): void => {
      void this.whileAlive(languagesAtHand(this.surroundings.base)).then((languages) => {
        if (languages.length < LANGUAGES.length) onChange(languages);
      });
    };
    this.onFromCopy = tell;
    addEventListener('offline', tell, { signal: this.life.signal });
    addEventListener('online', () => onChange(), { signal: this.life.signal });
    if (!navigator.onLine) tell();
  }

  stop(): void {
    this.engine.end({ kind: 'stopped' });
  }

  editor(parent: Element, label: string, onChange: (text: string) => void, onRun: () => void): Editor {
    const editor = new Editor(parent, this.surroundings.base, { label, onChange, onRun });
    this.life.signal.addEventListener('abort', () => editor.destroy());
    return editor;
  }

  watch(onWrite: (key: string) => void): void {
    this.watchUntil(this.life.signal, onWrite);
  }

  readJournal(name: string): Promise<journals.StoredJournal> {
    return this.whileAlive(journals.readJournal(this.prefix + name));
  }

  readWorkspace(name: string, id: string): Promise<string | undefined> {
    return this.whileAlive(journals.readWorkspace(this.prefix + name, id));
  }

  saveJournal(name: string, save: string, texts: Map<string, string>): Promise<journals.SaveOutcome> {
    return this.whileAlive(journals.saveJournal(this.prefix + name, JSON.parse(save) as journals.JournalSave, texts));
  }

  watchJournal(name: string, onSave: () => void): void {
    journals.watchJournal(this.prefix + name, this.life.signal, onSave);
  }

  tabId(): string {
    const tab = new TabStore();
    const id = tab.read('id') ?? this.newId();
    tab.write('id', id);
    return id;
  }

  /** Not `randomUUID`, which a page has only over HTTPS. */
  newId(): string {
    return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
  }

  get article(): object | undefined {
    return this.surroundings.article;
  }

  lmsRecord(): string | undefined {
    return this.surroundings.lms && JSON.stringify(this.surroundings.lms.record);
  }

  watchLms(onChange: () => void): void {
    this.surroundings.lms?.addEventListener('change', onChange, { signal: this.life.signal });
  }

  report(exercise: string, verdict: string, sawSolution: boolean): void {
    // A listener may remove the element, so it is called once the interface is done.
    setTimeout(() => this.surroundings.report({ exercise, verdict, sawSolution }));
  }

  navigate(query: string): void {
    setTimeout(() => this.surroundings.navigate(query));
  }

  address(path: string, shared?: string): string {
    const address = new URL(path, this.surroundings.base).href;
    return shared === undefined ? address : withShared(address, shared);
  }

  forgetShared(): void {
    this.surroundings.forgetShared?.();
  }

  setTitle(title: string): void {
    this.surroundings.setTitle?.(title);
  }

  switchTheme(): void {
    const page = document.documentElement;
    const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const isDark = (page.dataset.theme || systemTheme) === 'dark';
    page.dataset.theme = isDark ? 'light' : 'dark';
    this.write('theme', page.dataset.theme);
  }

  reveal(element: HTMLElement): void {
    // Once the rest of the result has been drawn.
    requestAnimationFrame(() => {
      const focused = (element.getRootNode() as ShadowRoot).activeElement;
      // Someone who types must not have the editor scrolled away.
      if (focused?.closest('.editor')) return;
      element.scrollIntoView({ block: 'nearest' });
      if (!focused || focused.matches(':disabled')) element.focus({ preventScroll: true });
    });
  }

  revealVerdict(): void {
    requestAnimationFrame(() => {
      if (this.container.querySelector('.editor:focus-within')) return;
      // The verdict comes last, so it is the one to stay if not all fit.
      for (const part of ['.onward, .remark', '.replay', '.workbench > .verdict']) {
        this.container.querySelector(part)?.scrollIntoView({ block: 'nearest' });
      }
    });
  }

  download(name: string, content: string | Blob): void {
    // Without the mark, Excel reads a CSV file in the system's code page.
    const href = URL.createObjectURL(new Blob([name.endsWith('.csv') ? '\ufeff' : '', content]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  copy(text: string): Promise<void> {
    // Without HTTPS there is no clipboard at all. Inside a promise, that is a refusal like any
    // other.
    return this.whileAlive(Promise.resolve().then(() => navigator.clipboard.writeText(text)));
  }

  formatTime(time: number, language: string): string {
    return new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'medium' });
  }

  languageName(tag: string): string {
    const name = new Intl.DisplayNames(tag, { type: 'language' }).of(tag) ?? tag;
    return name.charAt(0).toUpperCase() + name.slice(1);
  }

  textOf(file: File): Promise<string> {
    return this.whileAlive(file.arrayBuffer().then(decoded));
  }

  bytesOf(file: File): Promise<Uint8Array> {
    return this.whileAlive(file.arrayBuffer().then((bytes) => new Uint8Array(bytes)));
  }

  filesOf(event: Event): File[] {
    if (event instanceof DragEvent) return [...(event.dataTransfer?.files ?? [])];
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // So that choosing the same file again is a change too.
    input.value = '';
    return files;
  }

  filesInFolders(event: Event): Promise<File[]> {
    const items = event instanceof DragEvent ? [...(event.dataTransfer?.items ?? [])] : [];
    const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    return this.whileAlive(hasFolder ? filesUnder(entries) : Promise.resolve(this.filesOf(event)));
  }
}

/** UTF-8, or UTF-16 with its mark, as SQL Server's tools save scripts. */
function decoded(bytes: ArrayBuffer): string {
  const mark = new Uint8Array(bytes.slice(0, 2)).join();
  const encodings: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
  return new TextDecoder(encodings[mark] ?? 'utf-8').decode(bytes);
}
