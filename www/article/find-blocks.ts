/** Finds an article's code blocks in the page, each with its text and its author's marks. */

import { codeIn, codeText, hasOwnText, isColumnOfNumbers, presIn } from '../embed/code-text';

export interface FoundBlock {
  /** The element that holds the code. */
  code: Element;
  /** All that the reader takes for the block, with its title, its line numbers and its copy button. */
  box: HTMLElement;
  text: string;
  /** The words of `data-scd`, from the outermost element inwards, and then of a first line such as `-- scd: new`. */
  marks: string[];
}

const SETUP = '[data-scd~=setup]';

/** What highlighters put around a `pre`. */
const WRAPPER = /highlight|chroma|code|language-|frame/i;
const TABLE_PARTS = 'table,tbody,tr,td,pre,code';
const PROSE = 'p,ul,ol,h1,h2,h3,h4,h5,h6,img,summary,input,[role=tablist]';

/** In the order of the page, and without those marked `skip`. */
export function findBlocks(selector: string): FoundBlock[] {
  const matches = [...document.querySelectorAll(`${selector},${SETUP}`)].filter(isBlock);
  // A selector such as `.language-sql` may match a wrapper, its `pre` and its `code`.
  const codes = new Set(matches.flatMap(codesIn));

  const blocks = [];
  const markedElements = new Set<Element>();
  for (const code of codes) {
    const text = codeText(code);
    const marks = [...marksAround(code, markedElements), ...marksInText(text)];
    if (text && !marks.includes('skip')) blocks.push({ code, box: boxAround(code), text, marks });
  }
  return blocks;
}

function isBlock(match: Element): boolean {
  if (match.closest('scd-sql,scd-exercise,scd-block') || isColumnOfNumbers(match)) return false;
  const isInSentence = match.localName === 'code' && !match.closest('pre') && match.closest('p,li,td,h1,h2,h3,h4');
  return !isInSentence || match.matches(SETUP);
}

function codesIn(match: Element): Element[] {
  const pres = presIn(match);
  return (pres.length > 0 ? pres : [match]).map(codeIn).filter((code) => !code.closest('scd-sql'));
}

/** The marks of a section hold for all its blocks, except those about what happens before its first. */
function marksAround(code: Element, seen: Set<Element>): string[] {
  const marks = [];
  for (let marked = code.closest('[data-scd]'); marked; marked = marked.parentElement?.closest('[data-scd]') ?? null) {
    const words = wordsOf(marked.getAttribute('data-scd') ?? '');
    marks.unshift(...(seen.has(marked) ? words.filter((word) => word !== 'new' && word !== 'next-day') : words));
    seen.add(marked);
  }
  return marks;
}

/** Only words in lower case, since `-- SCD: Type 2` is a comment that an article may well have. */
function marksInText(text: string): string[] {
  return wordsOf(/^-- *scd:([a-z, -]*)(\n|$)/.exec(text)?.[1] ?? '');
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

function boxAround(code: Element): HTMLElement {
  let box = code;
  // A wrapper with no class counts only if there is a known one around it.
  for (let outer = code.parentElement; outer && holdsOnlyCode(outer); outer = outer.parentElement) {
    const isWrapper = outer.localName === 'pre' || WRAPPER.test(outer.className);
    if (isWrapper && !outer.matches('td,tr')) box = outer;
  }
  return box as HTMLElement;
}

function holdsOnlyCode(element: Element): boolean {
  if (!element.matches(`div,figure,${TABLE_PARTS}`)) return false;
  if (element.matches('pre,code')) return true;

  const isSmall = element.childElementCount <= 6 && !hasOwnText(element);
  return isSmall && !element.querySelector(PROSE) && presIn(element).length === 1;
}
