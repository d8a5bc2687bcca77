/** What the files that call the system share. */

import { type BigIntStats, statSync } from 'node:fs';

/** Such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** The command has its thread to itself, and never returns to the event loop. */
export function sleep(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

export function isSameFile(known: BigIntStats, path: string): boolean {
  const found = statSync(path, { bigint: true });
  return found.dev === known.dev && found.ino === known.ino;
}
