/** `embed.js`: all that someone else's page needs. It is small, and fetches the rest when a reader has use for it. */

import type * as Article from './article';
import { Playground } from './embed/element';
import { articleSettings, base } from './embed/script';
import { importFile } from './files';
import { fitFrames } from './frame-size';
import { failureText } from './load-failure';

// A page may have the script more than once.
if (!customElements.get('scd-exercise')) {
  customElements.define('scd-exercise', Playground);
  // One class can't be two elements.
  customElements.define('scd-sql', class extends Playground {});
  fitFrames(base);
}

const settings = articleSettings();
if (settings) {
  importFile<typeof Article>(base, 'article.js').then(
    ({ startArticle }) => startArticle(settings),
    // The page reads well enough as it is, so only its author is told.
    (error: unknown) => console.error(failureText(error, settings.language)),
  );
}
