/** `embed.js`: all that someone else's page needs. It is small, and fetches the rest when a reader has use for it. */

import { startArticle } from './embed/article';
import { Playground } from './embed/element';
import { articleSettings, base } from './embed/script';
import { fitFrames } from './frame-size';

// A page may have the script more than once.
if (!customElements.get('scd-exercise')) {
  customElements.define('scd-exercise', Playground);
  // One class can't be two elements.
  customElements.define('scd-sql', class extends Playground {});
  fitFrames(base);
}

const settings = articleSettings();
if (settings) startArticle(settings);
