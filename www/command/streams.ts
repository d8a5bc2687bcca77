/** The standard streams, read and written to the end before a call returns, so that nothing is cut or out of order. */

import { readSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { parentPort } from 'node:worker_threads';
import { codeOf, sleep } from './calls.js';
import type { Stream, TerminalText } from './types.js';

const STANDARD_INPUT = 0;
const CHUNK_BYTES = 65_536;
const RETRY_MILLISECONDS = 2;

export function readInput(): Uint8Array {
  const chunk = Buffer.alloc(CHUNK_BYTES);
  const parts = [];
  for (;;) {
    const length = whenReady(() => readSync(STANDARD_INPUT, chunk));
    if (length === 0) return Buffer.concat(parts);
    parts.push(Buffer.from(chunk.subarray(0, length)));
  }
}

export function write(stream: Stream, bytes: Uint8Array): void {
  // A Windows console would read the bytes in its own code page. Node's streams know how to give it text.
  if (isatty(stream)) {
    parentPort?.postMessage({ stream, text: Buffer.from(bytes).toString() } satisfies TerminalText);
    return;
  }

  let written = 0;
  while (written < bytes.length) written += whenReady(() => writeSync(stream, bytes, written));
}

/** Another program on the same pipe may have made it non-blocking. It then fails where it would have waited. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      // Windows may tell the end of a pipe as an error.
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      sleep(RETRY_MILLISECONDS);
    }
  }
}
