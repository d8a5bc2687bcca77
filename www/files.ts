/** Fetches the site's own files. */

import { type Trouble, whyUnread } from './trouble';

/** With the release in the address, a cache can't mix the files of two. */
export function fileAddress(base: string, path: string): string {
  return new URL(`${path}?v=${RELEASE}`, base).href;
}

/** Throws unless the file is there. The error's cause is a `Trouble`. */
export async function fetchFile(address: string): Promise<Response> {
  const response = await fetch(address).catch(() => failToReach(address));
  if (!response.ok) throw failure(address, response.status === 404 ? 'not-found' : 'unreachable');
  return response;
}

async function failToReach(address: string): Promise<never> {
  throw failure(address, await whyUnread(address));
}

function failure(address: string, cause: Trouble): Error {
  return new Error(`${cause}: ${address}`, { cause });
}

let failedImports = 0;

/** A browser remembers that a module failed, so each try after that needs another address. */
export async function importFile<Module>(base: string, path: string): Promise<Module> {
  const address = fileAddress(base, path) + (failedImports ? `&try=${failedImports}` : '');
  try {
    return (await import(address)) as Module;
  } catch {
    failedImports += 1;
    return failToReach(address);
  }
}

/** Shares one download among all who ask for it. One that failed is tried again with the next call. */
export function once<Key, T>(started: Map<Key, Promise<T>>, key: Key, start: () => Promise<T>): Promise<T> {
  let download = started.get(key);
  if (!download) {
    download = start();
    started.set(key, download);
    download.catch(() => started.delete(key));
  }
  return download;
}
