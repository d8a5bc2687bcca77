/** Embeds that fit the page around them, and say what is wrong with their host. */

import type { Locator, Page } from '@playwright/test';
import sirv from 'sirv';
import { type Scope, button, check, editor, expect, idle, lessonFile, listen, open, script, test } from './helpers';

const FILLER = '<div style="height: 1500px"></div>';
const element = (attributes = '') => `<scd-exercise exercise="type2-load" ${attributes}></scd-exercise>`;
const overflowOf = (scope: Scope) => scope.locator('html').evaluate((root) => root.scrollHeight - window.innerHeight);
const boxOf = async (one: Locator) => (await one.boundingBox()) ?? { y: NaN, width: NaN };
const scrollOf = (page: Page) => page.evaluate(() => window.scrollY);

test('compact shows the task and the editor, with no lesson, as an element and as a frame', async ({
  page,
  site,
  host,
}) => {
  const frame = `<iframe width="760" height="900" src="${site}?exercise=marc-type2&embed=1&compact=1"></iframe>`;
  await host(`${script(site)}<scd-exercise style="width: 760px" exercise="marc-type2" compact></scd-exercise>${frame}`);

  for (const scope of [page.locator('scd-exercise'), page.frameLocator('iframe')]) {
    await check(scope, lessonFile('marc-type2/solution.sql'), 'pass');
    await expect(scope.locator('article .prose')).toHaveCount(1);
    await expect(scope.locator('.task')).toBeVisible();
    await expect(scope.getByText('Hint 1')).toBeVisible();

    const [top, start] = await Promise.all([boxOf(scope.locator('.embedded')), boxOf(editor(scope))]);
    expect(start.y - top.y).toBeLessThan(400);
  }

  await page.locator('scd-exercise').evaluate((one) => one.removeAttribute('compact'));
  await expect(page.locator('scd-exercise article > .prose')).toBeVisible();
});

for (const width of [1000, 360]) {
  test(`the element fills a flex or centred parent at ${width} px`, async ({ page, site, host }) => {
    const parents = [
      `<div style="display: flex">${element()}</div>`,
      `<div style="display: flex; flex-direction: column; align-items: center">${element()}</div>`,
      `<div style="display: grid; place-items: center"><div>${element()}</div></div>`,
      `<div style="display: flex; justify-content: center"><div><scd-sql>SELECT 1</scd-sql></div></div>`,
      `<center><div style="display: inline-block">${element()}</div></center>`,
    ];
    await page.setViewportSize({ width, height: 900 });
    await host(`${script(site)}${parents.join('')}`);

    for (const one of await page.locator('scd-exercise, scd-sql').all()) {
      await one.evaluate((node) => node.scrollIntoView());
      await expect(editor(one)).toBeVisible();
      expect((await boxOf(one.locator('.embedded'))).width).toBe(width - 16);
    }
  });
}

test('the copied iframe fits its content, border and all, and stays light on a light page', async ({
  page,
  site,
  host,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(page, `${site}?exercise=marc-type1`);
  await button(page, 'Embed').click();
  await page.getByLabel('Only the task').check();
  await page.getByLabel('No button for the solution').check();
  const [elementCode, frameCode] = await page.locator('.share code').allInnerTexts();
  expect(elementCode).toContain(' compact hide-solution>');

  await host(
    `<style>iframe { box-sizing: border-box; border: 7px solid !important; padding: 3px }</style>${frameCode}`,
  );
  const frame = page.frameLocator('iframe');
  await check(frame, 'SELECT 1', 'fail');
  await expect.poll(() => overflowOf(frame)).toBe(0);
  await expect(frame.locator('body')).toHaveCSS('background-color', 'rgb(251, 250, 247)');
  await expect(frame.locator('.reveal, article > .prose')).toHaveCount(0);

  await host(`<iframe src="${site}?exercise=marc-type1&embed=1&theme=auto"></iframe>`);
  await expect(frame.locator('body')).toHaveCSS('background-color', 'rgb(20, 22, 28)');
});

test('a frame that loaded before the script is fitted too', async ({ page, site, host }) => {
  await host(`<iframe width="900" src="${site}?exercise=marc-type1&embed=1"></iframe>`);
  await idle(page.frameLocator('iframe'));
  await page.addScriptTag({ url: `${site}embed.js` });
  await expect.poll(() => overflowOf(page.frameLocator('iframe'))).toBe(0);
});

for (const form of ['element', 'frame', 'site']) {
  test(`a change of dialect keeps the reader's place and focus in the ${form}`, async ({ page, site, host }) => {
    const frame = `<iframe width="760" src="${site}?exercise=type2-load&embed=1"></iframe>`;
    await page.setViewportSize({ width: 800, height: 700 });
    if (form === 'site') await page.goto(`${site}?exercise=type2-load`);
    else await host(`${script(site)}${form === 'frame' ? frame : element()}`);

    const scope = form === 'frame' ? page.frameLocator('iframe') : page;
    const select = scope.getByLabel('Dialect');
    await idle(scope);
    for (const dialect of ['postgres', 'duckdb']) {
      await select.scrollIntoViewIfNeeded();
      await select.focus();
      const before = (await boxOf(select)).y;
      expect(await scrollOf(page)).toBeGreaterThan(300);

      const old = await select.elementHandle();
      await select.selectOption(dialect);
      await expect.poll(() => old?.evaluate((node) => node.isConnected)).toBe(false);
      await idle(scope);
      await expect(select).toBeFocused();
      expect(Math.abs((await boxOf(select)).y - before)).toBeLessThan(3);
    }
  });
}

test('Back returns to the link that was followed, in the language chosen since', async ({ page, site }) => {
  await page.goto(`${site}?lang=en`);
  const link = page.locator('a[href="?exercise=type7"]');
  await link.scrollIntoViewIfNeeded();
  const before = await scrollOf(page);
  expect(before).toBeGreaterThan(0);

  await link.click();
  await idle(page);
  expect(await scrollOf(page)).toBe(0);
  await page.locator('[name="language"]').selectOption('fr');
  await expect(button(page, 'Vérifier')).toBeVisible();

  await page.goBack();
  await expect(link).toBeFocused();
  await expect(page.locator('html')).toHaveAttribute('lang', 'fr');
  expect(await scrollOf(page)).toBe(before);
});

test("WordPress's resizing goes on after a change of dialect", async ({ page, site, host }) => {
  const wordPress = `<script>addEventListener('message', ({ data }) => {
    if (data.message === 'height' && data.secret === 'abc123') document.querySelector('iframe').height = data.value })</script>`;
  const address = `${site}?exercise=marc-type1&embed=1#?secret=abc123`;
  await host(`${wordPress}<iframe sandbox="allow-scripts" width="700" src="${address}"></iframe>${FILLER}`);

  const frame = page.frameLocator('iframe');
  await idle(frame);
  await frame.getByLabel('Dialect').selectOption('duckdb');
  await expect(frame.locator('th[data-type="INT"]').first()).toBeVisible();
  await check(frame, 'SELECT 1', 'fail');
  await expect.poll(() => overflowOf(frame)).toBe(0);
});

test('a host with no CORS header is named as the cause, and so is a policy', async ({ page, site, host }) => {
  const bare = await listen(sirv('dist', { dev: true }));
  const outside = `<scd-exercise src="${bare.origin}/lessons/marc-type1.json"></scd-exercise>`;
  const sandboxed = `<iframe sandbox="allow-scripts" src="${bare.origin}/?exercise=marc-type1&embed=1"></iframe>`;

  for (const body of [`${script(`${bare.origin}/`)}${element()}`, `${script(site)}${outside}`]) {
    await host(body);
    await expect(page.getByRole('alert')).toContainText('Access-Control-Allow-Origin');
  }
  await host(sandboxed);
  await expect(page.frameLocator('iframe').getByRole('alert')).toContainText('Access-Control-Allow-Origin');

  const origin = new URL(site).origin;
  const policies = [
    [element(), `script-src ${origin}`],
    [element(), `connect-src 'none'`],
    [outside, `connect-src ${origin}`],
  ];
  for (const [body, policy] of policies) {
    await host(`${script(site)}${body}`, { 'Content-Security-Policy': policy });
    await expect(page.getByRole('alert')).toContainText('Content-Security-Policy');
  }

  bare.close();
  await host(`${script(site)}${outside}`);
  await expect(page.getByRole('alert')).toContainText('Is the connection down?');
});
