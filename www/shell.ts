/**
 * Mounts the interface in a shadow root. The page and the embedded elements load this when they
 * first need it.
 */

import init, { mount as mountApp } from '../build/app/app.js';
import { fetchFile, fileAddress, importFile, once } from './files';
import { handOnFocus } from './focus';
import { Host } from './host';
import type { Options, Surroundings } from './options';
import base from './styles/base.css';
import data from './styles/data.css';
import figures from './styles/figures.css';
import views from './styles/views.css';
import workbench from './styles/workbench.css';
import type * as Tools from './tools';

/** The interface is two wasm files, so that a learner downloads none of the tools. */
export type Build = 'app' | 'tools';

/** One of those, once it has started. */
export interface Started {
  mount: typeof mountApp;
  styles: CSSStyleSheet[];
}

const commonStyles = styleSheet([base, views, workbench, data, figures].join('\n'));

/** A number for each root, by which a mount finds what the one before it there has left. */
const rootIds = new WeakMap<ShadowRoot, number>();
let rootCount = 0;
const started = new Map<Build, Promise<Started>>();

/** Starts a wasm file once for the whole page. After a failure, the next call tries again. */
export function prepare(site: string, build: Build): Promise<Started> {
  return once(started, build, () => (build === 'app' ? startApp(site) : startTools(site)));
}

async function startApp(site: string): Promise<Started> {
  await init({ module_or_path: await fetchWasm(site, 'app') });
  return { mount: mountApp, styles: [commonStyles] };
}

async function startTools(site: string): Promise<Started> {
  const [tools, wasm] = await Promise.all([importFile<typeof Tools>(site, 'tools.js'), fetchWasm(site, 'tools')]);
  await tools.init({ module_or_path: wasm });
  return { mount: tools.mount, styles: [commonStyles, styleSheet(tools.css)] };
}

/** As bytes, since some hosts send wasm under a wrong type. */
async function fetchWasm(site: string, build: Build): Promise<ArrayBuffer> {
  const response = await fetchFile(fileAddress(site, `${build}_bg.wasm`));
  return response.arrayBuffer();
}

function styleSheet(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** Gives the function that unmounts it. */
export function mount(
  wasm: Started,
  root: ShadowRoot,
  options: Options,
  sentences: string,
  surroundings: Surroundings,
): () => void {
  const container = Object.assign(document.createElement('div'), { className: 'scd', lang: options.language });
  root.adoptedStyleSheets = [...new Set([...root.adoptedStyleSheets, ...wasm.styles])];
  root.replaceChildren(container);

  const host = new Host(surroundings, options.language, container);
  keepKeysInside(container);
  ignoreSecondClicks(container);
  handOnFocus(container);
  container.addEventListener('click', (event) => followLink(event, host, options, surroundings));

  if (!rootIds.has(root)) rootIds.set(root, ++rootCount);
  const optionsJson = JSON.stringify({ ...options, rootId: rootIds.get(root) });
  const unmount = wasm.mount(container, host, optionsJson, sentences) as () => void;
  return () => {
    host.dispose();
    unmount();
  };
}

/** A host page's single-key shortcuts would take typing in a shadow root for commands. */
function keepKeysInside(container: HTMLElement): void {
  for (const type of ['keydown', 'keypress', 'keyup']) {
    container.addEventListener(type, (event) => event.stopPropagation());
  }
}

/**
 * The second half of a double click would pass over a load day, leave the history that the first has opened, or follow the
 * link that a pass has just put under the pointer.
 */
function ignoreSecondClicks(container: HTMLElement): void {
  const ignore = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target as Element).closest('[data-then-focus], .onward')) return;
    event.preventDefault();
    event.stopPropagation();
  };
  container.addEventListener('click', ignore, { capture: true });
}

/**
 * A link to another view remounts, with no page load. Any other link in an embed opens a new tab.
 */
function followLink(event: MouseEvent, host: Host, options: Options, surroundings: Surroundings): void {
  const link = (event.target as Element).closest('a');
  if (!link) return;
  const address = link.getAttribute('href') ?? '';

  // A new tab would have no connection to the LMS.
  const wantsNewTab = (event.ctrlKey || event.metaKey || event.shiftKey) && !surroundings.lms;
  if (address.startsWith('?') && !wantsNewTab) {
    event.preventDefault();
    host.navigate(address);
  } else if (address.startsWith('#')) {
    // No fragment leads into a shadow root, and this one would replace what the page's link carries.
    event.preventDefault();
  } else if (options.isEmbedded) {
    link.target = '_blank';
    link.rel = 'noopener';
  }
}
