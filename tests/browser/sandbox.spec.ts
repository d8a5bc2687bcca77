/** The sandbox: its runs, its limits, and the import of CSV files. */

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { button, expect, idle, open, press, rows, run, table, test } from './helpers';

async function choose(page: Page, texts: Record<string, string | Buffer>): Promise<void> {
  const chosen = Object.entries(texts).map(([name, text]) => ({
    name,
    mimeType: 'text/csv',
    buffer: Buffer.from(text),
  }));
  await page.getByLabel('Choose CSV files').setInputFiles(chosen);
}

async function downloaded(page: Page, name: string): Promise<string> {
  const download = page.waitForEvent('download');
  await button(table(page, name), 'Download CSV').click();
  return readFileSync(await (await download).path(), 'utf8').replace('\ufeff', '');
}

test('runs add up, can be undone, and a dbt project reads their tables', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await press(page, 'Run');
  await run(page, 'DELETE FROM customers WHERE customer_id > 1');
  await press(page, 'Undo');
  expect(await rows(page, 'customers')).toHaveLength(3);
  for (const sql of ['SELECT 1', "UPDATE customers SET city = 'Lyon' WHERE customer_id = 1"]) {
    await page.getByRole('link', { name: 'SQL', exact: true }).click();
    await expect(page.getByLabel('dbt command')).toHaveCount(0);
    await run(page, sql);
    await press(page, '+1 day');
    await page.getByRole('link', { name: 'dbt', exact: true }).click();
    await expect(page.getByLabel('dbt command')).toBeVisible();
    await page.getByRole('button', { name: /customers.yml/ }).click();
    const source = 'sources: [{ name: crm, schema: public, tables: [{ name: customers }] }]\n';
    await run(page, source + readFileSync('www/samples/snapshot.yml', 'utf8').replace('ref(', "source('crm', "));
  }
  await expect(table(page, 'dev.customers_snapshot').locator('.bar')).toHaveCount(4);
  await press(page, 'Drop all tables');
  await expect(page.getByText('There are no tables yet')).toBeVisible();
});

test("dbt's sample runs as it is", async ({ page, site }) => {
  await open(page, `${site}?view=dbt`);
  await press(page, 'Run');
  expect(await rows(page, 'dev.customers_snapshot')).toHaveLength(3);
});

test('cells are exact and stay text, on the page and in a download', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox&dialect=postgres`);
  await run(page, `SELECT 9007199254740993 AS "<b>n", '<img src=x onerror=alert(1)>' AS s, '=1+1' AS f, 0.10 AS d`);
  expect(await rows(page, 'result')).toEqual(['9007199254740993,<img src=x onerror=alert(1)>,=1+1,0.10']);
  await expect(page.locator('img, b')).toHaveCount(0);
  expect(await downloaded(page, 'result')).toBe(
    "<b>n,s,f,d\n9007199254740993,<img src=x onerror=alert(1)>,'=1+1,0.10\n",
  );
});

test('a long result is shown a page at a time, and downloads whole', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox&dialect=postgres`);
  await run(page, 'SELECT n FROM generate_series(1, 100000) AS n');
  await button(page, 'Later rows').click();
  await expect.poll(async () => (await rows(page, 'result'))[0]).toBe('51');
  expect((await downloaded(page, 'result')).split('\n')).toHaveLength(100_002);
});

test('past a limit there is a clear error, and the tables are as before', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox&dialect=postgres`);
  await run(page, 'CREATE TABLE t AS SELECT n FROM generate_series(1, 100) AS n');
  const runaways = [
    'SELECT COUNT(*) FROM t a, t b, t c, t d, t e, t f',
    `SELECT ${'('.repeat(10_000)}1${')'.repeat(10_000)}`,
    `SELECT 1 WHERE ${Array.from({ length: 5000 }, (_, index) => `1 = ${index}`).join(' OR ')}`,
    'CREATE PROCEDURE p() LANGUAGE plpgsql AS $$ BEGIN CALL p(); END $$; CALL p()',
    "SELECT REPEAT('x', 2000000000)",
    "SELECT REPEAT('x', 900000) || a.n FROM t a, t b",
    'WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT COUNT(*) FROM r',
  ];
  for (const sql of runaways) {
    await run(page, `DELETE FROM t WHERE n = 1;\n${sql}`);
    await expect(page.getByRole('alert'), sql.slice(0, 60)).toContainText('Over the limit');
    await expect(table(page, 't')).toContainText('100 rows');
  }
  await run(page, `SELECT ${'1 + ('.repeat(90)}1${')'.repeat(90)}, 0 ${'+ 1 '.repeat(350)}`);
  expect(await rows(page, 'result')).toEqual(['91,350']);
});

test('a file that reads two ways names the setting, and loads once it is set', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await choose(page, {
    'Clients.csv': Buffer.from('Export\r\nID;Nom;CP;Solde;Depuis\r\n1;Zoé;01000;12,50;01/02/2026\r\n', 'latin1'),
  });
  await expect(page.getByRole('alert')).toContainText('Choose its encoding');
  await expect(page.getByRole('alert')).not.toContainText('--');
  await page.locator('.blamed select').selectOption('windows-1252');
  await expect(page.getByRole('alert')).toContainText('both day first and month first');
  await page.locator('.blamed [name="dates"]').selectOption('day-first');
  await expect(page.getByText('First rows · windows-1252 · separator “;”')).toBeVisible();
  await expect(page.getByLabel('Data type of solde')).toHaveValue('decimal');
  await press(page, 'Load the last file as a table');
  expect(await rows(page, 'clients')).toEqual(['1,Zoé,01000,12.50,2026-02-01']);
});

test('dated extracts give the dimension, and its load as SQL and as a snapshot', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await choose(page, {
    'shops_2026-02-01.csv': 'TOWN\tID\tNAME\nLyon\t1\tB\n',
    'shops_2026-01-01.csv': 'id,name,town\n1,A,Paris\n2,C,\n',
  });
  await button(page, 'Build the dimension').click();
  await page.getByText('As a dbt snapshot').click();
  await expect(page.getByText('check_cols: [name, town]')).toBeVisible();
  await page.getByLabel('Use of name').selectOption('1');
  await expect(table(page, 'dim_shops')).toHaveCount(0);
  await page.getByLabel('A key that an extract lacks was deleted').check();
  await button(page, 'Build the dimension').click();
  await expect
    .poll(() => rows(page, 'dim_shops'))
    .toEqual([
      '1,B,Paris,2026-01-01,2026-02-01,false',
      '1,B,Lyon,2026-02-01,NULL,true',
      '2,C,NULL,2026-01-01,2026-02-01,false',
    ]);
  await page.getByText('The load in T-SQL').click();
  await expect(page.getByText('SET XACT_ABORT ON')).toBeVisible();

  await page.locator('[name="dialect"]').selectOption('duckdb');
  await idle(page);
  await expect(table(page, 'dim_shops')).toBeVisible();
  await page.getByRole('link', { name: 'dbt', exact: true }).click();
  await expect(page.getByLabel('dbt command')).toBeVisible();
  await idle(page);
  await expect(page.locator('.tabs')).toBeInViewport();

  await choose(page, { 'a_2026-01-01.csv': 'id,name\n1,A\n1,B\n' });
  await expect(page.getByLabel('Use of town')).toHaveCount(0);
  await button(page, 'Build the dimension').click();
  await expect(page.getByRole('alert')).toContainText('the key 1 occurs twice');
  await idle(page);
});

test('other files start a fresh form, so what it shows is what is loaded', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await choose(page, { 'shops.csv': 'id,zip\n1,75011\n' });
  await page.getByLabel('Encoding of shops.csv').selectOption('windows-1252');
  await page.getByLabel('Data type of zip').selectOption('text');
  await page.getByLabel('Name', { exact: true }).fill('stores');
  await press(page, 'Load the last file as a table');

  await choose(page, { 'depots.csv': 'id,zip\n2,69001\n' });
  await expect(page.getByLabel('Name', { exact: true })).toHaveValue('depots');
  await expect(page.getByLabel('Data type of zip')).toHaveValue('integer');
  await expect(page.getByLabel('Encoding of depots.csv')).toHaveValue('');
  await press(page, 'Load the last file as a table');
  expect([await rows(page, 'stores'), await rows(page, 'depots')]).toEqual([['1,75011'], ['2,69001']]);
  await expect(page.locator('.load-plan')).toContainText('in place of');
});

test('each extract has its own encoding, the last is the latest, and all outlast a change of language', async ({
  page,
  site,
}) => {
  await open(page, `${site}?view=sandbox`);
  await choose(page, { 'a.csv': 'id,name\n1,Zoé\n2,New\n', 'b.csv': Buffer.from('id,name\n1,Zoé\n', 'latin1') });
  await expect(page.getByRole('alert')).toContainText('Encoding of b.csv');
  await page.locator('.blamed select').selectOption('windows-1252');
  await expect(page.locator('.load-plan')).toContainText('Give a.csv a date');
  await page.getByLabel('a.csv, extracted on').fill('2026-02-01');
  await page.getByLabel('b.csv, extracted on').fill('2026-01-01');
  await page.getByLabel('Name', { exact: true }).fill('people');

  for (const language of ['fr', 'en']) await page.locator('[name="language"]').selectOption(language);
  await expect(page.getByLabel('Encoding of b.csv')).toHaveValue('windows-1252');
  await button(page, 'Build the dimension').click();
  await expect
    .poll(() => rows(page, 'dim_people'))
    .toEqual(['1,Zoé,2026-01-01,NULL,true', '2,New,2026-02-01,NULL,true']);
  await press(page, 'Load the last file as a table');
  expect(await rows(page, 'people')).toEqual(['1,Zoé', '2,New']);
});

test("a file over a table keeps that table's types, and the form shows them", async ({ page, site }) => {
  await open(page, `${site}?view=sandbox&dialect=postgres`);
  await run(page, "CREATE TABLE shops AS SELECT 1 AS id, '01000' AS zip");
  for (const [text, loaded] of [
    ['id,zip\n', []],
    ['id,zip\n2,75011\n', ['2,75011']],
  ] as const) {
    await choose(page, { 'shops.csv': text });
    await expect(page.getByLabel('Data type of id')).toHaveValue('integer');
    await expect(page.getByLabel('Data type of zip')).toHaveValue('text');
    await press(page, 'Load the last file as a table');
    expect(await rows(page, 'shops')).toEqual(loaded);
    await expect(table(page, 'shops').getByRole('columnheader', { name: 'zip' })).toHaveAttribute(
      'data-type',
      /TEXT|VARCHAR/,
    );
  }

  await page.getByLabel('Name', { exact: true }).fill('two words');
  await press(page, 'Load the last file as a table');
  await expect(page.locator('.import').getByRole('alert')).toContainText('two words');
});

test('a downloaded table loads back as it was', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await run(page, "CREATE TABLE people AS SELECT 1 AS id, '+33 6 12 34' AS phone, '' AS note, NULL::TEXT AS city");
  await choose(page, { 'copy.csv': await downloaded(page, 'people') });
  await press(page, 'Load the last file as a table');
  expect(await rows(page, 'copy')).toEqual(["1,+33 6 12 34,'',NULL"]);
});
