/** Times what a teacher waits for, on a small input and a large one: making an exercise, grading a class, and an article. */

import { mkdtempSync, writeFileSync } from 'node:fs';
import type { Browser, Page } from '@playwright/test';
import { writeClass } from './class-input';
import { SCD, command, interleaved, shown } from './measure';
import { reviewInput } from './review-input';
import type { Cost } from './work';

const NPM_SCD = 'build/package/command/scd.js';
const FOLDER = 'build/bench';

export async function timeTeaching(browser: Browser, site: string): Promise<void> {
  /** `prepare` is not timed, and gives the step that is. */
  const inPage = async (prepare: (page: Page) => Promise<() => Promise<void>>): Promise<Cost> => {
    const page = await browser.newPage({ locale: 'en', serviceWorkers: 'block' });
    const step = await prepare(page);
    const start = performance.now();
    await step();
    const time = performance.now() - start;
    await page.close();
    return { time };
  };

  for (const columns of [7, 20]) {
    await print(`An exercise from a load with ${columns} columns`, {
      page: () => inPage((page) => inStudio(page, site, columns)),
      package: () => makeExercise(NPM_SCD, columns),
      command: () => makeExercise(SCD, columns),
    });
  }

  for (const learners of [10, 100]) {
    const exports = writeClass(`${FOLDER}/class`, learners);
    // The status is 3 if an answer is left for the teacher to look at.
    const grade = (program: string): Promise<Cost> => command(program, [0, 3], 'grade', `${FOLDER}/class`);
    await print(`A class of ${learners}`, {
      page: () => inPage((page) => inClassView(page, site, exports)),
      package: () => grade(NPM_SCD),
      command: () => grade(SCD),
    });
  }

  for (const blocks of [6, 60]) {
    await print(`The last of ${blocks} blocks`, { page: () => inPage((page) => inArticle(page, site, blocks)) });
  }
}

async function print(title: string, ways: Record<string, () => Promise<Cost>>): Promise<void> {
  const costs = await interleaved(Object.values(ways));
  const figures = Object.keys(ways).map((way, index) => `${way} ${costs[index]?.time.toFixed(0)} ms`);
  console.log(`${title}: ${figures.join('; ')}`);
}

function makeExercise(program: string, columns: number): Promise<Cost> {
  const folder = mkdtempSync(`${FOLDER}/new-`);
  const { tables, load } = reviewInput(columns);
  writeFileSync(`${folder}/tables.sql`, tables);
  writeFileSync(`${folder}/load.sql`, load);

  const files = ['--tables', `${folder}/tables.sql`, '--solution', `${folder}/load.sql`];
  return command(program, [0], 'new', `${folder}/items`, ...files, '--dialect', 'postgres');
}

async function inStudio(page: Page, site: string, columns: number): Promise<() => Promise<void>> {
  const { tables, load } = reviewInput(columns);
  await page.goto(`${site}?view=studio&dialect=postgres`);
  await page.locator('[data-script="tables"] .cm-content').fill(tables);
  await page.locator('[data-script="load"] .cm-content').fill(load);

  return async () => {
    await page.getByRole('button', { name: 'Make the exercise' }).click();
    await shown(page, '.studio-steps :nth-child(2):is(:enabled, :has(:enabled))');
  };
}

async function inClassView(page: Page, site: string, exports: string[]): Promise<() => Promise<void>> {
  await page.goto(`${site}?view=class`);
  const input = page.getByLabel("Choose learners' files");
  await input.waitFor({ state: 'attached' });

  return async () => {
    await input.setInputFiles(exports);
    await shown(page, '[data-stage="done"]');
  };
}

/** Each block after the first closes a version and opens the next. */
async function inArticle(page: Page, site: string, blocks: number): Promise<() => Promise<void>> {
  const texts = ['CREATE TABLE dim (id INT, city TEXT, valid_from DATE, valid_to DATE)'];
  for (let number = 2; number <= blocks; number++) {
    texts.push(`UPDATE dim SET valid_to = CURRENT_DATE WHERE valid_to IS NULL;
      INSERT INTO dim VALUES (1, 'City ${number}', CURRENT_DATE, NULL)`);
  }
  const code = texts.map((text) => `<pre>${text}</pre>`).join('');
  writeFileSync(`${FOLDER}/article.html`, `<script src="${site}embed.js" data-blocks="pre" defer></script>${code}`);

  await page.goto(new URL(`../${FOLDER}/article.html`, site).href);
  const run = page.getByRole('button', { name: 'Run', exact: true }).nth(blocks - 1);
  await run.scrollIntoViewIfNeeded();

  return async () => {
    await run.click();
    await page.waitForFunction(
      `[...document.querySelectorAll('scd-block')].at(-1).shadowRoot.querySelector('.timeline')`,
    );
  };
}
