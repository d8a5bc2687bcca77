/** Learners export their work from the page, and their teacher drops those files on the class view. */

import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { zipSync } from 'fflate';
import {
  SCD,
  type Scope,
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
  script,
  test,
} from './helpers';

const RIGHT = lessonFile('marc-type1/solution.sql');
const WRONG = "UPDATE customers SET city = 'Lyon', segment = 'Premium'";
const NAMED_EXPORT = 'tests/data/formats/export-1-named.json';

const names = (page: Page) => page.locator('.gradebook tbody th');
const cells = (page: Page, name: string) => page.getByRole('row', { name }).getByRole('button');
const done = (page: Page) => expect(page.locator('.stage')).toHaveAttribute('data-stage', 'done', { timeout: 60_000 });
const storage = (page: Page) => page.evaluate(() => JSON.stringify(Object.entries(localStorage).sort()));

function classFolder(): string {
  const folder = test.info().outputPath('class');
  mkdirSync(folder, { recursive: true });
  return folder;
}

/** Gives the path of the file, which keeps the name that the page gave it. */
async function handIn(page: Page, scope: Scope, name: string): Promise<string> {
  await button(scope, 'Hand in').click();
  await scope.getByLabel('Your name').fill(name);
  const downloading = page.waitForEvent('download');
  await button(scope, 'Export my work').click();

  const download = await downloading;
  const path = join(classFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

/** An export that was not made in the page, for a class too large for that. */
function exportOf(name: string, exercise: string, sql: string): Buffer {
  const stored = (value: unknown) => JSON.stringify({ format: 1, value });
  return Buffer.from(stored({ name, entries: { [`draft/${exercise}/postgres`]: stored(sql) } }));
}

async function drop(page: Page, dropped: Record<string, Uint8Array>): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (all) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(dropped).map(([name, bytes]) => [name, [...bytes]] as const),
  );
  await page.locator('.class .import').dispatchEvent('drop', { dataTransfer });
}

test('learners hand in from the page and from an embed, and are graded as by the command', async ({
  page,
  site,
  host,
}) => {
  // Ada passes, and then resets her answer.
  await open(page, `${site}?exercise=marc-type1&dialect=postgres`);
  await check(page, RIGHT, 'pass');
  await press(page, 'Reset');
  expect(await handIn(page, page, 'Ada Lovelace')).toMatch(/scd-progress-Ada-Lovelace\.json$/);

  // Boris works in someone's page, and never checks.
  await host(`${script(site)}<scd-exercise id="first" exercise="marc-type1" dialect="tsql" compact></scd-exercise>`);
  await idle(page);
  await editor(page).fill(WRONG);
  await handIn(page, page, 'Борис');

  // Cyd takes the solution.
  await host(`${script(site)}<scd-exercise exercise="marc-type1"></scd-exercise>`);
  await idle(page);
  await page.locator('.reveal').click();
  await page.locator('.solution button').click();
  await handIn(page, page, 'Cyd');
  writeFileSync(join(classFolder(), 'Dee.json'), '{"format":1,"value":{"entr');

  await page.goto(`${site}?view=class`);
  const before = await storage(page);
  await page.getByLabel('Choose a folder of them').setInputFiles(classFolder());
  await done(page);
  await expect(cells(page, 'Ada Lovelace')).toHaveText(/1\.00 passed\s*PostgreSQL$/);
  await expect(cells(page, 'Борис')).toContainText('failed');
  await expect(cells(page, 'Cyd')).toContainText('saw the solution');
  await expect(page.locator('.class-notes.grave')).toContainText('Dee.json');

  await cells(page, 'Ada Lovelace').click();
  await expect(page.getByRole('dialog')).toContainText('kept from when it passed');
  await page.keyboard.press('Escape');
  await cells(page, 'Борис').click();
  await expect(page.getByRole('dialog').locator('code')).toHaveText(WRONG);
  await expect(page.getByRole('dialog').locator('.counterexample table').first()).toBeVisible();
  await button(page, 'Close').click();
  await expect(cells(page, 'Борис')).toBeFocused();

  const download = page.waitForEvent('download');
  await button(page, 'Download CSV').click();
  const csv = readFileSync(await (await download).path(), 'utf8');
  const byCommand = spawnSync(SCD, ['grade', classFolder(), '--format', 'csv'], { encoding: 'utf8' }).stdout;
  expect(csv.trim()).toBe(byCommand.trim());
  expect(await storage(page)).toBe(before);
});

test('a name is remembered, is not needed, and is not changed by an import', async ({ page, site }) => {
  await page.goto(site);
  const download = page.waitForEvent('download');
  await button(page, 'Export my work').click();
  expect((await download).suggestedFilename()).toBe('scd-progress.json');
  await page.getByLabel('Your name').pressSequentially('Ada L');

  await open(page, `${site}?exercise=marc-type1&dialect=postgres`);
  await button(page, 'Hand in').click();
  await page.getByLabel('Import a file').setInputFiles(NAMED_EXPORT);
  await expect(page.getByText('The file has the name “Zoé Martin”')).toBeVisible();
  await expect(page.getByLabel('Your name')).toHaveValue('Ada L');
  await expect(editor(page)).toContainText('-- what if');
});

test('a frame that may neither store nor download gives the export as text', async ({ page, site, host }) => {
  await host(`<iframe sandbox="allow-scripts" width="900" height="900" src="${site}?exercise=marc-type1&embed=1">`);
  const frame = page.frameLocator('iframe');
  await idle(frame);
  await button(frame, 'Hand in').click();
  await frame.getByLabel('Your name').fill('Ada');
  await button(frame.locator('.transfer'), 'Export my work').click();
  await button(frame, 'No file was saved?').click();
  await editor(frame).fill(RIGHT);
  await expect(frame.locator('.copyable code')).toContainText('UPDATE customers');
  const text = await frame.locator('.copyable code').innerText();

  await page.goto(`${site}?view=class`);
  await drop(page, { 'pasted.json': Buffer.from(text) });
  await done(page);
  await expect(cells(page, 'Ada')).toContainText('passed');
});

test('the frozen exports are graded, and outlast another language and another view', async ({ page, site }) => {
  await page.goto(`${site}?view=class`);
  await page.getByLabel("Choose learners' files").setInputFiles(['tests/data/formats/export-1.json', NAMED_EXPORT]);
  await done(page);
  await expect(names(page)).toHaveText(['export-1', 'Zoé Martin']);
  await expect(cells(page, 'Zoé Martin')).toContainText('1.00');

  await page.getByRole('link', { name: 'Course', exact: true }).click();
  await expect(button(page, 'Export my work')).toBeVisible();
  await page.goBack();
  await expect(names(page)).toHaveCount(2);
  await page.locator('select[name=language]').selectOption('fr');
  await expect(cells(page, 'export-1')).toContainText('a vu la solution');

  await page.getByText(/^Fichiers\s: 2/).click();
  await button(page, 'Retirer export-1.json').click();
  await expect(names(page)).toHaveText(['Zoé Martin']);
});

test("a teacher's own exercise is handed in from its site, and graded there or from its zip", async ({
  page,
  site,
}) => {
  const [lesson, packed, zip] = ['moving', 'site', 'moving.zip'].map((name) => test.info().outputPath(name));
  cpSync('lessons/marc-type1', lesson, { recursive: true });
  execFileSync(SCD, ['pack', lesson, '--out', packed, '--hide-solutions']);
  execFileSync(SCD, ['pack', lesson, '--out', zip, '--scorm']);
  const server = await listen(files(packed));

  await open(page, `${server.origin}/some/path/?exercise=moving`);
  await editor(page).fill(RIGHT);
  const file = await handIn(page, page, 'Ada');
  await page.goto(`${server.origin}/some/path/?view=class`);
  await page.getByLabel("Choose learners' files").setInputFiles(file);
  await expect(cells(page, 'Ada')).toContainText('passed');
  server.close();

  await page.goto(`${site}?view=class`);
  await page.getByLabel("Choose learners' files").setInputFiles(file);
  await expect(page.locator('[data-kind=unknown-exercise]')).toContainText('moving');
  await expect(page.locator('.stage')).toContainText('Nothing is graded yet');
  await expect(page.locator('.gradebook, .actions')).toHaveCount(0);
  await page.locator('.own-lessons[open] [type=file]').first().setInputFiles(zip);
  await expect(cells(page, 'Ada')).toContainText('passed');
  await expect(page.locator('[data-kind=unknown-exercise]')).toHaveCount(0);
});

test('a linked exercise is handed in, and graded by its link or from the studio', async ({ page, site }) => {
  const link = site + readFileSync('tests/data/formats/lesson-link-1.txt', 'utf8').trim();
  await open(page, link);
  await editor(page).fill(readFileSync('tests/data/formats/lesson-1/solution.sql', 'utf8'));
  const file = await handIn(page, page, 'Ada');
  const openLink = async () => {
    await page.locator('.open-lessons input:not([type])').fill(link);
    await page.keyboard.press('Enter');
  };

  await page.goto(`${site}?view=class`);
  await page.getByLabel("Choose learners' files").setInputFiles(file);
  await openLink();
  await expect(cells(page, 'Ada')).toContainText('passed');

  await page.goto(`${site}?view=studio`);
  await button(page, 'Open…').click();
  await openLink();
  await expect.poll(() => storage(page)).toContain(':studio/');
  await page.goto(`${site}?view=class`);
  await page.getByLabel("Choose learners' files").setInputFiles(file);
  await button(page, 'Use the exercises in my studio').click();
  await expect(cells(page, 'Ada')).toContainText('passed');
});

test('a zip of 300 learners is stopped, finished, sorted and walked by keyboard', async ({ page, site }) => {
  const exports: Record<string, Uint8Array> = {};
  for (let number = 100; number < 400; number++) {
    const answer = number % 100 === 0 ? RIGHT : `${WRONG} WHERE customer_id <> ${number % 40}`;
    exports[`${number}.json`] = exportOf(`Learner ${number}`, 'marc-type1', answer);
  }
  await page.goto(`${site}?view=class`);
  await drop(page, { 'class.zip': zipSync(exports) });
  await button(page, 'Stop').click();
  await expect(page.getByRole('status')).toContainText('Stopped');
  await button(page, 'Go on').click();
  await done(page);
  await expect(names(page)).toHaveCount(300);

  await page.getByRole('button', { name: /^Total/ }).press('Enter');
  await expect(names(page).nth(1)).toHaveText('Learner 200');
  for (const key of ['Tab', 'Tab', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog')).toContainText('Learner 300');
});

test('the mistakes of the sample class are shown with no names, on a phone', async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${site}?view=class`);
  await button(page, 'Try a sample class').click();
  await done(page);
  await expect(cells(page, 'Emil Sato').last()).toHaveText('not attempted');
  await expect(page.locator('.mistakes li').first()).toContainText(/2 learners.*Bruno Lima · Daria Volkova/);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  await page.getByLabel('Hide names').check();
  await button(page, 'Show an example').first().click();
  await expect(page.getByRole('dialog').locator('.verdict')).toContainText('NULL');
  await expect(page.locator('.class')).not.toContainText(/Bruno|Daria/);
});
