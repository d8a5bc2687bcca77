/** A lesson's text: its sections, its folded rules, its SQL run in place, and its translated starter. */

import type { Locator } from '@playwright/test';
import {
  type Scope,
  button,
  editor,
  expect,
  idle,
  lessonFile,
  open,
  press,
  rows,
  script,
  test,
  verdict,
} from './helpers';

const firstBlock = (scope: Scope) => scope.locator('.runnable:visible').first();

async function runInPlace(block: Locator): Promise<void> {
  await button(block, 'Run this SQL').click();
  await expect(button(block, 'Close the result')).toBeVisible();
  await expect(block.locator('.running')).toHaveCount(0);
}

test("a block runs in the reader's dialect on a copy, beside their own work", async ({ page, site }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await open(page, `${site}?exercise=type1-load&dialect=tsql`);
  const [block, workbench] = [firstBlock(page), page.locator('.workbench')];
  await expect(block).toContainText('UPDATE d');

  // Check is still at work when the block is run, and the learner's tables have moved on.
  const solution = lessonFile('type1-load/solution.tsql.sql');
  await editor(page).fill(solution);
  await press(page, 'Run');
  const own = await rows(workbench, 'dim_customers');
  await button(workbench, 'Check').click();
  for (let click = 0; click < 2; click++) {
    await runInPlace(block);
    await expect(block.locator('.grid')).toHaveCount(1);
    await expect(block.locator('.tag.changed')).toBeVisible();
    expect(await rows(block, 'dim_customers')).not.toEqual(own);
  }
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');
  expect(await rows(workbench, 'dim_customers')).toEqual(own);
  await expect(editor(page)).toContainText('INSERT INTO dim_customers');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);

  await button(block, 'Close the result').press('Enter');
  await expect(block.locator('.grid')).toHaveCount(0);
  await expect(button(block, 'Run this SQL')).toBeFocused();

  const clockRule = page.locator('.small-print li:visible', { hasText: '"Today"' });
  await expect(clockRule).toHaveCount(0);
  await page.getByText('The rules of the check').click();
  await expect(clockRule).toContainText('GETDATE()');

  await page.getByLabel('Dialect').selectOption('postgres');
  await expect(firstBlock(page)).toContainText('UPDATE dim_customers AS d');
});

test('an untouched starter follows the language, and a draft does not', async ({ page, site }) => {
  const speak = async (language: string) => {
    await page.locator('[name="language"]').selectOption(language);
    await expect(page.locator('article.lesson')).toHaveAttribute('lang', language);
    await idle(page);
  };
  await open(page, `${site}?exercise=marc-type1`);
  await speak('fr');
  await expect(editor(page)).toContainText('Marc vit maintenant');

  await editor(page).fill('-- Le mien');
  await speak('en');
  await expect(editor(page)).toHaveText('-- Le mien');

  await press(page, 'Reset');
  await expect(editor(page)).toContainText('Marc now lives');
  await speak('fr');
  await expect(editor(page)).toContainText('Marc vit maintenant');
  await page.reload();
  await expect(editor(page)).toContainText('Marc vit maintenant');
});

test('a block runs in a dbt lesson that is embedded', async ({ page, site, host }) => {
  await host(`${script(site)}<scd-exercise exercise="dbt-check"></scd-exercise>`);
  const block = firstBlock(page);
  await runInPlace(block);
  await expect(block.locator('.grid tbody tr').first()).toBeVisible();
  await expect(block.getByRole('alert')).toHaveCount(0);
});
