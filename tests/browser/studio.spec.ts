/** The studio. What becomes of an exercise's files is tested natively, in `src/workbench/tests/studio.rs`. */

import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import type { Locator, Page } from '@playwright/test';
import { button, check, editor, expect, idle, rows, test, verdict } from './helpers';

const TABLES = `CREATE TABLE stg_shop (code TEXT NOT NULL, city TEXT);
CREATE TABLE dim_shop (code TEXT NOT NULL, city TEXT, since DATE NOT NULL, until DATE, active CHAR(1) NOT NULL);`;
const SOLUTION = `UPDATE dim_shop d SET until = current_date, active = 'N' FROM stg_shop s
WHERE s.code = d.code AND d.active = 'Y' AND s.city IS DISTINCT FROM d.city;
INSERT INTO dim_shop SELECT code, city, current_date, NULL, 'Y' FROM stg_shop
WHERE code NOT IN (SELECT code FROM dim_shop WHERE active = 'Y');`;
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const script = (page: Page, name: string) => editor(page.locator(`[data-script="${name}"]`));
const panel = (page: Page) => page.locator('.studio-panel:not([hidden])');
const field = (page: Page, name: string) => page.getByRole('textbox', { name, exact: true });
const exercises = (page: Page) => page.locator('select[name=exercise]');

async function settled(page: Page): Promise<void> {
  await expect(page.locator('.studio')).toHaveAttribute('data-busy', 'false', { timeout: 120_000 });
}

async function press(page: Page, name: string): Promise<void> {
  await button(page, name).first().click();
  await settled(page);
}

async function step(page: Page, name: string): Promise<Locator> {
  await button(page.locator('.studio-steps'), name).click();
  await settled(page);
  return panel(page);
}

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return { name: file.suggestedFilename(), mimeType: '', buffer: readFileSync(await file.path()) };
}

/** Opens a built-in lesson, which takes less time than to make one. */
async function openLesson(page: Page, id: string): Promise<void> {
  await page.locator('.studio-shelf [aria-expanded]').first().click();
  await page.locator('.studio > * input[type=file][multiple]').first().setInputFiles(`dist/lessons/${id}.json`);
  await expect(exercises(page).locator(':checked')).toContainText(id);
  await settled(page);
}

test('a teacher goes from SQL to a finished exercise, and opens it again', async ({ page, site }) => {
  test.slow();
  await page.goto(site);
  await page.getByRole('link', { name: 'Make an exercise' }).click();
  await page.getByLabel('Dialect').selectOption('postgres');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'tables.sql'));
    return transfer;
  }, TABLES);
  await script(page, 'tables').dispatchEvent('drop', { dataTransfer });
  await expect(script(page, 'tables')).toContainText('stg_shop');

  await script(page, 'load').fill(SOLUTION.replace('IS DISTINCT FROM', '<>'));
  await press(page, 'Make the exercise');
  await expect(page.locator('.finding').first()).toContainText('NULL');
  await expect(button(page, 'Text')).toBeDisabled();
  await script(page, 'load').fill(SOLUTION);
  await press(page, 'Make the exercise');
  await press(page, 'Next: Text');
  await expect(button(page, 'Text')).toBeFocused();

  const preview = panel(page).locator('.studio-preview');
  await field(page, 'Name, which answers and grades are kept under').fill('shops');
  await field(page, 'Title').fill('Shops that move');
  await expect(exercises(page)).toHaveText('Shops that move (shops)');
  await field(page, 'Lesson').fill('');
  await field(page, 'Lesson').pressSequentially('A **shop**\n\nmoves.');
  const image = { name: 'a map.png', mimeType: 'image/png', buffer: Buffer.from(PIXEL, 'base64') };
  await page.getByLabel('Add an image').setInputFiles(image);
  await expect(preview.getByRole('img', { name: 'a-map' })).toHaveJSProperty('naturalWidth', 1);
  await expect(preview.locator('strong').first()).toHaveText('shop');

  const day = (await step(page, 'Example')).getByRole('group', { name: 'Day 1' });
  await day.getByLabel('city, row 1', { exact: true }).fill('Ouagadougou');
  await button(day, 'NULL: city, row 2').click();
  await expect(editor(await step(page, 'All files'))).toContainText('Ouagadougou');

  const rules = (await step(page, 'Rules')).locator('.studio-preview');
  const rulesBefore = await rules.innerText();
  await page.getByLabel('A second run on the same day').uncheck();
  await expect(rules).not.toHaveText(rulesBefore, { useInnerText: true });

  const storedBefore = await page.evaluate(() => JSON.stringify(localStorage));
  const trial = await step(page, 'Try it');
  await idle(trial);
  expect((await rows(trial, 'stg_shop'))[0]).toContain('Ouagadougou');
  await check(trial, SOLUTION, 'pass');
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toBe(storedBefore);

  const answers = await step(page, 'Starter');
  await editor(answers).last().fill(`${SOLUTION}\nDELETE FROM dim_shop WHERE code IS NULL;`);
  await step(page, 'Verify');
  await button(page, 'Verify the exercise').click();
  await press(page, 'Stop');
  await expect(page.getByRole('alert')).toContainText('Stopped');
  await press(page, 'Verify the exercise');
  await expect(page.locator('.survivor pre').last()).toContainText('DELETE FROM dim_shop');
  while (await field(page, 'Why it is right too').count()) {
    await field(page, 'Why it is right too').first().fill('No key is NULL.');
    await press(page, 'Mark as right too');
  }
  await expect(verdict(page)).toHaveClass(/outdated/);
  await press(page, 'Verify again');
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');

  await step(page, 'Take it away');
  const folder = await download(page, 'Folder');
  await press(page, 'Delete…');
  await press(page, 'Delete it');
  await expect(script(page, 'load')).toHaveText('');
  await press(page, 'Open…');
  await page.locator('.studio > * input[type=file][multiple]').first().setInputFiles(folder);
  await expect(field(page, 'Title')).toHaveValue('Shops that move');
  await page.reload();
  await expect(preview.getByRole('img', { name: 'a-map' })).toBeVisible();
  await expect((await step(page, 'SQL')).getByLabel('Dialect')).toHaveValue('postgres');
});

test('an unclear design asks its question, and an example starts a query exercise', async ({ page, site }) => {
  test.slow();
  await page.goto(`${site}?view=studio&dialect=postgres`);
  const tables = ['source', 'one', 'other'].map((name) => `CREATE TABLE ${name} (id INT, label TEXT);`);
  const copies = ['one', 'other'].map((name) => `DELETE FROM ${name}; INSERT INTO ${name} SELECT * FROM source;`);
  await script(page, 'tables').fill(tables.join(' '));
  await script(page, 'load').fill(copies.join(' '));
  await press(page, 'Make the exercise');
  await press(page, 'The table other');
  await expect(verdict(page)).toContainText('The exercise is made');

  await press(page, 'A query');
  await expect(exercises(page).locator('option')).toHaveCount(2);
  await expect(editor(await step(page, 'Example'))).toContainText('INSERT INTO visits');
  const trial = await step(page, 'Try it');
  await idle(trial);
  await check(trial, readFileSync('www/samples/studio/query.sql', 'utf8'), 'pass');
});

test('what is added gets the focus, and a translation does not take the place of the text', async ({ page, site }) => {
  await page.goto(`${site}?view=studio`);
  await openLesson(page, 'type2-load');
  const title = await field(page, 'Title').inputValue();
  const hints = page.getByRole('textbox', { name: /^Hint/ });
  const hintCount = await hints.count();
  await press(page, 'Add a hint');
  await page.keyboard.type('Look at the key');
  await expect(hints).toHaveCount(hintCount + 1);
  await expect(hints.last()).toHaveValue('Look at the key');

  await page.getByPlaceholder('de, pt-BR').fill('de');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Kunden ziehen um');
  await expect(page.locator('.studio-preview .h1')).toHaveText('Kunden ziehen um');
  await expect(exercises(page)).toHaveText(`${title} (type2-load)`);
  await page.reload();
  await expect(field(page, 'Title')).toHaveValue(title);

  const day = (await step(page, 'Example')).getByRole('group', { name: 'Day 1' });
  await press(page, 'Add a row');
  await page.keyboard.type('77');
  await expect(day.getByLabel('customer_id, row').last()).toHaveValue('77');
  await press(page, 'Add a day');
  await expect(page.locator('.studio-card').last().getByRole('textbox').first()).toBeFocused();
});

test('two tabs share the work, a mistake is found by its line, and a full storage is said', async ({
  page,
  context,
  site,
}) => {
  await page.goto(`${site}?view=studio`);
  await openLesson(page, 'type2-load');
  const other = await context.newPage();
  await other.goto(`${site}?view=studio`);
  await field(other, 'Title').fill('From the other tab');
  await expect(field(page, 'Title')).toHaveValue('From the other tab');

  const day = (await step(page, 'Example')).getByRole('group', { name: 'Day 2' });
  await button(day, 'Remove row 4').click();
  await press(page, 'Bring it back');
  await day.getByLabel('customer_id, row 4').fill('four');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /^exercise\.toml/ }).click();
  await expect(panel(page).locator('.mark-error')).toHaveText('four | Inès | NULL | Standard');

  await step(page, 'Text');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await field(page, 'Title').fill('Not stored');
  await expect(page.getByRole('note')).toContainText('storage is full');
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Export my work').last().click()]);
  expect(readFileSync(await file.path(), 'utf8')).toContain('Not stored');
});

test('every step fits 360 px in Russian and in the dark, and has no axe violation', async ({ page, site }) => {
  test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
  test.slow();
  await page.setViewportSize({ width: 360, height: 800 });
  await page.goto(`${site}?view=studio&lang=ru&theme=dark`);
  await openLesson(page, 'orders-as-of');

  for (const stepButton of await page.locator('.studio-steps button').all()) {
    await stepButton.click();
    if ((await panel(page).getAttribute('data-step')) === 'try') {
      await idle(panel(page));
      await panel(page).locator('select[name=dialect]').selectOption('mysql');
      await idle(panel(page));
    }
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  }
});
