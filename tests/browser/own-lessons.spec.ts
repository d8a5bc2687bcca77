/** A teacher's own lessons in the page: their images, their languages and their hidden solutions. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import {
  SCD,
  type Server,
  test as base,
  button,
  check,
  expect,
  fencedBlocks,
  files,
  idle,
  lessonFile,
  listen,
  open,
  press,
  rows,
  run,
  script,
} from './helpers';

type Folder = Record<string, string | Buffer>;

const sample = (name: string) => readFileSync(`tests/data/formats/lesson-1/${name}`, 'utf8');
const SOLUTION = sample('solution.sql');
const PRICES: Folder = {
  'prices/exercise.toml': `dialects = ["postgres"]\n${sample('exercise.toml')}`,
  'prices/solution.sql': SOLUTION,
  'prices/starter.sql': sample('starter.sql'),
};
const text = (title: string, lesson = '') => `# ${title}\n\n${lesson}\n\n<!-- task -->\n${title}!\n`;

const test = base.extend<{ pack(course: Folder, ...options: string[]): Promise<string> }>({
  /** Packs a course, and gives the address of its site. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  pack: async ({}, use, info) => {
    let server: Server | undefined;
    await use(async (course, ...options) => {
      for (const [path, content] of Object.entries(course)) {
        const file = info.outputPath('course', path);
        mkdirSync(dirname(file), { recursive: true });
        writeFileSync(file, content);
      }
      execFileSync(SCD, ['pack', info.outputPath('course'), '--out', info.outputPath('site'), ...options]);
      server = await listen(files(info.outputPath('site')));
      return `${server.origin}/some/path/`;
    });
    server?.close();
  },
});

const heading = (page: Page) => page.locator('.h1, .hero h1');
const languages = (page: Page) => page.locator('[name="language"]');

async function drawnWidths(images: Locator): Promise<number[]> {
  return images.evaluateAll((all: HTMLImageElement[]) =>
    Promise.all(all.map((image) => image.decode().then(() => image.naturalWidth))),
  );
}

test('images are shown in a site and by src, fit a phone, and run no script', async ({ page, pack, host }) => {
  await page.setContent('<p>A star</p>');
  const clip = { x: 0, y: 0, width: 900, height: 60 };
  const scripted = `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="40" onload="console.log('ran')">
    <script>console.log('ran')</script><text y="20">A star</text></svg>`;
  const site = await pack({
    ...PRICES,
    'prices/en.md': text('Prices', '![Wide](img/Étoile 1.PNG) ![Photo](a.jpg) ![Drawing](a.svg)'),
    'prices/img/Étoile 1.PNG': await page.screenshot({ clip }),
    'prices/a.jpg': await page.screenshot({ clip: { ...clip, width: 50 }, type: 'jpeg' }),
    'prices/a.svg': scripted,
  });
  const logged: string[] = [];
  page.on('console', (message) => logged.push(message.text()));
  const images = page.locator('.prose img');

  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, `${site}?exercise=prices&theme=dark`);
  expect(await drawnWidths(images)).toEqual([900, 50, 120]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);
  await expect(page.getByAltText('Drawing')).toHaveCSS('background-color', 'rgb(255, 255, 255)');

  // As "Open image in new tab" does.
  await page.goto((await page.getByAltText('Drawing').getAttribute('src')) ?? '');
  await expect(page.locator('svg > *')).toHaveCount(1);
  expect(logged).not.toContain('ran');

  const policy = fencedBlocks('docs/embedding.md', 'text').find((block) => block.includes('default-src')) ?? '';
  const allowed = policy.replace(/^.*?: /, '').replaceAll('\n', ' ');
  await host(`${script(site)}<scd-exercise src="${site}lessons/prices.json"></scd-exercise>`, {
    'Content-Security-Policy': allowed.replaceAll('https://example.com', new URL(site).origin),
  });
  await idle(page);
  expect(await drawnWidths(images)).toEqual([900, 50, 120]);
  await check(page, SOLUTION, 'pass');
});

const QUIZ = '<!-- question -->\nلماذا؟\n<!-- right -->\nنعم\n<!-- wrong -->\nلا\n';
const IN_OTHER_LANGUAGES: Folder = {
  ...PRICES,
  'course.toml': 'format = 1\ntitle = { de = "Lagerkunde", es = "Almacenes" }',
  'prices/de.md': text('Preise'),
  'prices/es.md': text('Precios'),
  'prices/README.md': 'For colleagues.',
  'why/exercise.toml': 'format = 1\nkind = "quiz"',
  'why/ar.md': text('لماذا', '`a < b`') + QUIZ,
};

test("a learner chooses among a course's languages, and the choice lasts", async ({ page, pack }) => {
  const site = await pack(IN_OTHER_LANGUAGES);
  await page.goto(site);
  await expect(heading(page)).toHaveText('Lagerkunde');
  await expect(page.locator('.hero > p, .tool')).toHaveCount(0);
  await expect(languages(page).locator('option')).toContainText(['English', 'العربية', 'Deutsch', 'Español']);

  await languages(page).selectOption('es');
  await page.getByRole('link', { name: 'Precios' }).click();
  await expect(page.locator('article')).toHaveAttribute('lang', 'es');
  await check(page, SOLUTION, 'pass');

  await page.goto(site);
  await expect(heading(page)).toHaveText('Almacenes');
  await expect(languages(page)).toHaveValue('es');
  await page.goto(`${site}?exercise=prices&lang=de`);
  await expect(heading(page)).toHaveText('Preise');

  await page.goto(`${site}?exercise=why&lang=fr`);
  await expect(button(page, 'Vérifier')).toBeVisible();
  await expect(page.locator('article')).toHaveAttribute('lang', 'ar');
  await expect(page.locator('.question')).toHaveCSS('direction', 'rtl');
  await expect(page.locator('article code')).toHaveCSS('direction', 'ltr');
  await expect(page.locator('.task .h2:lang(fr)')).toHaveCSS('direction', 'ltr');
  await expect(page.locator('.question legend:lang(fr)')).toHaveCSS('direction', 'ltr');
});

test("a site of one exercise opens under its title, and the interface's words keep their language", async ({
  page,
  pack,
}) => {
  await page.goto(await pack({ ...PRICES, 'prices/ar.md': `${text('الأسعار')}<!-- hint -->\nانظر` }));
  await expect(heading(page)).toHaveText('الأسعار');
  await expect(page.locator('.hero > p, .tool')).toHaveCount(0);

  await page.getByRole('link', { name: 'Start' }).click();
  await expect(page.locator('article summary:lang(en)')).toHaveCSS('direction', 'ltr');
  await expect(page.locator('article .reveal:lang(en)')).toHaveCSS('direction', 'ltr');
  await expect(page.locator('article details .prose:lang(ar)')).toHaveCSS('direction', 'rtl');
});

test.describe(() => {
  test.use({ locale: 'es-MX' });

  test("the browser's language chooses the text, unless an element names another", async ({ page, pack, host }) => {
    const site = await pack(IN_OTHER_LANGUAGES);
    const src = `src="${site}lessons/prices.json"`;
    const elements = [src, `${src} lang="de"`, 'exercise="prices"', 'exercise="prices" lang="de-CH"'];

    for (const [index, attributes] of elements.entries()) {
      await host(`${script(site)}<scd-exercise ${attributes}></scd-exercise>`);
      await expect(heading(page)).toHaveText(index % 2 ? 'Preise' : 'Precios');
      await expect(button(page, 'Check')).toBeVisible();
    }
  });
});

test('hidden solutions are on no page, and the exercises still work', async ({ page, pack, host }, info) => {
  const course: Folder = { ...PRICES, 'prices/en.md': text('Prices') };
  for (const name of ['exercise.toml', 'en.md', 'starter.sql', 'solution.sql']) {
    course[`rows/${name}`] = lessonFile(`current-rows/${name}`).replace(/^dialects = .*\n/m, '');
  }
  course['rows/exercise.toml'] = `dialects = ["postgres"]\n${course['rows/exercise.toml'].toString()}`;
  const site = await pack(course, '--hide-solutions');

  const published = readdirSync(info.outputPath('site/lessons'), { recursive: true, withFileTypes: true });
  for (const file of published.filter((entry) => entry.isFile())) {
    expect(readFileSync(join(file.parentPath, file.name), 'utf8')).not.toContain('IS DISTINCT FROM s.price');
  }

  await open(page, `${site}?exercise=prices&solution=show`);
  await expect(page.locator('.reveal, .solution')).toHaveCount(0);
  await run(page, SOLUTION);
  expect(await rows(page, 'dim_products')).toHaveLength(4);
  await check(page, SOLUTION.replace('IS DISTINCT FROM', '<>'), 'fail');
  await press(page, 'Step through it');
  await check(page, SOLUTION, 'pass');

  // A query is checked against its solution, which is therefore in the files.
  await host(`${script(site)}<scd-exercise src="${site}lessons/rows.json"></scd-exercise>`);
  await check(page, lessonFile('current-rows/solution.sql'), 'pass');
  await expect(page.locator('.reveal, .solution')).toHaveCount(0);
});
