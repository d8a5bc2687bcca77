/** The SQL of an `<scd-sql>`, which is its own text or a fenced block inside it, and the name of its draft. */

import { codeIn, codeText, presIn } from './code-text';
import { scopeOf, storedDrafts } from './drafts';

export function sqlOf(element: Element): string {
  const text = codeText(codeIn(element));
  // With no blank line after the opening tag, CommonMark leaves a fence as it was written.
  return /^(```+|~~~+).*\n([^]*)\n\1$/.exec(text)?.[2] ?? text;
}

/**
 * Some Markdown readers put an element that they don't know into a paragraph. A `pre` can't be in one, so the browser
 * closes both, and the fenced block ends up after an empty element.
 */
export function takeBackFence(element: Element): void {
  const paragraph = element.parentElement;
  const isCutOff = paragraph?.localName === 'p' && paragraph.lastChild === element && !element.textContent.trim();
  const next = paragraph?.nextElementSibling;
  if (isCutOff && next && (next.localName === 'pre' || presIn(next).length === 1)) element.append(next);
}

export function draftName(element: Element): string {
  if (element.id) return `${location.pathname}${location.search}#${element.id}`;

  // The first release took the text as it stood, with its indentation and any highlighter's buttons.
  const released = nameByText(element, (one) => one.textContent.trim());
  const isFenced = element.querySelector('pre') !== null;
  return isFenced && storedDrafts(released).length === 0 ? nameByText(element, sqlOf) : released;
}

function nameByText(element: Element, textOf: (element: Element) => string): string {
  const text = textOf(element);
  const twins = [...document.querySelectorAll('scd-sql')].filter((other) => textOf(other) === text);
  return scopeOf(text, twins.indexOf(element));
}
