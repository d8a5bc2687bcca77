/** The page never loses the learner: what stays in view, open and in focus. */

import { readFileSync } from 'node:fs';
import { button, check, editor, expect, idle, lessonFile, open, press, test, verdict } from './helpers';

const published = (path: string) => JSON.parse(readFileSync(`dist/lessons/${path}.json`, 'utf8'));
const lessons: { id: string }[] = published('index.en').chapters.flatMap(
  (chapter: { entries: unknown[] }) => chapter.entries,
);
const after = (id: string) => lessons[lessons.findIndex((lesson) => lesson.id === id) + 1].id;

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 } });

  test('a verdict is in view, a pass leads on, and Back and Forward return to the place', async ({ page, site }) => {
    const onward = page.locator('.onward');
    const scroll = () => page.evaluate(() => Math.round(scrollY));
    await open(page, `${site}?exercise=marc-type1`);
    await check(page, 'DELETE FROM customers', 'fail');
    await expect(verdict(page)).toBeInViewport({ ratio: 0.9 });
    await check(page, lessonFile('marc-type1/solution.sql'), 'pass');
    await expect(verdict(page)).toBeInViewport({ ratio: 0.9 });
    await expect(onward).toBeInViewport({ ratio: 0.9 });

    const left = await scroll();
    await onward.click();
    await expect(page).toHaveURL(new RegExp(after('marc-type1')));
    await idle(page);
    await page.mouse.wheel(0, 300);
    await expect.poll(() => page.evaluate(() => history.state.scrollY)).toBe(300);
    await page.goBack();
    await expect.poll(scroll).toBe(left);
    await page.goForward();
    await expect.poll(scroll).toBe(300);

    await page.goto(`${site}?exercise=choose-a-type`);
    for (const [index, { choices }] of published('en/choose-a-type').questions.entries()) {
      const right = choices.findIndex((choice: { is_right: boolean }) => choice.is_right);
      await page.locator('.question').nth(index).getByRole('radio').nth(right).check();
    }
    await button(page, 'Check').click();
    await expect(verdict(page)).toBeInViewport({ ratio: 0.9 });
    await expect(onward).toHaveAttribute('href', `?exercise=${after('choose-a-type')}`);
    await page.locator('[name="language"]').selectOption('fr');
    await expect(onward).toContainText('Leçon suivante');

    await page.getByRole('link', { name: 'Cours', exact: true }).click();
    await expect(page.locator('.chapter').first()).toContainText(/^1\. .*2 sur \d+ · environ \d/);
    await expect(page.locator('.chapter [aria-current]')).toHaveAttribute(
      'href',
      `?exercise=${lessons.find(({ id }) => id !== 'marc-type1')?.id}`,
    );
  });
});

test('a change of dialect or language keeps what is open, the focus and the verdict', async ({ page, site }) => {
  await open(page, `${site}?exercise=type1-load`);
  await page.getByText('Hint 1').click();
  await button(page, 'Embed').click();
  const dialect = page.getByLabel('Dialect');
  await dialect.focus();
  const top = async () => Math.round((await dialect.boundingBox())?.y ?? NaN);
  const before = await top();

  await dialect.selectOption('tsql');
  await expect(page.locator('.share')).toContainText('dialect="tsql"');
  await idle(page);
  await expect(dialect).toBeFocused();
  await expect.poll(top).toBeCloseTo(before, -1);
  await expect(page.locator('details[open] > summary', { hasText: 'Hint' })).toHaveText(['Hint 1']);

  await press(page, 'Check');
  await page.locator('[name="language"]').selectOption('ru');
  await expect(verdict(page).locator('p')).toContainText(/[а-я]{4}/);
  await expect(page.locator('.outdated')).toHaveCount(0);
});

test('a slow download of the whole engine is named, and each dbt file has its own undo', async ({ page, site }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route('**/engine_bg.wasm*', (route) => released.then(() => route.continue()));
  await page.goto(`${site}?exercise=dbt-model-on-ref`);
  await expect(page.getByText('Downloading the full SQL engine')).toBeVisible();
  release();
  await idle(page);
  await expect(page.getByText('Downloading the full SQL engine')).toHaveCount(0);

  const files = page.locator('.files li button');
  await editor(page).focus();
  await page.keyboard.insertText('zzz');
  await files.last().click();
  await expect(editor(page)).not.toContainText('zzz');
  await files.first().click();
  await expect(editor(page)).toContainText('zzz');
  await editor(page).press('Control+z');
  await expect(editor(page)).not.toContainText('zzz');
});

test('on a wide screen the task and the editor are in view together, and the text keeps its scroll', async ({
  page,
  site,
}) => {
  await open(page, `${site}?exercise=why-history`);
  const task = page.locator('.task');
  await task.scrollIntoViewIfNeeded();
  await expect(editor(page)).toBeInViewport({ ratio: 0.9 });

  await page.locator('[name="dialect"]').selectOption('tsql');
  await idle(page);
  await expect(task).toBeInViewport();

  await page.locator('a.next').click();
  await expect(page.getByRole('heading', { level: 1, name: 'Type 1' })).toBeInViewport();
  await page.goBack();
  await expect(task.filter({ hasText: 'leaves Paris' })).toBeInViewport();
});
