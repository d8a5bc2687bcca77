/**
 * The engine's worker. It is a classic one, the only kind that starts from another origin and in a sandboxed frame.
 * It is bundled once for each engine, with `wasm-glue` standing for that engine's JavaScript.
 */

import init, { Engine, takePanic } from 'wasm-glue';
import type { Language, Response, WorkerFailure } from './protocol';

/** A request as JSON, with what is attached to it. */
export interface Call {
  request: string;
  workspace?: string;
  files: File[];
}

export interface Start {
  wasm: ArrayBuffer;
  /** For the small engine, which has only the English sentences. */
  translation?: { language: Language; text: string };
}

/** `Start` comes first, and once. */
export type ToWorker = Start | Call;

/** A call gets any number of `progress`, and then one of the others. */
export type FromWorker =
  | (Response & { file?: Blob })
  | { kind: 'progress'; done: number; total: number }
  | { kind: 'failed'; failure: WorkerFailure };

const PROGRESS_EVERY_MS = 60;

/** It gives `undefined` if the page's security policy allows no wasm. */
let started: Promise<Engine | undefined> | undefined;

self.onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if ('wasm' in data) started = start(data);
  else answer(data).then(send, sendCrash);
};

async function start({ wasm, translation }: Start): Promise<Engine | undefined> {
  try {
    await init({ module_or_path: wasm });
    if (translation) Engine.addTranslation(translation.language, translation.text);
    return new Engine();
  } catch {
    return undefined;
  }
}

async function answer(call: Call): Promise<FromWorker> {
  const engine = await started;
  if (!engine) return { kind: 'failed', failure: { kind: 'blocked' } };

  // A browser refuses to read a file that has changed since it was chosen.
  const files = await Promise.all(call.files.map(bytesOf)).catch(() => undefined);
  if (!files) return { kind: 'failed', failure: { kind: 'file-unreadable' } };

  const response = engine.serve(JSON.parse(call.request), call.workspace, files, progressReporter());
  const made = engine.takeFile() as Uint8Array<ArrayBuffer> | undefined;
  return { ...response, file: made && new Blob([made]) };
}

async function bytesOf(file: File): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** A check runs hundreds of histories a second, and the page need not hear of each. */
function progressReporter(): (done: number, total: number) => void {
  let lastReported = performance.now();
  return (done, total) => {
    if (performance.now() - lastReported < PROGRESS_EVERY_MS) return;
    lastReported = performance.now();
    send({ kind: 'progress', done, total });
  };
}

function sendCrash(): void {
  let failure: WorkerFailure = { kind: 'crashed' };
  try {
    const detail = takePanic();
    if (detail !== undefined) failure = { kind: 'panicked', detail };
  } catch {
    // An engine that has run out of stack or memory may not even answer this.
  }
  send({ kind: 'failed', failure });
}

function send(message: FromWorker): void {
  self.postMessage(message);
}
