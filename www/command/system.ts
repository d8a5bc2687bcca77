/** The system that the command runs on, from Node's modules. */

import * as fs from 'node:fs';
import { dirname, isAbsolute, sep } from 'node:path';
import { isatty } from 'node:tty';
import { fileURLToPath } from 'node:url';
import { isSameFile } from './calls.js';
import { lock } from './lock.js';
import { readInput, write } from './streams.js';
import type { Found, System } from './types.js';

const WRITE_PERMISSIONS = 0o222;

export function nodeSystem(packageFolder: URL): System {
  return {
    words: () => process.argv.slice(2),
    variable: (name) => process.env[name],
    withSlashes,
    builtInLessons: () => JSON.parse(fs.readFileSync(new URL('command/lessons.json', packageFolder), 'utf8')),
    ownSite: () => withSlashes(fileURLToPath(new URL('site', packageFolder))),

    readInput,
    write,
    errorsGoToTerminal: () => isatty(2),

    find,
    read: (path) => fs.readFileSync(path),
    namesIn: (folder) => fs.readdirSync(folder),
    followLink,
    fullPath: (path) => withSlashes(fs.realpathSync.native(path)),
    isSame: (one, other) => isSameFile(fs.statSync(one, { bigint: true }), other),

    createFolder: (folder) => fs.mkdirSync(folder, { recursive: true }),
    createFile: (path) => fs.closeSync(fs.openSync(path, 'a')),
    writeTemporary,
    rename: fs.renameSync,
    remove: fs.unlinkSync,
    lock,
  };
}

/** Changes only a path of Windows. Elsewhere, `\` may be a letter of a name. */
function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

function find(path: string): Found {
  const found = fs.statSync(path);
  return {
    isFile: found.isFile(),
    isFolder: found.isDirectory(),
    isReadOnly: (found.mode & WRITE_PERMISSIONS) === 0,
    size: found.size,
  };
}

/** Not with `join`, which would take `..` out of the path, and be wrong if the folder before it is a link. */
function followLink(path: string): string {
  const target = fs.readlinkSync(path);
  return withSlashes(isAbsolute(target) ? target : `${dirname(path)}/${target}`);
}

function writeTemporary(folder: string, content: Uint8Array, model: string): string {
  const path = `${folder.replace(/\/$/, '')}/.tmp${Math.random().toString(36).slice(2)}`;
  const file = fs.openSync(path, 'wx');
  try {
    copyAccess(model, file);
    fs.writeFileSync(file, content);
    fs.fsyncSync(file);
  } catch (error) {
    fs.rmSync(path, { force: true });
    throw error;
  } finally {
    fs.closeSync(file);
  }
  return path;
}

function copyAccess(model: string, file: number): void {
  const found = fs.statSync(model, { throwIfNoEntry: false });
  if (!found) return;

  const unchanged = -1;
  tryToGive(file, found.uid, unchanged);
  tryToGive(file, unchanged, found.gid);
  fs.fchmodSync(file, found.mode);
}

function tryToGive(file: number, owner: number, group: number): void {
  try {
    fs.fchownSync(file, owner, group);
  } catch {
    // Only root may give a file away, and only a member may give it to a group.
  }
}
