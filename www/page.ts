/** `index.html`'s script: the site, what it tells a page that frames it, and its offline copy. */

import { reportHeights } from './frame-size';
import type { CheckReport } from './options';
import { startSite } from './site';

/**
 * The offline copy is a download of its own, which should not compete with the engine's or with a
 * first check.
 */
const COPY_DELAY_MS = 5000;
const isFramed = window.parent !== window;

function reportResult(result: CheckReport): void {
  if (isFramed) window.parent.postMessage({ type: 'scd-result', ...result }, '*');
  else keepOffline();
}

function keepOffline(): void {
  if (isFramed || !('serviceWorker' in navigator)) return;
  navigator.serviceWorker.register(`sw.js?lang=${document.documentElement.lang}`).catch(() => undefined);
}

if (isFramed) reportHeights();

void startSite({
  report: reportResult,
  engineLoaded: () => setTimeout(keepOffline, COPY_DELAY_MS),
  moved(query) {
    // The course map starts no engine, so there is nothing to wait for.
    const isCourseMap = !/exercise=|view=/.test(query);
    if (isCourseMap) keepOffline();
  },
});
