/** Takes the text of a code block out of the markup that a highlighter has made of it. */

/** Line numbers, as Pygments, Chroma, Rouge, highlight.js, Prism and Expressive Code mark them. */
const NUMBERS =
  '.linenos,.lineno,.ln,.lnt,.lntd:first-child,.rouge-gutter,.gutter,.hljs-ln-numbers,.line-number,.line-numbers-rows';

/** What is in a code block and is not its code. */
const FURNITURE = `${NUMBERS},button,nav,aside,svg,style,[role=button],[class*=copy-],[class*=copybtn]`;

/** Each is one line, whether or not its text ends in a line break. */
const LINES = 'div,p,li,tr,.line,.token-line,.code-line';

/** The element that holds the code, in or around a `pre`. `block` itself if it has no `pre`. */
export function codeIn(block: Element): Element {
  const pre = block.closest('pre') ?? presIn(block)[0] ?? block;
  // Rouge puts a table, with a `pre` in each cell, inside the code.
  const innermost = presIn(pre)[0] ?? pre;
  const [code, ...others] = innermost.querySelectorAll('code');
  // Among loose text, a `code` is what Markdown has made of a name in backticks.
  const isWhole = others.length === 0 && !hasOwnText(innermost);
  return code && isWhole ? code : innermost;
}

export function hasOwnText(element: Element): boolean {
  return [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
}

/** Not those that hold line numbers. */
export function presIn(block: Element): Element[] {
  return [...block.querySelectorAll('pre')].filter((pre) => !isColumnOfNumbers(pre) && !pre.querySelector('pre'));
}

/** With inline styles such a column has no class to be known by. */
export function isColumnOfNumbers(element: Element): boolean {
  return element.closest('td:first-child:not(:last-child)') !== null && /^[\d\s]+$/.test(element.textContent);
}

export function codeText(code: Element): string {
  return tidy(writtenText(code));
}

/** The line and the column, counted from 1, that a place in the markup has in that text. */
export function positionIn(code: Element, node: Node, offset: number): [line: number, column: number] {
  const range = new Range();
  range.setStart(code, 0);
  range.setEnd(node, offset);
  const before = writtenText(range.cloneContents());

  const marked = tidy(`${before}\0${writtenText(code).slice(before.length)}`);
  const lines = marked.slice(0, marked.indexOf('\0')).split('\n');
  return [lines.length, [...(lines.at(-1) ?? '')].length + 1];
}

/** Without the blank lines around it, or the indentation that all its lines have. */
function tidy(text: string): string {
  const plain = text.replaceAll('\u00a0', ' ').replace(/[\u200b\ufeff\r]/g, '');
  const trimmed = plain.replace(/^\s*\n/, '').trimEnd();

  const indents = trimmed.match(/^[ \t]*(?=\S)/gm) ?? [''];
  const common = indents.reduce((least, indent) => Math.min(least, indent.length), Infinity);
  return trimmed.replace(new RegExp(`^[ \\t]{0,${common}}`, 'gm'), '');
}

function writtenText(code: Node): string {
  let text = '';
  /** Whether a line has ended with no break of its own. One may yet follow it, as in Shiki's markup. */
  let owesBreak = false;

  const write = (more: string): void => {
    if (owesBreak && !more.startsWith('\n')) text += '\n';
    owesBreak = false;
    text += more;
  };

  const readElement = (element: Element): void => {
    if (element.localName === 'br') {
      // Docusaurus ends an empty line twice.
      if (element.closest('.token-line')?.textContent !== '\n') write('\n');
    } else if (element.matches(LINES)) {
      write('');
      const start = text.length;
      readChildren(element);
      owesBreak ||= !text.slice(start).endsWith('\n');
    } else {
      readChildren(element);
    }
  };

  const readChildren = (parent: Node): void => {
    for (const node of parent.childNodes) {
      if (node instanceof Text && node.data) write(node.data);
      else if (node instanceof Element && !isFurniture(node)) readElement(node);
    }
  };

  readChildren(code);
  return text;
}

/** What can't be selected is not copied by a reader either. */
function isFurniture(element: Element): boolean {
  return element.matches(FURNITURE) || /user-select: *none/.test(element.getAttribute('style') ?? '');
}
