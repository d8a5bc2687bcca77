/** An exercise leaves the studio in each form, works there for a learner, and comes back. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { SCD, button, check, editor, expect, files, idle, listen, open, test, verdict } from './helpers';
import { startLms, state } from './lms';

type Texts = Record<string, string>;

const SAMPLE = 'tests/data/formats/lesson-1';
const LESSON: Texts = Object.fromEntries(
  readdirSync(SAMPLE).map((name) => [name, readFileSync(join(SAMPLE, name), 'utf8')]),
);
const SOLUTION = LESSON['solution.sql'];
const FROZEN_LINK = readFileSync('tests/data/formats/lesson-link-1.txt', 'utf8').trim();

const takeAway = (page: Page) => page.locator('.takeaway');
const opener = (page: Page) => page.locator('.open-lessons');
const title = (page: Page) => page.getByRole('heading', { level: 1 });

/** As Finder zips a folder. */
function zipped(id: string, changes: Texts = {}): Uint8Array {
  const entries = Object.entries({ ...LESSON, ...changes }).map(([name, text]) => [`${id}/${name}`, strToU8(text)]);
  return zipSync({ ...Object.fromEntries(entries), [`__MACOSX/${id}/._exercise.toml`]: new Uint8Array(9) });
}

async function toOpener(page: Page, site: string): Promise<Locator> {
  await page.goto(`${site}?view=studio`);
  await button(page, 'Open…').click();
  return opener(page);
}

async function giveZips(page: Page, site: string, ...zips: Uint8Array[]): Promise<void> {
  const given = zips.map((zip, index) => ({
    name: `${index}.zip`,
    mimeType: 'application/zip',
    buffer: Buffer.from(zip),
  }));
  await (await toOpener(page, site)).getByLabel('Open a zip or files').setInputFiles(given);
}

async function toTakeAway(page: Page): Promise<void> {
  // The place to open them closes unless there is something to say.
  await expect(opener(page)).toHaveCount(0);
  await button(page.locator('.studio-steps'), 'Take it away').click();
}

async function openInStudio(page: Page, site: string, ...zips: Uint8Array[]): Promise<void> {
  await giveZips(page, site, ...zips);
  await toTakeAway(page);
}

async function download(page: Page, form: string, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent('download'), button(takeAway(page), form).click()]);
  expect(file.suggestedFilename()).toBe(name);
  return readFileSync(await file.path());
}

async function makeLink(page: Page): Promise<string> {
  await button(takeAway(page), 'Link').click();
  return takeAway(page).locator('code').innerText();
}

function unzipInto(folder: string, zip: Uint8Array): string {
  for (const [path, content] of Object.entries(unzipSync(zip))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

test('a SCORM package made in the page runs in an LMS, and is the one that scd pack makes', async ({
  page,
  site,
}, info) => {
  await openInStudio(page, site, zipped('prices'));
  await page.getByLabel('Hide the solution').check();
  const scorm = await download(page, 'SCORM package', 'prices-scorm.zip');

  const folder = unzipInto(info.outputPath('course'), await download(page, 'Folder', 'prices.zip'));
  const packed = info.outputPath('packed.zip');
  execFileSync(SCD, ['pack', join(folder, 'prices'), '--scorm', '--out', packed, '--site', 'dist']);
  expect(scorm.equals(readFileSync(packed))).toBe(true);
  expect(readFileSync(join(folder, 'prices/solution.sql'), 'utf8')).toBe(SOLUTION);

  const lms = await startLms(page, unzipSync(scorm));
  const frame = await lms.launch();
  await check(frame, SOLUTION, 'pass');
  await expect(button(frame, 'Show the solution')).toHaveCount(0);
  await expect.poll(() => state(page)).toEqual(['100', 'passed', []]);
  lms.close();

  await giveZips(page, site, scorm);
  await expect(page.getByText('The solution of prices was left out')).toBeVisible();
});

test('several exercises make a site, whose own studio can make it again', async ({ page, site }, info) => {
  test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
  const takeAll = async () => {
    await page.getByLabel('Put all 2 exercises in one zip').check();
    await page.getByLabel('Name of the course').fill('Week 3');
    return download(page, 'Static site', 'course-site.zip');
  };
  await openInStudio(page, site, zipped('prices'), zipped('costs', { 'en.md': '# Costs\n<!-- task -->\nLoad.' }));
  const zip = await takeAll();

  const server = await listen(files(unzipInto(info.outputPath('site'), zip)));
  const packedSite = `${server.origin}/some/path/`;
  await page.goto(packedSite);
  await expect(title(page)).toHaveText('Week 3');
  await expect(page.locator('.chapter a')).toHaveText([/Prices/, /Costs/]);
  await page.getByRole('link', { name: 'Costs' }).first().click();
  await check(page, SOLUTION, 'pass');

  await openInStudio(page, packedSite, zip);
  expect((await takeAll()).equals(zip)).toBe(true);
  server.close();
});

test('an exercise whose solution fails leaves only as a folder, which can be mended and opened', async ({
  page,
  site,
}, info) => {
  await openInStudio(page, site, zipped('prices', { 'solution.sql': 'SELECT 1' }));
  for (const form of ['Link', 'SCORM package']) {
    await button(takeAway(page), form).click();
    await expect(takeAway(page).getByRole('alert')).toContainText('prices/solution.sql');
  }

  const folder = unzipInto(info.outputPath('course'), await download(page, 'Folder', 'prices.zip'));
  expect(readFileSync(join(folder, 'prices/solution.sql'), 'utf8')).toBe('SELECT 1');

  writeFileSync(join(folder, 'prices/solution.sql'), SOLUTION);
  await (await toOpener(page, site)).getByLabel('Open a folder').setInputFiles(folder);
  await toTakeAway(page);
  expect(await makeLink(page)).toContain('#lesson=1.');
});

test('a link keeps its own drafts, through a mended typo too, and they can be handed in', async ({
  browser,
  page,
  site,
}, info) => {
  test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
  const linkWith = async (changes: Texts) => {
    const teacher = await browser.newPage();
    await openInStudio(teacher, site, zipped('marc-type1', changes));
    const link = await makeLink(teacher);
    await teacher.close();
    return link;
  };
  const link = await linkWith({ 'en.md': '# Prcies\n<!-- task -->\n[Load](#here) it.' });
  const mended = await linkWith({});
  const other = await linkWith({ 'exercise.toml': `reruns = false\n${LESSON['exercise.toml']}` });

  await open(page, link);
  await expect(verdict(page)).toBeEmpty();
  await page.getByRole('link', { name: 'Load', exact: true }).click();
  await page.getByLabel('Dialect').selectOption('postgres');
  await expect(page).toHaveURL(/dialect=postgres#lesson=/);
  await check(page, SOLUTION, 'pass');
  await page.getByLabel('Language').selectOption('fr');
  await page.reload();
  await expect(editor(page)).toContainText('UPDATE dim_products');

  for (const apart of [`${site}?exercise=marc-type1&lang=en`, other]) {
    await open(page, apart);
    await expect(editor(page)).not.toContainText('UPDATE dim_products');
  }
  await open(page, mended.replace('#', '&lang=en#'));
  await expect(title(page)).toHaveText('Prices');
  await expect(editor(page)).toContainText('UPDATE dim_products');

  await button(page, 'Hand in').click();
  const [work] = await Promise.all([page.waitForEvent('download'), button(page, 'Export my work').click()]);
  await work.saveAs(info.outputPath('ada.json'));
  const graded = execFileSync(SCD, [
    'check',
    'marc-type1',
    info.outputPath('ada.json'),
    '--lessons',
    link,
    '--format',
    'json',
  ]);
  expect(JSON.parse(graded.toString())).toMatchObject({ verdict: 'pass' });
});

test('embed code needs no hosting, and an answer travels with its exercise', async ({ page, site, host }) => {
  await openInStudio(page, site, zipped('prices'));
  await button(takeAway(page), 'Embed code').click();
  const snippets = takeAway(page).locator('code');
  await expect(snippets).toHaveCount(2);
  const [element, frame] = await snippets.allInnerTexts();
  await page.getByLabel('Hide the solution').check();
  await expect(snippets).toHaveCount(0);

  await host(frame);
  await check(page.frameLocator('iframe'), SOLUTION, 'pass');

  await host(element);
  await idle(page);
  await editor(page).fill('-- from the embed');
  await open(page, (await page.getByRole('link', { name: 'Open in SCD Playground' }).getAttribute('href')) ?? '');
  await expect(editor(page)).toHaveText('-- from the embed');
  await button(page, 'Make it my draft').click();
  await page.reload();
  await expect(editor(page)).toHaveText('-- from the embed');
  await button(page, 'Share').click();
  await expect(page.locator('.share code')).toContainText(/view=link.*#lesson=.*&answer=/);
  await button(page, 'Embed').click();
  await expect(page.locator('.share code').first()).toContainText(/src="[^"]*#lesson=[^"&]*"/);

  const field = (await toOpener(page, site)).getByRole('textbox');
  await field.fill(frame.replaceAll('\n', ' '));
  await field.press('Enter');
  await toTakeAway(page);
});

test('the first format of link opens, and one that was cut short says so', async ({ page, site }) => {
  await open(page, `${site}${FROZEN_LINK}`);
  await expect(title(page)).toHaveText('Prices');

  for (const length of [0, 700]) {
    await page.goto(`${site}?view=link${FROZEN_LINK.slice(0, length)}`);
    await expect(page.getByRole('alert')).toContainText('cut short');
  }
  await page.goto(`${site}?view=link${FROZEN_LINK}`);
  await expect(title(page)).toHaveText('Prices');
});
