/** Doing everything twice, and in two tabs, loses nothing. */

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import {
  SCD,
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
  script,
  table,
  test,
  verdict,
} from './helpers';

const SLOW_SELECT = 'SELECT COUNT(DISTINCT md5(n::text)) FROM generate_series(1, 400000) AS n';
const tableNames = (page: Page) =>
  page.locator('.tables [data-table]').evaluateAll((all) => all.map((one) => one.getAttribute('data-table')).sort());

async function restoreDraft(page: Page, text: string): Promise<void> {
  await button(page, 'Earlier drafts').click();
  await button(page.locator('.earlier li', { hasText: text }), 'Restore this draft').click();
}

test('Reset twice, and a double click on the solution, leave the draft to be brought back', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  await editor(page).fill('-- mine');
  await button(page, 'Reset').dblclick();
  await press(page, 'Reset');
  await button(page, 'Bring it back').click();
  await expect(editor(page)).toHaveText('-- mine');

  await button(page, 'Show the solution').click();
  await button(page, 'Put it in the editor').dblclick();
  await press(page, 'Reset');
  await page.reload();
  await restoreDraft(page, '-- mine');
  await expect(editor(page)).toHaveText('-- mine');
});

test('"Bring it back" keeps the dbt files written since', async ({ page, site }) => {
  await open(page, `${site}?view=dbt`);
  await button(page, 'Remove file').click();
  await page.getByLabel('Path of a new file').fill('models/later.sql');
  await button(page, 'Add file').click();
  await editor(page).fill('select 1 as n');
  await button(page, 'Bring it back').click();
  await expect(page.locator('.files li')).toHaveText([
    'models/later.sql',
    'seeds/customers.csv',
    'snapshots/customers.yml',
  ]);
  await expect(editor(page)).toHaveText('select 1 as n');
});

test('"Passed" goes when the text or a pick changes, and a failure says that it is about an older text', async ({
  page,
  site,
}) => {
  await open(page, `${site}?exercise=marc-type1`);
  await check(page, lessonFile('marc-type1/solution.sql'), 'pass');
  await editor(page).pressSequentially('x');
  await expect(verdict(page)).not.toHaveAttribute('data-verdict');
  await check(page, 'DELETE FROM customers', 'fail');
  await editor(page).pressSequentially(';');
  await expect(page.getByText('You have edited your answer since this check')).toBeVisible();

  await page.goto(`${site}?exercise=choose-a-type`);
  const { questions } = JSON.parse(readFileSync('dist/lessons/en/choose-a-type.json', 'utf8'));
  const pick = (question: number, isRight: boolean) =>
    page
      .locator('.question')
      .nth(question)
      .getByRole('radio')
      .nth(questions[question].choices.findIndex((choice: { is_right: boolean }) => choice.is_right === isRight))
      .check();
  for (const question of questions.keys()) await pick(question, true);
  await button(page, 'Check').click();
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');
  await pick(0, false);
  await expect(verdict(page)).not.toHaveAttribute('data-verdict');
  await button(page, 'Check').click();
  await expect(verdict(page)).toContainText('Questions to look at again: 1.');
});

test('the checklist crosses out only what the evidence shows', async ({ page, site }) => {
  await open(page, `${site}?exercise=type2-load`);
  await check(page, lessonFile('type2-load/wrong/missed-null-change.sql'), 'fail');
  await expect(page.locator('.rules .breaks')).toHaveText([/NULL/]);
});

test('the sample snapshot, run twice with a change between, gives Marc a new version', async ({ page, site }) => {
  await open(page, `${site}?view=dbt`);
  await press(page, 'Run');
  await run(page, readFileSync('www/samples/customers.csv', 'utf8').replace('Paris', 'Lyon'));
  expect((await rows(page, 'dev.customers_snapshot')).filter((row) => row.includes('Marc'))).toEqual([
    expect.stringMatching(/Paris.*09:00:00,2026-03-15 09:00:01$/),
    expect.stringMatching(/Lyon.*09:00:01,NULL$/),
  ]);
});

test('Undo takes one step, also after the dbt tab and a reload, and Redo brings it back', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await run(page, 'CREATE TABLE a AS SELECT 1 AS n');
  await page.getByLabel('Clock').fill('2026-04-01T10:00');
  await press(page, 'Undo');
  await expect(page.getByLabel('Clock')).toHaveValue('2026-03-15T09:00:01');
  expect(await tableNames(page)).toEqual(['a']);

  await page.getByRole('link', { name: 'dbt', exact: true }).click();
  await expect(page.getByLabel('dbt command')).toBeVisible();
  await page.reload();
  await press(page, 'Undo');
  expect(await tableNames(page)).toEqual([]);
  await press(page, 'Redo');
  await press(page, 'Drop all tables');
  await press(page, 'Drop all tables');
  await button(page, 'Earlier tables').click();
  await press(page, 'Restore these tables');
  expect(await rows(page, 'a')).toEqual(['1']);

  await page.getByLabel('Clock').fill('');
  await page.getByLabel('Clock').blur();
  await expect(page.getByLabel('Clock')).toHaveValue('2026-03-15T09:00:01');
});

test("a slow run, Undo and the clock in one tab leave another's tables alone", async ({ page, context, site }) => {
  const other = await context.newPage();
  for (const tab of [page, other]) await open(tab, `${site}?view=sandbox&dialect=postgres`);
  await run(page, 'CREATE TABLE a AS SELECT 1 AS n');

  // The first tab's engine is held until the other has saved.
  const worker = page.workers()[0];
  await worker.evaluate('answer = self.onmessage; self.onmessage = (event) => (self.held = event); 0');
  await run(other, 'SELECT 1');
  await editor(page).fill('SELECT 42');
  await button(page, 'Run').click();
  await expect.poll(() => worker.evaluate('Boolean(self.held)')).toBe(true);
  await run(other, 'CREATE TABLE b AS SELECT 2 AS n');
  await press(other, '+1 day');
  await worker.evaluate('self.onmessage = answer; answer(self.held)');

  await idle(page);
  expect([await rows(page, 'result'), await tableNames(page)]).toEqual([['42'], ['a', 'b']]);
  await expect(button(page, 'Undo')).toBeDisabled();
  for (const tab of [page, other]) await expect(tab.getByLabel('Clock')).toHaveValue('2026-03-16T09:00:04');
  await other.reload();
  await idle(other);
  expect(await tableNames(other)).toEqual(['a', 'b']);
});

test('a shared sandbox link runs on a copy, and outlasts a change of language', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox`);
  await editor(page).fill('DROP TABLE mine; CREATE TABLE theirs (n INT);');
  await button(page, 'Share').click();
  const link = await page.locator('.share code').innerText();
  await run(page, 'CREATE TABLE mine AS SELECT 1 AS n');

  await open(page, link);
  await press(page, 'Run');
  await editor(page).press('Control+End');
  await editor(page).pressSequentially(' -- edited');
  await page.locator('[name="language"]').selectOption('fr');
  await expect(button(page, 'Revenir à mon brouillon')).toBeEnabled();
  await expect(editor(page)).toContainText('theirs (n INT); -- edited');
  expect(await tableNames(page)).toEqual(['theirs']);

  await press(page, 'Revenir à mon brouillon');
  await open(page, `${site}?view=sandbox&lang=en`);
  expect(await rows(page, 'mine')).toEqual(['1']);
  await restoreDraft(page, '-- edited');
  await expect(editor(page)).toContainText('theirs');
});

test('the loads of "Compare the types" outlast a change of language, a reload and "Start over"', async ({
  page,
  site,
}) => {
  await page.goto(`${site}?view=compare`);
  await page.getByLabel('city 2').fill('Nantes');
  await button(page, 'Load').click();
  const typeOne = table(page, 'dim_customers').nth(1);
  await expect(typeOne).toContainText('Nantes');
  await page.locator('[name="language"]').selectOption('fr');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Comparer les types');
  await expect(typeOne).toContainText('Nantes');

  await page.goto(`${site}?view=compare&lang=en`);
  await button(page, 'Start over').dblclick();
  await expect(typeOne).toContainText('Bordeaux');
  await expect(typeOne).not.toContainText('Nantes');
  await button(page, 'Bring it back').click();
  await expect(typeOne).toContainText('Nantes');
});

test('paging and Download work after Stop', async ({ page, site }) => {
  await open(page, `${site}?view=sandbox&dialect=postgres`);
  await run(page, 'CREATE TABLE t AS SELECT n FROM generate_series(1, 120) AS n');
  for (const first of ['51', '101']) {
    await editor(page).fill(SLOW_SELECT);
    await button(page, 'Run').click();
    await press(page, 'Stop');
    await button(page, 'Later rows').click();
    await expect.poll(async () => (await rows(page, 't'))[0]).toBe(first);
  }
  const download = page.waitForEvent('download');
  await button(table(page, 't'), 'Download CSV').click();
  expect(
    readFileSync(await (await download).path(), 'utf8')
      .trim()
      .split('\n'),
  ).toHaveLength(121);
});

test('an exercise reopens in the dialect last used there, and shows which others have a draft', async ({
  page,
  site,
}) => {
  await open(page, `${site}?exercise=marc-type1&dialect=duckdb`);
  await editor(page).fill('-- in DuckDB');
  await open(page, `${site}?exercise=marc-type2`);
  await page.getByLabel('Dialect').selectOption('tsql');
  await expect(page).toHaveURL(/tsql/);

  await open(page, `${site}?exercise=marc-type1`);
  await expect(editor(page)).toHaveText('-- in DuckDB');
  await page.getByLabel('Dialect').selectOption('postgres');
  await button(page.locator('.other-drafts'), 'DuckDB').click();
  await expect(editor(page)).toHaveText('-- in DuckDB');
});

test("an embed reads a dialect's name as people write it, refuses an unknown one, and remembers the learner's", async ({
  page,
  site,
  host,
}) => {
  const exercise = '<scd-exercise exercise="marc-type1" dialect="PostgreSQL"></scd-exercise>';
  await host(`${script(site)}<scd-sql dialect="oracle">SELECT 1</scd-sql>${exercise}`);
  await expect(page.locator('scd-sql').getByRole('alert')).toContainText(/oracle.*snowflake, tsql, postgres, duckdb/);
  await expect(page.getByLabel('Dialect')).toHaveValue('postgres');
  await page.getByLabel('Dialect').selectOption('duckdb');
  await expect(page.locator('th[data-type="INT"]').first()).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Dialect')).toHaveValue('duckdb');
});

test('each block keeps a draft of its own, and each quiz with an id its own picks', async ({ page, site, host }) => {
  const quizzes = ['a', 'b'].map((id) => `<scd-exercise id="${id}" exercise="choose-a-type"></scd-exercise>`);
  await host(`${script(site)}${'<scd-sql>SELECT 1</scd-sql>'.repeat(2)}${quizzes.join('')}`);
  const [first, second] = [0, 1].map((index) => page.locator('scd-sql').nth(index));
  await editor(first).fill('SELECT 2');
  await page.locator('#a').scrollIntoViewIfNeeded();
  await page.locator('#a').getByRole('radio').first().check();

  await page.reload();
  await first.scrollIntoViewIfNeeded();
  await expect(editor(first)).toHaveText('SELECT 2');
  await expect(editor(second)).toHaveText('SELECT 1');
  for (const [id, checked] of [
    ['#a', true],
    ['#b', false],
  ] as const) {
    await page.locator(id).scrollIntoViewIfNeeded();
    await expect(page.locator(id).getByRole('radio').first()).toBeChecked({ checked });
  }
});

test('two teachers on one host share no draft and no tick, as sites or by src', async ({ page, site, host }, {
  outputDir,
}) => {
  for (const teacher of ['ann', 'bob']) {
    const folder = `${outputDir}/source/${teacher}/marc-type1`;
    cpSync('lessons/marc-type1', folder, { recursive: true });
    writeFileSync(`${folder}/starter.sql`, `-- by ${teacher}\nSELECT 1;`);
    mkdirSync(`${outputDir}/host`, { recursive: true });
    execFileSync(SCD, ['pack', folder, '--out', `${outputDir}/host/${teacher}`]);
  }
  const server = await listen(files(`${outputDir}/host`));
  const address = (teacher: string) => `${server.origin}/some/path/${teacher}/`;
  const solution = lessonFile('marc-type1/solution.sql');

  await open(page, `${address('ann')}?exercise=marc-type1`);
  await check(page, solution, 'pass');
  await open(page, `${address('bob')}?exercise=marc-type1`);
  await expect(editor(page)).toContainText('by bob');
  await expect(page.getByRole('img', { name: 'Not solved yet' })).toBeVisible();
  await button(page, 'Earlier drafts').click();
  await expect(page.locator('.earlier li')).toContainText(address('ann'));

  const embed = (teacher: string) => `<scd-exercise src="${address(teacher)}lessons/marc-type1.json"></scd-exercise>`;
  await host(script(site) + embed('ann') + embed('bob'));
  const [anns, bobs] = [0, 1].map((index) => page.locator('scd-exercise').nth(index));
  await check(anns, solution, 'pass');
  await page.reload();
  await bobs.scrollIntoViewIfNeeded();
  await expect(editor(bobs)).toContainText('by bob');
  await expect(bobs.getByRole('img', { name: 'Not solved yet' })).toBeVisible();
  server.close();
});

test("a change of language keeps an exercise's day, its dbt command and an edited link", async ({ page, site }) => {
  await open(page, `${site}?exercise=dbt-check`);
  await button(page, 'Share').click();
  await open(page, await page.locator('.share code').innerText());
  await editor(page).fill('# edited');
  await page.getByLabel('dbt command').fill('dbt compile');
  await press(page, 'Next day');
  await page.locator('[name="language"]').selectOption('fr');
  await expect(page.getByText(/Jour 2 sur/)).toBeVisible();
  await expect(page.getByLabel('Commande dbt')).toHaveValue('dbt compile');
  await expect(editor(page)).toHaveText('# edited');
});

test('a double click on "Add file" leaves the new file open', async ({ page, site }) => {
  await open(page, `${site}?exercise=dbt-model-on-ref`);
  await page.getByLabel('Path of a new file').fill('models/a.sql');
  await button(page, 'Add file').dblclick({ delay: 60 });
  await expect(page.locator('.files [aria-current]')).toHaveText('models/a.sql');
});
