/** What the page and its service worker both know of the offline copy. */

import { LANGUAGES } from './options';

/** The header on a lesson that came from the copy, since the network did not answer. */
export const FROM_COPY = 'Scd-From-Copy';

/** A copy has a language whole or not at all, so its index stands for its lessons. */
export async function languagesAtHand(base: string): Promise<string[]> {
  const found = [];
  for (const language of LANGUAGES) {
    const index = new URL(`lessons/index.${language}.json?v=${RELEASE}`, base);
    try {
      if (await caches.match(index, { ignoreVary: true })) found.push(language);
    } catch {
      // A page without HTTPS, or in a sandboxed frame, has no caches.
    }
  }
  return found;
}
