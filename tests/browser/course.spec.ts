/**
 * The site as a whole: its exercises solved through the page, the languages, the looks and the
 * keyboard.
 */

import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { sample } from '../sample';
import { button, check, editor, expect, idle, lessonFile, open, press, table, test, verdict } from './helpers';

const published = (path: string) => JSON.parse(readFileSync(`dist/lessons/${path}.json`, 'utf8'));
const CHECK = { en: 'Check', fr: 'Vérifier', pt: 'Verificar', ru: 'Проверить' };

async function solve(page: Page, id: string): Promise<void> {
  const { task, questions, title } = published(`en/${id}`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
  for (const [index, { choices }] of questions.entries()) {
    const right = choices.findIndex((choice: { is_right: boolean }) => choice.is_right);
    await page.locator('.question').nth(index).getByRole('radio').nth(right).check();
  }
  const solution = task?.solutions[task.dialects[0]] ?? {};
  for (const [path, text] of typeof solution === 'string' ? [['', solution]] : Object.entries<string>(solution)) {
    if (path) await page.getByLabel('Path of a new file').fill(path);
    if (path) await button(page, 'Add file').click();
    await editor(page).fill(text);
  }
  if (task) {
    await press(page, 'Run');
    await expect(page.getByRole('alert'), id).toHaveCount(0);
  }
  await button(page, 'Check').click();
  await expect(verdict(page), id).toHaveAttribute('data-verdict', 'pass');
}

/** The native tests and `tests/wasm/` check every solution, so a quick run solves only the first of each chapter. */
const PER_CHAPTER = process.env.SCD_FULL ? Infinity : 1;

for (const chapter of published('index.en').chapters) {
  test(`the exercises of "${chapter.title}" are solved through the page`, async ({ page, site }) => {
    const entries = chapter.entries.slice(0, PER_CHAPTER);
    test.setTimeout(300_000);
    await page.goto(site);
    await page.getByRole('link', { name: entries[0].title }).click();
    for (const [index, { id }] of entries.entries()) {
      if (index > 0) await page.locator('a.next').click();
      await solve(page, id);
    }
    await page.getByRole('link', { name: 'Course', exact: true }).click();
    await expect(page.getByRole('img', { name: 'Solved on your own' })).toHaveCount(entries.length);
  });
}

test('an address that names no view shows the course', async ({ page, site }) => {
  for (const view of ['nothing', 'exercise', 'block']) {
    await page.goto(`${site}?view=${view}`);
    await expect(page.getByRole('link', { name: 'Start the course' })).toBeVisible();
  }
});

test('a wrong choice in a quiz gets its reason', async ({ page, site }) => {
  await page.goto(`${site}?exercise=choose-a-type`);
  const wrong = published('en/choose-a-type').questions[0].choices.findIndex(
    (choice: { is_right: boolean }) => !choice.is_right,
  );
  await page.getByRole('radio').nth(wrong).check();
  await button(page, 'Check').click();
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'fail');
  await expect(page.locator('.reason')).toHaveText([/^Not this one\..{20}/s]);
});

test('the types are compared on changes that the learner makes', async ({ page, site }) => {
  await page.goto(`${site}?view=compare`);
  await expect(table(page, 'dim_customers')).toHaveCount(5);
  await button(page, 'Load').click();
  await expect(page.getByLabel('Date of the load')).toHaveValue('2026-04-15');
  await page.getByLabel('city 1').fill('Nice');
  await button(page, 'Load').click();
  await expect(page.getByLabel('Date of the load')).toHaveValue('2026-05-15');
  const cities = (body: Element) =>
    [
      ...new Set(
        [...body.querySelectorAll('td > span')]
          .map((cell) => cell.textContent)
          .filter((text) => /Paris|Lyon|Nice/.test(text)),
      ),
    ]
      .sort()
      .join();
  const kept = await Promise.all(
    (await table(page, 'dim_customers').locator('tbody').all()).map((body) => body.evaluate(cities)),
  );
  expect(kept).toEqual(['Paris', 'Nice', 'Lyon,Nice,Paris', 'Lyon,Nice', 'Lyon,Nice,Paris']);
  await expect(page.locator('.revenue .loss')).toHaveCount(5);
});

test.describe('in a Russian browser', () => {
  test.use({ locale: 'ru-RU' });

  test('the interface, the lesson and the diagnosis are Russian, until another language is chosen', async ({
    page,
    site,
  }) => {
    await open(page, `${site}?exercise=type2-load`);
    await expect(page.getByRole('heading', { level: 1 })).toHaveText(published('ru/type2-load').title);
    await editor(page).fill(lessonFile('type2-load/wrong/missed-null-change.sql'));
    await press(page, CHECK.ru);
    await expect(verdict(page).locator('p')).toContainText(/[а-я]{4}.*NULL/);
    await page.locator('[name="language"]').selectOption('fr');
    await expect(button(page, CHECK.fr)).toBeVisible();
    await open(page, `${site}?exercise=type2-load`);
    await expect(page.locator('html')).toHaveAttribute('lang', 'fr');
    await expect(editor(page)).toContainText('<>');
  });
});

const LOOKS = [
  ['en', 'light', 1400],
  ['fr', 'light', 360],
  ['pt', 'dark', 1400],
  ['ru', 'dark', 360],
] as const;

for (const [language, colorScheme, width] of sample(LOOKS, 3)) {
  test(`every view in ${language}, ${colorScheme}, at ${width} px fits and has no axe violation`, async ({
    page,
    site,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const inspect = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.map(({ id, nodes }) => `${page.url()} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      ).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBeLessThanOrEqual(width);
    };
    const views = [
      ['', '.chapter'],
      ['exercise=choose-a-type', '.question'],
      ['view=compare', '.timeline'],
      ['view=sandbox', '.tables .muted'],
      ['exercise=dbt-check&embed=1', '.grid'],
    ];
    for (const [query, sign] of views) {
      await page.goto(`${site}?${query}&lang=${language}`);
      await expect(page.locator(sign).first()).toBeVisible();
      await inspect();
    }
    await open(page, `${site}?exercise=type2-load&lang=${language}`);
    await editor(page).fill(lessonFile('type2-load/wrong/end-date-convention.sql'));
    await editor(page).press('Control+Enter');
    await press(page, CHECK[language]);
    await page.locator('.tables').getByRole('slider').press('Home');
    await inspect();
    await page.locator('.counterexample button').first().click();
    await expect(page.locator('.replay .fails')).toBeVisible();
    await inspect();
  });
}

test('the theme can be switched, and is remembered', async ({ page, site }) => {
  await page.goto(site);
  const brightness = () => page.locator('.scd').evaluate((root) => Number(/\d+/.exec(getComputedStyle(root).color)));
  await expect.poll(brightness).toBeLessThan(80);
  await button(page, 'Switch between light and dark').click();
  await page.reload();
  await expect.poll(brightness).toBeGreaterThan(200);
});

test('an exercise is solved by keyboard alone, and Tab leaves the editor', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  for (let presses = 0; presses < 30 && !(await page.locator('.cm-content:focus').count()); presses++)
    await page.keyboard.press('Tab');
  await page.keyboard.press('Control+A');
  await page.keyboard.type(lessonFile('marc-type1/solution.sql'));
  await page.keyboard.press('Tab');
  await expect(button(page, 'Run')).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await idle(page);
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');
  await check(page, 'SELECT 1', 'fail');
});
