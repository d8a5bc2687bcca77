/** How anything is timed. */

import { spawnSync } from 'node:child_process';
import type { Page } from '@playwright/test';
import type { Cost } from './work';

export const ROUNDS = Number(process.env.ROUNDS ?? 5);
export const SCD = process.env.SCD ?? 'target/release/scd';

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** The median cost of each run. They take turns, so that a slow spell of the machine falls on all of them. */
export async function interleaved(runs: (() => Promise<Cost>)[]): Promise<Required<Cost>[]> {
  const measured = runs.map((run) => ({ run, costs: [] as Cost[] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { run, costs } of measured) costs.push(await run());
  }

  return measured.map(({ costs }) => ({
    time: median(costs.map(({ time }) => time)),
    memory: median(costs.map(({ memory = 0 }) => memory)),
  }));
}

/** Looks at every frame. A locator's own waiting slows down to twice a second. */
export async function shown(page: Page, selector: string): Promise<void> {
  await page.waitForFunction(
    `document.querySelector('body > div').shadowRoot.querySelector('${selector}')`,
    undefined,
    { timeout: 0 },
  );
}

/** Throws unless it ends with one of these statuses. */
export async function command(program: string, statuses: number[], ...words: string[]): Promise<Cost> {
  const start = performance.now();
  const { status, stderr } = spawnSync(program, words, { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8' });
  if (!statuses.includes(status ?? -1)) throw new Error(`scd ${words.join(' ')} ended with ${status}: ${stderr}`);
  return { time: performance.now() - start };
}
