/**
 * What is kept in the browser, in an export and in a link, also from earlier releases and with no
 * room or network.
 */

import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  button,
  check,
  editor,
  expect,
  files,
  idle,
  lessonFile,
  listen,
  open,
  press,
  rows,
  run,
  table,
  test,
  verdict,
} from './helpers';

const DRAFT = 'scd:draft/marc-type1/snowflake';
const stored = (page: Page, key: string) => page.evaluate((name) => localStorage.getItem(name), key);

async function exported(page: Page): Promise<string> {
  const download = page.waitForEvent('download');
  await button(page, 'Export my work').first().click();
  return readFileSync(await (await download).path(), 'utf8');
}

async function importText(page: Page, text: string): Promise<void> {
  await page
    .getByLabel('Import a file')
    .setInputFiles({ name: 'work.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

test('a draft survives a reload and a closed tab, and Reset can be taken back', async ({ page, context, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  await editor(page).fill('-- mine');
  await page.reload();
  await expect(editor(page)).toHaveText('-- mine');
  await page.close();
  const later = await context.newPage();
  await open(later, `${site}?exercise=marc-type1`);
  await press(later, 'Reset');
  await expect(editor(later)).toContainText('SELECT * FROM customers');
  await button(later, 'Bring it back').click();
  await expect(editor(later)).toHaveText('-- mine');
});

test('two tabs follow each other, and neither loses work', async ({ page, context, site }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab, `${site}?view=sandbox`);
  await run(page, 'CREATE TABLE a AS SELECT 1 AS n');
  await expect(editor(other)).toContainText('CREATE TABLE a');
  await expect.poll(() => rows(other, 'a')).toEqual(['1']);
  await run(other, 'CREATE TABLE b AS SELECT n + 1 AS n FROM a');
  await page.reload();
  await idle(page);
  expect([await rows(page, 'a'), await rows(page, 'b')]).toEqual([['1'], ['2']]);
});

test('work is exported and imported, and a draft or the tables here are replaced only on request', async ({
  page,
  browser,
  site,
}) => {
  await open(page, `${site}?exercise=marc-type1`);
  await check(page, lessonFile('marc-type1/solution.sql'), 'pass');
  await open(page, `${site}?view=sandbox`);
  await run(page, 'CREATE TABLE theirs AS SELECT 1 AS n');
  await page.goto(site);
  const work = await exported(page);

  const other = await browser.newPage();
  await open(other, `${site}?exercise=marc-type1`);
  await editor(other).fill('-- newer');
  await open(other, `${site}?view=sandbox`);
  await run(other, 'CREATE TABLE mine AS SELECT 2 AS n');
  const importAnd = async (offer?: string) => {
    await other.goto(site);
    await importText(other, work);
    await expect(other.getByText(/^1 of \d+ solved on your own/)).toBeVisible();
    await expect(button(other, offer ?? "Take the file's drafts")).toBeVisible();
    if (offer) await button(other, offer).click();
    await expect(button(other, offer ?? 'Nothing')).toHaveCount(0);
    await open(other, `${site}?exercise=marc-type1`);
    const draft = await editor(other).innerText();
    await open(other, `${site}?view=sandbox`);
    return [draft, await other.locator('.tables [data-table]').getAttribute('data-table')];
  };
  expect(await importAnd()).toEqual(['-- newer', 'mine']);
  expect(await importAnd("Take the file's drafts")).toEqual([expect.stringContaining('Lyon'), 'mine']);
  expect(await importAnd("Take the file's tables")).toEqual([expect.stringContaining('Lyon'), 'theirs']);
  await press(other, 'Undo');
  expect(await rows(other, 'mine')).toEqual(['2']);
  await other.close();

  await importText(page, 'not json');
  await expect(page.getByText('It is damaged')).toBeVisible();
});

test('what the first release left in the browser opens whole, and its tables move to the database', async ({
  page,
  context,
  site,
}) => {
  const { entries } = JSON.parse(readFileSync('tests/data/formats/export-1.json', 'utf8')).value;
  await page.goto(site);
  await page.evaluate((all) => {
    for (const [key, text] of Object.entries<string>(all)) localStorage.setItem(`scd:${key}`, text);
  }, entries);
  await page.reload();
  await expect(page.getByRole('img', { name: 'Solved after seeing the solution' })).toHaveCount(1);

  // Two tabs move them at once.
  const tabs = [page, await context.newPage()];
  await Promise.all(tabs.map((tab) => open(tab, `${site}?view=sandbox`)));
  expect(await stored(page, 'scd:sandbox/snowflake/tables')).toBeNull();
  for (const tab of tabs) {
    await tab.reload();
    await idle(tab);
    expect(await rows(tab, 'kept')).toEqual(['1,Zoé']);
    await expect(editor(tab)).toContainText('CREATE TABLE kept');
    await expect(tab.getByLabel('Clock')).toHaveValue('2026-03-15T09:00:01');
  }
  await open(page, `${site}?exercise=marc-type1`);
  await expect(editor(page)).toContainText("city = 'Lyon'");
});

test('the frozen entries, history and journal of a browser open whole', async ({ page, site }) => {
  await page.goto(site);
  await page.evaluate(
    async ({ local, database }) => {
      for (const [key, text] of Object.entries<string>(local)) localStorage.setItem(key, text);
      const opening = indexedDB.open('scd-playground', 1);
      opening.onupgradeneeded = () => {
        for (const [name, records] of Object.entries<[IDBValidKey, unknown][]>(database)) {
          const store = opening.result.createObjectStore(name);
          for (const [key, value] of records) store.put(value, key);
        }
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
    },
    JSON.parse(readFileSync('tests/data/formats/browser-1.json', 'utf8')),
  );

  await open(page, `${site}?exercise=marc-type1`);
  await expect(page.getByLabel('Dialect')).toHaveValue('duckdb');
  await expect(editor(page)).toHaveText('-- the draft');
  await button(page, 'Earlier drafts').click();
  await expect(page.locator('.earlier pre')).toHaveText('-- before Reset');

  await open(page, `${site}?view=dbt`);
  await expect(page.getByLabel('dbt command')).toHaveValue('dbt seed');
  expect(await rows(page, 'kept')).toEqual(['2']);
  await button(page, 'Earlier tables').click();
  await press(page, 'Restore these tables');
  expect(await rows(page, 'kept')).toEqual(['1']);

  await page.goto(`${site}?view=compare`);
  await button(page, 'Bring it back').click();
  await expect(table(page, 'dim_customers').nth(1)).toContainText('Lyon');
});

test('tables far larger than local storage outlast a reload', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox&dialect=postgres`);
  await run(page, "CREATE TABLE big AS SELECT n, REPEAT('x', 400) AS pad FROM generate_series(1, 30000) AS n");
  await page.reload();
  await expect(table(page, 'big')).toContainText(/30,?000 rows/);
  await expect(page.getByRole('note')).toHaveCount(0);
});

test('tables that the browser refuses are said to be unsaved where the learner is looking, and can be exported', async ({
  page,
  site,
}) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  });
  await page.goto(site);
  await importText(page, readFileSync('tests/data/formats/export-1.json', 'utf8'));
  await expect(page.locator('.transfer .warn')).toContainText('The import is not complete');
  await expect(page.getByText('Your work has been imported')).toHaveCount(0);
  await expect(page.getByRole('note')).toBeInViewport();

  await page.getByRole('link', { name: 'Sandbox' }).click();
  await run(page, 'CREATE TABLE later AS SELECT name FROM kept');
  await press(page, 'Undo');
  await press(page, 'Redo');
  expect(await rows(page, 'later')).toEqual(['Zoé']);
  expect(await exported(page)).toContain('LATER');
});

test('the frozen export and share link of format 1 open whole', async ({ page, site }) => {
  await page.goto(site);
  await importText(page, readFileSync('tests/data/formats/export-1.json', 'utf8'));
  await expect(page.getByRole('img', { name: 'Solved after seeing the solution' })).toHaveCount(1);
  await open(page, `${site}?view=sandbox`);
  expect(await rows(page, 'kept')).toEqual(['1,Zoé']);
  await open(page, `${site}?exercise=marc-type1`);
  await expect(editor(page)).toContainText("city = 'Lyon'");
  await open(page, site + readFileSync('tests/data/formats/link-1.txt', 'utf8').trim());
  await expect(editor(page)).toHaveText("SELECT 'Zoé'");
});

for (const [text, word] of [
  ['{"format":2,"value":[]}', 'newer release'],
  ['{"form', 'damaged'],
]) {
  test(`a draft that is ${word} is reported and left untouched`, async ({ page, site }) => {
    await page.goto(site);
    await page.evaluate(([key, value]) => localStorage.setItem(key, value), [DRAFT, text]);
    await open(page, `${site}?exercise=marc-type1`);
    await expect(page.getByRole('note')).toContainText(word);
    await editor(page).fill('-- typed');
    expect(await stored(page, DRAFT)).toBe(text);
  });
}

test('a sandbox from a newer release is reported and left untouched', async ({ page, site }) => {
  await page.goto(site);
  await page.evaluate(() => localStorage.setItem('scd:sandbox/snowflake/tables', '{"scd_workspace":2}'));
  await open(page, `${site}?view=sandbox`);
  await press(page, 'Run');
  await expect(page.getByRole('note')).toContainText('sandbox/snowflake/tables');
  expect(await stored(page, 'scd:sandbox/snowflake/tables')).toBe('{"scd_workspace":2}');
});

test('full storage is said plainly, and the export still has the work', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  await page.evaluate(() => {
    for (let size = 1 << 22, index = 0; size >= 1; index++) {
      try {
        localStorage.setItem(`${index}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await editor(page).fill('-- not to be lost');
  await expect(page.getByRole('note')).toContainText('storage is full');
  expect(await exported(page)).toContain('not to be lost');
});

test('a share link carries the answer, runs nothing and overwrites nothing', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  await editor(page).fill("DELETE FROM customers; -- Zoé <img src=x onerror='alert(1)'>");
  await button(page, 'Share').click();
  const link = await page.locator('.share code').innerText();
  await editor(page).fill('-- mine');
  await open(page, link);
  await expect(editor(page)).toContainText('Zoé <img');
  expect(await rows(page, 'customers')).toHaveLength(3);
  await editor(page).fill('-- edited while shared');
  await button(page, 'Back to my draft').click();
  await expect(editor(page)).toHaveText('-- mine');
  await open(page, link.slice(0, -9));
  await expect(page.getByRole('note')).toContainText("can't be opened");
  await expect(editor(page)).toHaveText('-- mine');
});

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('after one visit the site works offline, and a new release replaces the copy', async ({ page }, {
    outputDir,
  }) => {
    cpSync('dist', outputDir, { recursive: true });
    let isUp = true;
    const serve = files(outputDir);
    const server = await listen((request, response) => (isUp ? serve(request, response) : response.destroy()));
    const site = `${server.origin}/some/path/`;
    await page.goto(site);
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    isUp = false;
    await open(page, `${site}?exercise=type1-load`);
    await check(page, lessonFile('type1-load/solution.sql'), 'pass');
    await expect(page.locator('.offline')).toContainText('at hand in: English.');
    await page.locator('[name="language"]').selectOption('fr');
    await expect(button(page, 'Vérifier')).toBeVisible();
    await expect(page.locator('article.lesson')).toHaveAttribute('lang', 'en');
    await page.locator('[name="language"]').selectOption('en');
    await page.getByRole('link', { name: 'Review' }).click();
    await expect(button(page, 'Review')).toBeVisible();

    const [old] = await page.evaluate(() => caches.keys());
    const edit = (path: string, from: string, to: string) =>
      writeFileSync(`${outputDir}/${path}`, readFileSync(`${outputDir}/${path}`, 'utf8').replaceAll(from, to));
    edit('sw.js', old.slice(-12), 'next-release');
    edit('lessons/en/type1-load.json', '"title":"', '"title":"New: ');
    isUp = true;
    await open(page, `${site}?exercise=type1-load`);
    await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([old.replace(/\w+$/, 'next-release')]);
    isUp = false;
    await open(page, `${site}?exercise=type1-load`);
    await expect(page.getByRole('heading', { level: 1 })).toContainText('New: ');
    await press(page, 'Check');
    await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');
    server.close();
  });
});
