/** Fetches the interface, with a message and a way to try again if that fails. */

import { fetchFile, fileAddress, importFile, once } from './files';
import { failureText, retryLabel } from './load-failure';
import type { Language, Options, Surroundings } from './options';
import type * as Shell from './shell';

/** Shows a view, and gives the function that unmounts it. */
export type Mount = (options: Options, surroundings: Surroundings) => () => void;

/** The views of `tool_page` in `src/ui/pages/mod.rs`. */
const TOOLS = ['compare', 'sandbox', 'dbt', 'review', 'audit', 'class', 'studio'];

const shells = new Map<string, Promise<typeof Shell>>();
const texts = new Map<string, Promise<string>>();

/** The interface for one root, view and language. All the mounts of a page share one download of it. */
export async function loadInterface(base: string, root: ShadowRoot, options: Options): Promise<Mount> {
  const isTool = options.exercise === undefined && TOOLS.includes(options.view ?? '');
  const build = isTool || options.element === 'scd-block' ? 'tools' : 'app';
  const load = (): Promise<[[typeof Shell, Shell.Started], string]> =>
    Promise.all([startShell(base, build), fetchSentences(base, build, options.language)]);

  const [[shell, wasm], sentences] = await untilLoaded(load, root, options.language);
  return (options, surroundings) => shell.mount(wasm, root, options, sentences, surroundings);
}

async function startShell(base: string, build: Shell.Build): Promise<[typeof Shell, Shell.Started]> {
  const shell = await once(shells, base, () => importFile<typeof Shell>(base, 'shell.js'));
  return [shell, await shell.prepare(base, build)];
}

/** The course's English sentences are part of both wasm files. */
async function fetchSentences(base: string, build: Shell.Build, language: Language): Promise<string> {
  const paths = [];
  if (language !== 'en') paths.push(`sentences/${language}.txt`);
  if (build === 'tools') paths.push(`sentences/tools.${language}.txt`);

  const fetchText = (path: string): Promise<string> => fetchFile(fileAddress(base, path)).then((file) => file.text());
  const parts = await Promise.all(paths.map((path) => once(texts, path, () => fetchText(path))));
  return parts.join('\n');
}

/** Each time that `load` fails, `place` says so, with a button to try again. */
export async function untilLoaded<T>(load: () => Promise<T>, place: ParentNode, language: Language): Promise<T> {
  const paragraph = Object.assign(document.createElement('p'), { role: 'alert', lang: language });
  const button = Object.assign(document.createElement('button'), { type: 'button', textContent: retryLabel(language) });

  for (;;) {
    try {
      const loaded = await load();
      paragraph.remove();
      return loaded;
    } catch (error) {
      paragraph.replaceChildren(`${failureText(error, language)} `, button);
      place.replaceChildren(paragraph);
      await new Promise((resolve) => button.addEventListener('click', resolve, { once: true }));
    }
  }
}
