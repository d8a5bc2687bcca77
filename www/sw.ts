/**
 * The offline copy. While there is a network, everything comes from it, so a new release is used at
 * once. The copy is written whole when a release is first seen, and so never mixes two.
 */

import { FROM_COPY, languagesAtHand } from './offline';
import { LANGUAGES } from './options';

// The project is compiled with the types of a page, so the few of a service worker are declared
// here.

interface ExtendableEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

interface ServiceWorkerScope {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate', listener: (event: ExtendableEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
}

interface CourseIndex {
  languages?: string[];
  chapters: { entries: { id: string }[] }[];
}

const FILES = [
  'index.html',
  'page.js',
  'page.css',
  'icon.svg',
  'shell.js',
  'code-editor.js',
  'app_bg.wasm',
  'sentences/fr.txt',
  'sentences/pt.txt',
  'sentences/ru.txt',
  'sentences/core.fr.txt',
  'sentences/core.pt.txt',
  'sentences/core.ru.txt',
  'tools.js',
  'tools_bg.wasm',
  'sentences/tools.en.txt',
  'sentences/tools.fr.txt',
  'sentences/tools.pt.txt',
  'sentences/tools.ru.txt',
  'core.js',
  'core_bg.wasm',
  'engine.js',
  'engine_bg.wasm',
];

const worker = self as unknown as ServiceWorkerScope;
const folder = new URL('.', location.href).href;
/** Other sites on this origin have copies of their own. */
const cachePrefix = `scd ${folder} `;
const cacheName = cachePrefix + RELEASE;

/**
 * The index and the lessons, in the language that the page was in when it asked for the copy. Its
 * text may have been in one that the interface lacks, so those are all kept too.
 */
async function courseFiles(): Promise<string[]> {
  const language = new URLSearchParams(location.search).get('lang') ?? 'en';
  const response = await fetch(`lessons/index.${language}.json`, { cache: 'no-cache' });
  const { chapters, languages = [] } = (await response.json()) as CourseIndex;

  const entries = chapters.flatMap((chapter) => chapter.entries);
  const others = languages.filter((tag) => !(LANGUAGES as readonly string[]).includes(tag));
  return [language, ...others].flatMap((tag) => [
    `lessons/index.${tag}.json`,
    ...entries.map(({ id }) => `lessons/${tag}/${id}.json`),
  ]);
}

async function makeCopy(): Promise<void> {
  const paths = [...FILES, ...(await courseFiles())];
  const cache = await caches.open(cacheName);
  await cache.addAll(paths.map((path) => `${path}?v=${RELEASE}`));
  await worker.skipWaiting();
}

async function dropOlderCopies(): Promise<void> {
  const names = await caches.keys();
  const older = names.filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all([...older.map((name) => caches.delete(name)), worker.clients.claim()]);
}

async function fromCopy(request: Request): Promise<Response> {
  const path = request.url.slice(folder.length).replace(/[?#].*/, '') || 'index.html';
  const copy = path.startsWith('lessons/') ? await lessonFromCopy(path) : await find(path);
  return copy ?? Response.error();
}

/** A lesson or an index that was not kept in the language asked for comes in one that was. */
async function lessonFromCopy(path: string): Promise<Response | undefined> {
  let copy = await find(path);
  for (const language of await languagesAtHand(folder)) {
    copy ??= await find(path.replace(/^(lessons\/(?:index\.)?)[\w-]+(\/|\.json$)/, `$1${language}$2`));
  }
  return copy && new Response(copy.body, { headers: { 'Content-Type': 'application/json', [FROM_COPY]: '1' } });
}

function find(path: string): Promise<Response | undefined> {
  return caches.match(path, { cacheName, ignoreSearch: true, ignoreVary: true });
}

worker.addEventListener('install', (event) => event.waitUntil(makeCopy()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOlderCopies()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.url.startsWith(folder)) event.respondWith(fetch(request).catch(() => fromCopy(request)));
});
