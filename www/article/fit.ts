/** Measures someone's page, to place a block's buttons in it. */

import type { FoundBlock } from './find-blocks';

/** A highlighter makes a node of each word. This many reach back past the last line. */
const LAST_WORDS = 40;

/** In pixels. `www/styles/block-frame.css` lays the frame out by these. */
export interface Fit {
  /** As in a tab that is not the open one. */
  isUnseen: boolean;
  /** The space between the block and its frame. */
  gap: number;
  /** How far short of the frame's right edge the block ends. */
  inset: number;
  /** How far the buttons reach below the block. */
  overhang: number;
}

/** The buttons straddle the block's edge, unless they must go lower to clear what it shows. */
export function fitOf(block: FoundBlock, frame: Element, buttons: Element): Fit {
  const box = block.box.getBoundingClientRect();
  const own = frame.getBoundingClientRect();
  const { width, height } = buttons.getBoundingClientRect();
  const gap = Math.max(own.top - box.bottom, 0);

  const inTheWay = obstaclesIn(block).filter((obstacle) => obstacle.right > box.right - width - 10);
  const needed = inTheWay.map((obstacle) => Math.min(obstacle.bottom - box.bottom, 0) + height);
  return {
    isUnseen: box.height === 0,
    gap,
    inset: Math.max(own.right - box.right, 0),
    overhang: Math.max(Math.min(gap, height / 2), ...needed),
  };
}

/** The last words of the code, which may be on two lines, and the page's own buttons. */
function obstaclesIn({ box, code }: FoundBlock): DOMRect[] {
  const words = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  const obstacles = [...box.querySelectorAll('button')].map((button) => button.getBoundingClientRect());

  const range = new Range();
  for (let word = words.lastChild(), count = 0; word && count < LAST_WORDS; word = words.previousNode(), count++) {
    range.selectNode(word);
    obstacles.push(...range.getClientRects());
  }
  return obstacles;
}

/** Many dark pages don't declare a colour scheme, but all have light text. `colour` is as in `color(srgb 1 0.5 0)`. */
export function isLight(colour: string): boolean {
  const [red = 0, green = 0, blue = 0] = colour.split(' ').slice(1).map(parseFloat);
  return 0.3 * red + 0.6 * green + 0.1 * blue > 0.5;
}
