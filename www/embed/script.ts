/** What the script's own tag says. */

import { type Language, pickLanguage } from '../options';

export interface ArticleSettings {
  base: string;
  selector: string;
  dialect?: string;
  language: Language;
  theme?: string;
  /** The time at which the first block runs. */
  clock?: string;
}

const script = document.currentScript as HTMLScriptElement;

/** The address of the folder that the site's files are in. */
export const base = new URL('.', script.src).href;

/** With none, the page's code blocks are left alone. */
export function articleSettings(): ArticleSettings | undefined {
  const selector = setting('blocks');
  if (selector === undefined) return undefined;

  return {
    base,
    selector,
    dialect: setting('dialect'),
    language: pickLanguage(setting('lang')),
    theme: setting('theme'),
    clock: setting('clock'),
  };
}

/** Some generators take only a script's address, so its query does as well as an attribute. */
function setting(name: string): string | undefined {
  return script.dataset[name] ?? new URL(script.src).searchParams.get(name) ?? undefined;
}
