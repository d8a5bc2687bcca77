/** What is shown beside a learner's tables: the goal, the report, and when each version holds. */

import type { Locator } from '@playwright/test';
import { button, check, editor, expect, idle, lessonFile, open, press, run, table, test } from './helpers';

const PHONE = { width: 360, height: 640 };

/** Whether each of these cells is within the width of its table's frame, with nothing scrolled. */
function areInView(cells: Locator): Promise<boolean> {
  return cells.evaluateAll((all) => {
    const isInFrame = (cell: Element) => {
      const [own, frame] = [cell.getBoundingClientRect(), cell.closest('.scroll')?.getBoundingClientRect()];
      return frame !== undefined && own.left >= frame.left && own.right <= frame.right + 1;
    };
    return all.length > 0 && all.every(isInFrame);
  });
}

test('the goal is there from the start, is met by a right answer, and follows the days', async ({ page, site }) => {
  await open(page, `${site}?exercise=type2-load&dialect=snowflake`);
  const goal = page.locator('.goal');
  await expect(goal.locator('tr.missing').first()).toBeVisible();
  await expect(table(page, 'dim_customers').locator('th').nth(1)).toHaveAttribute('data-type', 'NUMBER(38,0)');
  const firstDay = await goal.locator('strong').innerText();

  await run(page, lessonFile('type2-load/solution.sql'));
  await expect(goal).toContainText('Check tries other data too');
  await expect(goal.locator('tbody tr:not(.same)')).toHaveCount(0);

  await page.getByRole('button', { name: 'Next day' }).click();
  await idle(page);
  await expect(goal.locator('strong')).not.toHaveText(firstDay);
  await expect(goal).not.toHaveClass(/met/);
  await press(page, 'Back to the start');
  await expect(goal.locator('strong')).toHaveText(firstDay);

  // With no Run, the tables still agree with a pass.
  await press(page, 'Check');
  await expect(goal).toHaveClass(/met/);
  await expect(page.locator('.verdict')).toHaveAttribute('data-verdict', 'pass');
});

test("a query's goal keeps no marks after an error, and a counterexample shows the report", async ({ page, site }) => {
  await open(page, `${site}?exercise=orders-as-of`);
  await run(page, lessonFile('orders-as-of/solution.sql'));
  await expect(page.locator('.goal')).toHaveClass(/met/);
  await run(page, 'SELECT nothing');
  await expect(page.locator('.goal')).not.toHaveClass(/met/);

  const everyVersion = 'LEFT JOIN dim_customers AS d ON d.customer_id = o.customer_id';
  await check(page, `SELECT o.order_id, d.city FROM orders AS o ${everyVersion}`, 'fail');
  await expect(page.locator('.counterexample .report')).toContainText(/With a right answer.*With your answer/s);
});

test('on a phone, the report that a run has changed comes into view', async ({ page, site }) => {
  await page.setViewportSize(PHONE);
  await open(page, `${site}?exercise=why-history`);
  await editor(page).fill("UPDATE customers SET city = 'Lyon' WHERE customer_id = 1");
  await press(page, 'Run');

  await expect(table(page, 'before your sql').locator('.marked')).toHaveText(['Paris', '100.00']);
  await expect(table(page, 'after your sql').locator('.marked')).toHaveText(['Lyon', '100.00']);
  await expect(page.locator('.report')).toBeInViewport({ ratio: 0.99 });
});

test("the slider's thumb is on its date, and a bar ends as its row does", async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type2`);
  await run(page, lessonFile('marc-type2/solution.sql'));
  await expect(page.locator('.tables .bar', { hasText: 'Paris' })).toHaveAttribute('title', /→ 2026-03-14\)$/);

  const edges = (element: Element) => element.getBoundingClientRect().toJSON() as DOMRect;
  const slider = await page.getByRole('slider').evaluate(edges);
  const dates = page.locator('.tables .dates span');
  const halfAThumb = 8;
  expect(slider.left + halfAThumb).toBeCloseTo((await dates.first().evaluate(edges)).left, 0);
  expect(slider.right - halfAThumb).toBeCloseTo((await dates.last().evaluate(edges)).left, 0);
});

test('validity columns stay in view, in a snapshot and among the types', async ({ page, site }) => {
  const staysInView = async (cells: Locator) => {
    for (const viewport of [{ width: 1024, height: 768 }, PHONE]) {
      await page.setViewportSize(viewport);
      await expect.poll(() => areInView(cells)).toBe(true);
    }
  };

  await open(page, `${site}?exercise=dbt-check&dialect=duckdb`);
  await button(page, 'Show the solution').click();
  await button(page, 'Put it in the editor').click();
  await press(page, 'Run');
  await staysInView(table(page, 'dev.customers_snapshot').locator('.valid-from, .valid-to'));

  await page.goto(`${site}?view=compare`);
  await button(page, 'Load').click();
  await expect(table(page, 'revenue by city').nth(1).locator('.marked')).toHaveText(['200', '0']);
  await staysInView(page.locator('.valid-from, .valid-to'));
});
