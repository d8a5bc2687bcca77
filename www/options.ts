/** What the site and the embedded elements tell the interface, and what they do for it. */

/**
 * What one mount shows. `Options` in `src/ui/browser/options.rs` reads this, and documents each
 * field.
 */
export interface Options {
  element?: 'scd-exercise' | 'scd-sql' | 'scd-block';
  view?: string;
  exercise?: string;
  table?: string;
  version?: string;
  src?: string;
  dialect?: string;
  suggestedDialect?: string;
  language: Language;
  wishedLanguages?: string[];
  isEmbedded: boolean;
  isCompact?: boolean;
  hidesSolution: boolean;
  shared?: string;
  text?: string;
  scope?: string;
}

export type Solved = 'alone' | 'with-solution';

/** What an LMS has on record. `LmsRecord` in `src/ui/browser/progress.rs` reads this. */
export interface LmsRecord {
  solved: Record<string, Solved>;
  /** The id of the sentence that says why passes are not reaching it. */
  problem?: 'lms-absent' | 'lms-closed' | 'lms-retrying' | 'lms-newer';
  /** The learner's, which is offered for their exports. */
  name?: string;
}

/** What a check tells the page around it. */
export interface CheckReport {
  exercise: string;
  verdict: string;
  /** Whether it has been solved only after a look at the solution. */
  sawSolution: boolean;
}

/** What the site, or an element in someone's page, does for the interface that it mounts. */
export interface Surroundings {
  /** The address of the folder that the site's files are in. */
  base: string;
  /** Keeps one learner's storage apart from another's. */
  learner?: string;
  /** In a SCORM package. It fires `change` when its record does. */
  lms?: EventTarget & { readonly record: LmsRecord };
  /** For the code blocks of someone's page. `ArticlePage` in `src/ui/pages/article/page.rs` says what it does. */
  article?: object;
  /** `?a=b` goes to another view, and `&a=b` changes one parameter of this one. */
  navigate(query: string): void;
  report(result: CheckReport): void;
  setTitle?(title: string): void;
  /** Takes the answer of a share link out of the address. */
  forgetShared?(): void;
  engineLoaded?(): void;
}

export const LANGUAGES = ['en', 'fr', 'pt', 'ru'] as const;
export type Language = (typeof LANGUAGES)[number];

type Wish = string | null | undefined;

/** The first of the wishes that we speak, or else the browser's. */
export function pickLanguage(...wishes: Wish[]): Language {
  const codes = withBrowsers(wishes).map((wish) => wish.split(/[-_]/)[0]?.toLowerCase());
  return codes.find((code): code is Language => LANGUAGES.includes(code as Language)) ?? 'en';
}

/** The language of the interface, and the wishes by which a lesson's is chosen, which may be any. */
export function languageOptions(...wishes: Wish[]): Pick<Options, 'language' | 'wishedLanguages'> {
  return { language: pickLanguage(...wishes), wishedLanguages: withBrowsers(wishes) };
}

function withBrowsers(wishes: Wish[]): string[] {
  return [...wishes, ...navigator.languages].filter((wish) => typeof wish === 'string');
}
