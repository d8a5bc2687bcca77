/**
 * Locking a `--db` file. Node has no call for it, and a lock file that names its owner would outlive a run that was killed.
 * So each system is asked in its own way for a lock that it frees when the process ends. Except on Windows, that is the
 * same `flock` that the native command takes.
 */

import { spawnSync } from 'node:child_process';
import { closeSync, constants, existsSync, fstatSync, openSync, readFileSync, realpathSync } from 'node:fs';
import { codeOf, isSameFile, sleep } from './calls.js';
import type { Lock } from './types.js';

// Flags of `open` that Node passes on, and has no names for.
const BSD_EXCLUSIVE_LOCK = 0x20;
const WINDOWS_NO_SHARING = 0x1000_0000;
const WINDOWS_DELETE_ON_CLOSE = 0x40;

const RETRY_MILLISECONDS = 20;
const REFUSALS_TO_BELIEVE = 50;

export function lock(path: string, shouldWait: boolean): Lock {
  switch (process.platform) {
    case 'win32':
      return lockBeside(path, shouldWait);
    case 'darwin':
    case 'freebsd':
    case 'netbsd':
    case 'openbsd':
      return heldBy(openSync(path, constants.O_RDONLY | BSD_EXCLUSIVE_LOCK | (shouldWait ? 0 : constants.O_NONBLOCK)));
    default:
      return heldBy(openWithFlock(path, shouldWait));
  }
}

function heldBy(file: number): Lock {
  return {
    isAt: (path) => isSameFile(fstatSync(file, { bigint: true }), path),
    read: () => readFileSync(file),
    release: () => closeSync(file),
  };
}

/** A lock belongs to the open file. The program `flock` is lent ours, so the lock is still ours when it has ended. */
function openWithFlock(path: string, shouldWait: boolean): number {
  const file = openSync(path, 'r');
  const words = shouldWait ? ['0'] : ['-n', '0'];
  const { status, stderr, error } = spawnSync('flock', words, { stdio: [file, 'ignore', 'pipe'], encoding: 'utf8' });
  if (status === 0) return file;

  closeSync(file);
  if (error)
    throw new Error(`it can't be locked without the program flock, of util-linux or BusyBox (${error.message}).`);
  if (status === 1 && stderr === '') throw inUse();
  throw new Error(`it can't be locked. ${stderr.trim()}`);
}

/** On Windows, Node can't replace a file that is open. So what is held is another file, which goes when it is closed. */
function lockBeside(path: string, shouldWait: boolean): Lock {
  const file = openAlone(`${realpathSync.native(path)}.scd-lock`, shouldWait);
  return {
    isAt: existsSync,
    read: () => readFileSync(path),
    release() {
      if (file !== undefined) closeSync(file);
    },
  };
}

/** Gives nothing in a folder that we may not write to, where we can't replace the workspace either. */
function openAlone(path: string, shouldWait: boolean): number | undefined {
  // A file that is being deleted is refused in the same words as that folder, but only for a moment.
  let refusals = 0;
  while (refusals < REFUSALS_TO_BELIEVE) {
    try {
      return openSync(path, constants.O_RDWR | constants.O_CREAT | WINDOWS_NO_SHARING | WINDOWS_DELETE_ON_CLOSE);
    } catch (error) {
      const code = codeOf(error);
      if (code === 'EROFS') break;
      if (code !== 'EBUSY' && code !== 'EPERM') throw error;
      if (code === 'EBUSY' && !shouldWait) throw inUse();
      refusals = code === 'EPERM' ? refusals + 1 : 0;
    }
    sleep(RETRY_MILLISECONDS);
  }
  return undefined;
}

function inUse(): Error {
  return Object.assign(new Error('another program has it locked.'), { code: 'EAGAIN' });
}
