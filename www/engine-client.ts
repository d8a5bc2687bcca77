/**
 * One mount's engine: it starts a worker when it is first needed, and gives it one call at a time.
 *
 * It starts with the small engine. If that one answers that it needs the whole engine, the whole one takes its place
 * and is asked the same, so a caller never has to know which requests need it.
 */

import { fetchFile, fileAddress, once } from './files';
import type { Language, WorkerFailure } from './protocol';
import type { Call, FromWorker, Start, ToWorker } from './worker';

/** The JSON of the reply, and the new workspace or the file if the request made one. */
type Answered = [reply: string, workspace: string | undefined, file: Blob | undefined];

interface PendingCall {
  call: Call;
  onProgress(done: number, total: number): void;
  resolve(answered: Answered): void;
  /** Takes the JSON of a `WorkerFailure`. */
  reject(failure: string): void;
}

/** The name of an engine's files. `core` is the small one, and `engine` is the whole. */
type Build = 'core' | 'engine';

interface EngineFiles {
  scriptAddress: string;
  wasm: ArrayBuffer;
}

/** All the mounts of a page share one download. */
const downloads = new Map<Build, Promise<EngineFiles>>();
const translations = new Map<Language, Promise<Start['translation']>>();

/** A shorter wait needs no word. */
const LONG_WAIT_MS = 1000;

export class EngineClient {
  /** Hears when a call has been waiting long for the whole engine's download, and when that is over. */
  onLongWait?: (isWaiting: boolean) => void;
  private waitTimer?: ReturnType<typeof setTimeout>;
  /** Whether it starts with the whole engine. */
  private wantsWhole = false;
  private running?: { build: Build; worker: Promise<Worker> };
  /** The first is with the worker, and the others wait. */
  private pending: PendingCall[] = [];

  constructor(
    private readonly base: string,
    /** The language of all its requests. */
    private readonly language: Language,
    private readonly onLoaded?: () => void,
  ) {}

  /** Rejects with the JSON of a `WorkerFailure`. */
  call(call: Call, onProgress: PendingCall['onProgress']): Promise<Answered> {
    return new Promise((resolve, reject) => {
      this.pending.push({ call, onProgress, resolve, reject });
      if (this.pending.length === 1) void this.sendFirst();
    });
  }

  /** A hint, which saves downloading the small engine where it is known that it will not do. */
  preferWholeEngine(): void {
    this.wantsWhole = true;
  }

  /** The same, and it starts the download now, so that the first call need not wait for it. */
  fetchWholeEngine(): void {
    this.preferWholeEngine();
    void once(downloads, 'engine', () => fetchEngine(this.base, 'engine'));
  }

  /** Ends the worker and fails every call. With no failure they are left unanswered, for a mount that is gone. */
  end(failure?: WorkerFailure): void {
    this.endWorker();
    const dropped = this.pending.splice(0);
    if (failure) for (const pending of dropped) pending.reject(JSON.stringify(failure));
  }

  private async sendFirst(): Promise<void> {
    const pending = this.pending[0];
    if (!pending) return;

    try {
      // Once any mount has the whole engine, the small one would only be a second download.
      this.running ??= this.start(this.wantsWhole || downloads.has('engine') ? 'engine' : 'core');
      if (this.running.build === 'engine') this.waitTimer ??= setTimeout(() => this.onLongWait?.(true), LONG_WAIT_MS);
      const worker = await this.running.worker;
      // It may have been stopped during the download.
      if (pending !== this.pending[0]) return;
      this.endWait();

      worker.onmessage = ({ data }: MessageEvent<FromWorker>): void => this.receive(pending, data);
      worker.onerror = (): void => this.receive(pending, { kind: 'failed', failure: { kind: 'blocked' } });
      worker.postMessage(pending.call satisfies ToWorker);
    } catch {
      this.receive(pending, { kind: 'failed', failure: { kind: 'unreachable' } });
    }
  }

  private start(build: Build): { build: Build; worker: Promise<Worker> } {
    const { base, language } = this;
    const files = once(downloads, build, () => fetchEngine(base, build));
    const hasLanguage = build === 'engine' || language === 'en';
    const sentences = hasLanguage ? undefined : once(translations, language, () => fetchTranslation(base, language));

    const worker = Promise.all([files, sentences]).then(([{ scriptAddress, wasm }, translation]) => {
      const worker = new Worker(scriptAddress);
      worker.postMessage({ wasm, translation } satisfies ToWorker);
      this.onLoaded?.();
      return worker;
    });
    return { build, worker };
  }

  private receive(pending: PendingCall, message: FromWorker): void {
    if (pending !== this.pending[0]) return;

    switch (message.kind) {
      case 'progress':
        return pending.onProgress(message.done, message.total);
      case 'failed':
        return this.end(message.failure);
      case 'needs-whole-engine':
        return this.switchToWholeEngine();
      case 'answered':
        this.pending.shift();
        pending.resolve([message.reply, message.workspace ?? undefined, message.file]);
        void this.sendFirst();
    }
  }

  private switchToWholeEngine(): void {
    // Only a site with its files mixed up gets here, and asking again would never end.
    if (this.running?.build === 'engine') return this.end({ kind: 'crashed' });

    // If the download fails, the next call goes to the small engine again, which may well do for it.
    this.endWorker();
    this.running = this.start('engine');
    void this.sendFirst();
  }

  private endWait(): void {
    if (this.waitTimer === undefined) return;
    clearTimeout(this.waitTimer);
    this.waitTimer = undefined;
    this.onLongWait?.(false);
  }

  private endWorker(): void {
    this.endWait();
    this.running?.worker.then((worker) => worker.terminate()).catch(() => undefined);
    this.running = undefined;
  }
}

async function fetchTranslation(base: string, language: Language): Promise<Start['translation']> {
  const response = await fetchFile(fileAddress(base, `sentences/core.${language}.txt`));
  return { language, text: await response.text() };
}

async function fetchEngine(base: string, build: Build): Promise<EngineFiles> {
  const [script, wasm] = await Promise.all([
    fetchFile(fileAddress(base, `${build}.js`)).then((response) => response.text()),
    fetchFile(fileAddress(base, `${build}_bg.wasm`)).then((response) => response.arrayBuffer()),
  ]);
  // A worker's script must have the page's own origin, which a blob has wherever its text came from.
  const scriptAddress = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  return { scriptAddress, wasm };
}
