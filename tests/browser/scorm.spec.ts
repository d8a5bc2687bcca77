/** A SCORM package in a stand-in for an LMS. */

import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { SCD, type Scope, test as base, button, check, expect, lessonFile } from './helpers';
import { type Lms, startLms, state } from './lms';

const EXERCISES = ['marc-type1', 'marc-type2', 'current-rows'];

const test = base.extend<{ lms: Lms }>({
  lms: async ({ page }, use, info) => {
    const zip = info.outputPath('course.zip');
    execFileSync(SCD, ['pack', '--out', zip, '--scorm', '--only', EXERCISES.join()]);
    const lms = await startLms(page, unzipSync(readFileSync(zip)));
    await use(lms);
    lms.close();
  },
});

const ticks = (scope: Scope) => scope.getByRole('img', { name: 'Solved on your own' });

async function solve(scope: Scope, id: string): Promise<void> {
  await scope.getByRole('link', { name: 'Course', exact: true }).click();
  await scope.locator(`.chapter a[href="?exercise=${id}"]`).click();
  await check(scope, lessonFile(`${id}/solution.sql`), 'pass');
}

test('a SCORM package reports its score and status, and resumes', async ({ page, lms }) => {
  const frame = await lms.launch();
  const listed = await page.evaluate(
    (xml) =>
      [...new DOMParser().parseFromString(xml, 'text/xml').querySelectorAll('resource[href="scorm.html"] file')].map(
        (file) => file.getAttribute('href'),
      ),
    Buffer.from(lms.packed['imsmanifest.xml']).toString(),
  );
  expect(listed.sort()).toEqual(
    Object.keys(lms.packed)
      .filter((path) => path !== 'imsmanifest.xml')
      .sort(),
  );

  await solve(frame, 'marc-type1');
  await frame.locator('a.next').click();
  await expect(frame.getByRole('heading', { level: 1 })).toContainText('Type 2');
  expect(await state(page)).toEqual(['33', 'incomplete', []]);
  await page.evaluate("document.querySelector('iframe').src = 'about:blank'");
  await expect.poll(() => page.evaluate('API.isTerminated()')).toBe(true);
  expect(await state(page)).toEqual(['33', 'incomplete', []]);
  const left = await page.evaluate<{ suspend_data: string; core: Record<string, string> }>(
    'JSON.parse(JSON.stringify(API.cmi))',
  );
  expect([left.core.exit, left.suspend_data]).toEqual([
    'suspend',
    readFileSync('tests/data/formats/suspend-data-1.txt', 'utf8').trim(),
  ]);

  await page.evaluate(() => localStorage.clear());
  await lms.launch({
    suspend_data: left.suspend_data,
    core: { student_id: 'ada', lesson_location: left.core.lesson_location, lesson_status: 'incomplete' },
  });
  await check(frame, lessonFile('marc-type2/solution.sql'), 'pass');
  await solve(frame, 'current-rows');
  await expect.poll(() => state(page)).toEqual(['100', 'passed', []]);
  await frame.getByRole('link', { name: 'Course', exact: true }).click();
  await expect(ticks(frame)).toHaveCount(3);
  await expect(frame.getByRole('note')).toHaveCount(0);
});

test('a new attempt, or a second package, shows only what the LMS has on record', async ({ page, lms }) => {
  const frame = await lms.launch();
  await solve(frame, 'marc-type1');
  await expect.poll(() => state(page)).toEqual(['33', 'incomplete', []]);
  for (const folder of ['package', 'second']) {
    await lms.launch(undefined, folder);
    await expect(frame.getByText('0 of 3 solved on your own')).toBeVisible();
  }
});

test('a failed commit is said, and is tried again until it works, at the next launch if need be', async ({
  page,
  lms,
}) => {
  const frame = await lms.launch();
  await page.evaluate('isDown = true');
  await solve(frame, 'marc-type1');
  await expect(frame.getByRole('note')).toContainText('has not yet recorded');
  await expect(ticks(frame)).toHaveCount(0);
  await page.evaluate('isDown = false');
  await expect(ticks(frame)).toHaveCount(1);
  await expect(frame.getByRole('note')).toHaveCount(0);
  expect(await state(page)).toEqual(['33', 'incomplete', []]);

  const recorded = await page.evaluate('API.cmi.suspend_data');
  await page.evaluate('isDown = true');
  await solve(frame, 'marc-type2');
  await expect(frame.getByRole('note')).toBeVisible();
  await lms.launch({ core: { student_id: 'bob' } });
  await expect(frame.getByText('0 of 3 solved on your own')).toBeVisible();
  await lms.launch({ suspend_data: recorded, core: { student_id: 'ada', lesson_status: 'incomplete' } });
  await expect(frame.getByText('2 of 3 solved on your own')).toBeVisible();
  expect(await state(page)).toEqual(['66', 'incomplete', []]);
});

test("passes are reported after a reload of the package's own window, and after the back/forward cache", async ({
  page,
  lms,
}) => {
  await lms.launch(undefined, '');
  const opening = page.waitForEvent('popup');
  await page.evaluate("void window.open('/package/scorm.html')");
  const popup = await opening;
  await solve(popup, 'marc-type1');
  await popup.reload();
  await expect(ticks(popup)).toHaveCount(1);
  await solve(popup, 'marc-type2');
  await expect.poll(() => state(page)).toEqual(['66', 'incomplete', []]);

  await popup.evaluate(() => {
    for (const type of ['pagehide', 'pageshow']) dispatchEvent(new PageTransitionEvent(type, { persisted: true }));
  });
  await solve(popup, 'current-rows');
  await expect.poll(() => state(page)).toEqual(['100', 'passed', []]);
  await popup.goto('about:blank');
  await expect.poll(() => page.evaluate('API.isTerminated()')).toBe(true);
});

test('a page whose session has ended says so, and its passes are reported at the next launch', async ({
  page,
  lms,
}) => {
  const frame = await lms.launch();
  await expect(frame.getByText('0 of 3 solved on your own')).toBeVisible();
  await page.evaluate("document.querySelector('iframe').src = 'about:blank'");
  await expect.poll(() => page.evaluate('API.isTerminated()')).toBe(true);
  await page.evaluate("document.querySelector('iframe').src = '/package/scorm.html'");
  await solve(frame, 'marc-type1');
  await expect(frame.getByRole('note')).toContainText('no longer connected');

  await lms.launch();
  await expect(frame.getByText('1 of 3 solved on your own')).toBeVisible();
  expect(await state(page)).toEqual(['33', 'incomplete', []]);
});

test('a Ctrl-click stays in the connected window, and a tab with no LMS says so', async ({ page, context, lms }) => {
  const frame = await lms.launch();
  await frame.getByRole('link', { name: 'Start the course' }).click({ modifiers: ['Control'] });
  await check(frame, lessonFile('marc-type1/solution.sql'), 'pass');
  await expect.poll(() => state(page)).toEqual(['33', 'incomplete', []]);

  const alone = await context.newPage();
  await alone.goto(`${lms.origin}/package/scorm.html?exercise=marc-type2`);
  await check(alone, lessonFile('marc-type2/solution.sql'), 'pass');
  await expect(alone.getByRole('note')).toContainText('not connected to your course platform');
  await expect(alone.getByRole('note')).toBeInViewport();
  await expect(ticks(alone)).toHaveCount(0);
});

test('a record from a newer release is left as it is, and the learner is told', async ({ page, lms }) => {
  const frame = await lms.launch({ suspend_data: '2 newer', core: { student_id: 'ada' } });
  await solve(frame, 'marc-type1');
  await expect(frame.getByRole('note')).toContainText("can't read");
  expect(await page.evaluate('[API.cmi.suspend_data, API.cmi.core.score.raw]')).toEqual(['2 newer', '']);
});

test('a failed first request is said, and can be tried again', async ({ page, lms }) => {
  await page.route('**/index.en.json*', (route) => route.abort());
  const frame = await lms.launch();
  await expect(frame.getByRole('alert')).toContainText('could not be loaded');
  await page.unrouteAll();
  await button(frame, 'Try again').click();
  await solve(frame, 'marc-type1');
  await expect.poll(() => state(page)).toEqual(['33', 'incomplete', []]);
});

test("an export has the LMS's name for the student, and only that student's work", async ({ page, lms }) => {
  const exportAs = async (student_id: string, student_name: string, exercise: string) => {
    const frame = await lms.launch({ core: { student_id, student_name } });
    await solve(frame, exercise);
    await button(frame, 'Hand in').click();
    await expect(frame.getByLabel('Your name')).toHaveValue(student_name);

    const download = page.waitForEvent('download');
    await button(frame, 'Export my work').click();
    return download;
  };

  await exportAs('ada', 'Lovelace, Ada', 'marc-type1');
  const download = await exportAs('bob', 'Marley, Bob', 'marc-type2');
  expect(download.suggestedFilename()).toBe('scd-progress-Marley-Bob.json');
  const text = readFileSync(await download.path(), 'utf8');
  expect(text).toContain('draft/marc-type2/');
  expect(text).not.toMatch(/marc-type1|Ada/);
});
