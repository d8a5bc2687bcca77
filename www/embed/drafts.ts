/** Names the drafts of blocks, and tells whether there is one without fetching the interface. */

import { shortHash } from '../hash';
import { Store } from '../storage';

/** A block has no exercise to name its draft, so its page and its own text do. Stored drafts have these names. */
export function scopeOf(text: string, twinsAbove: number, kind = ''): string {
  return `${location.pathname}#${kind}${shortHash(text)}-${twinsAbove}`;
}

/** The stored entries of a block's drafts, in any dialect. Their keys are `draft_key` of `src/stored.rs`. */
export function storedDrafts(scope: string, keys = new Store().keys()): string[] {
  const own = keys.filter((key) => key.startsWith(`draft/:block@${scope}/`));
  return own.map((key) => new Store().read(key) ?? '');
}

/** After Reset, a draft is the block's own text again. */
export function findEdited<Block extends { scope: string; text: string }>(blocks: Block[]): Block | undefined {
  const keys = new Store().keys();
  return blocks.find(({ scope, text }) =>
    storedDrafts(scope, keys).some((entry) => !entry.includes(JSON.stringify(text))),
  );
}
