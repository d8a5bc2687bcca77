#!/usr/bin/env node
/**
 * The npm package's `scd`. The command itself is the Rust of `src/cli`, which `thread.ts` runs. This thread only waits for
 * it, and so is free to be stopped by Ctrl-C.
 */

import { Worker } from 'node:worker_threads';
import type { TerminalText } from './types.js';

/** As in `src/bin/scd.rs`. Only a worker can be given more than Node's own megabyte. */
const STACK_MEGABYTES = 256;

const command = new Worker(new URL('thread.js', import.meta.url), {
  argv: process.argv.slice(2),
  resourceLimits: { stackSizeMb: STACK_MEGABYTES },
  // Otherwise Node would open its own streams, which switches a pipe to non-blocking for every program that shares it.
  stdout: true,
  stderr: true,
});

command.on('message', ({ stream, text }: TerminalText) => {
  const terminal = stream === 1 ? process.stdout : process.stderr;
  terminal.write(text);
});
command.on('error', (error) => {
  console.error(`error: scd stopped on a fault of its own, or of its installation: ${error.message}`);
});
command.on('exit', (status) => {
  process.exitCode = status;
});
