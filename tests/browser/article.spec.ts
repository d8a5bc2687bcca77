/** `data-blocks`, which makes a page's own code blocks runnable, and the text of `<scd-sql>`. */

import type { Locator, Page } from '@playwright/test';
import { shortHash } from '../../www/hash';
import { button, editor, expect, fencedBlocks, idle, press, rows, script, table, test } from './helpers';

const TABLE = 'CREATE TABLE t (a INT);\nINSERT INTO t VALUES (1);';
const COUNT = 'SELECT COUNT(*) FROM t';

const tag = (site: string, attributes = '', selector = 'code.language-sql') =>
  `<script src="${site}embed.js" data-blocks="${selector}" ${attributes} defer></script>`;
const code = (...texts: string[]) =>
  texts.map((text) => `<pre><code class="language-sql">${text}</code></pre>`).join('');
const block = (page: Page, number: number) => page.locator('scd-block').nth(number - 1);
const lines = (scope: Locator) => scope.locator('.cm-line');
const topsOf = (page: Page) =>
  page.locator('h2, p, pre').evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));

async function result(frame: Locator): Promise<string[]> {
  await press(frame, 'Run');
  return rows(frame, 'result');
}

async function edit(frame: Locator, text: string): Promise<void> {
  await button(frame, 'Edit').click();
  await editor(frame).fill(text);
}

test('the example article looks as it does with no script, and fetches nothing more', async ({ page, site }) => {
  await page.route('**/embed.js', (route) => route.abort(), { times: 1 });
  await page.goto(`${site}example/article.html`);
  const withoutScript = await topsOf(page);

  const fetched: string[] = [];
  page.on('request', (request) => fetched.push(request.url().slice(site.length).replace(/\?.*/, '')));
  await page.reload();
  await expect(button(page, 'Run')).toHaveCount(11);
  expect(await topsOf(page)).toEqual(withoutScript);
  await block(page, 11).scrollIntoViewIfNeeded();
  expect(fetched.filter((path) => path !== 'icon.svg')).toEqual(['example/article.html', 'embed.js', 'article.js']);

  await page.emulateMedia({ media: 'print' });
  await expect(button(page, 'Run')).toHaveCount(0);
  await expect(page.locator('pre:visible')).toHaveCount(13);
});

test('a block of the example article runs after those above, and shows what it changed', async ({ page, site }) => {
  await page.clock.setFixedTime('2027-05-01T12:00:00');
  await page.goto(`${site}example/article.html`);

  const load = block(page, 6);
  for (let click = 0; click < 2; click++) {
    await press(load, 'Run');
    await expect(load.locator('[data-table]')).toHaveCount(2);
    expect((await rows(load, 'customers_scd2')).filter((row) => row.includes('Marc,'))).toEqual([
      '1,Marc,Paris,2024-01-01,2026-03-15,false',
      '1,Marc,Lyon,2026-03-15,2027-05-01,false',
      '1,Marc,Nantes,2027-05-01,NULL,true',
    ]);
  }
  await expect(table(load, 'customers_scd2')).toContainText('inserted: 1');
  await expect(load.getByRole('slider')).toBeVisible();

  await press(block(page, 11), 'Run');
  expect(await rows(block(page, 11), 'customers_scd2')).toContain('2,Sophie,Toulouse,2027-05-01,NULL,true');
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(page.workers()).toHaveLength(1);
});

test('an edit makes results below stale, outlasts a reload, and can be reset', async ({ page, site, host }) => {
  const policy = fencedBlocks('docs/embedding.md', 'text')[0]
    .replace('Content-Security-Policy:', '')
    .replaceAll('https://example.com', new URL(site).origin)
    .replace(/\s+/g, ' ');
  await host(tag(site) + code(TABLE, COUNT), { 'Content-Security-Policy': policy });
  const [first, second] = [block(page, 1), block(page, 2)];
  expect(await result(second)).toEqual(['1']);

  // A click past the end of the second line puts the cursor there.
  await page
    .locator('code')
    .first()
    .click({ position: { x: 192, y: 22 } });
  await expect(editor(first)).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type(' DELETE FROM t;');
  await expect(lines(first).last()).toHaveText('INSERT INTO t VALUES (1); DELETE FROM t;');
  await expect(second).toContainText('has changed since this result');
  expect(await result(second)).toEqual(['0']);
  await expect(second).not.toContainText('has changed since');

  await page.reload();
  await expect(editor(first)).toContainText('DELETE');
  await expect(page.locator('pre').first()).toBeHidden();
  await button(first, 'Reset').click();
  expect(await result(second)).toEqual(['1']);
  await button(first, 'Bring it back').click();
  await expect(editor(first)).toContainText('DELETE');

  await button(first, 'Reset').click();
  await page.reload();
  expect(await result(second)).toEqual(['1']);
  await expect(editor(first)).toHaveCount(0);
});

test('a second tab shows an edit, and runs it', async ({ page, site, host, context }) => {
  const origin = await host(tag(site) + code(TABLE, COUNT));
  const other = await context.newPage();
  await other.goto(origin);

  await edit(block(page, 1), 'CREATE TABLE t (a INT)');
  await expect(editor(block(other, 1))).toHaveText('CREATE TABLE t (a INT)');
  expect(await result(block(other, 2))).toEqual(['0']);
});

test('an error above is blamed on its block, and leaves the rest alive', async ({ page, site, host }) => {
  const gap = '<div style="height:2000px"></div>';
  const broken = 'SELECT 1;\nCREATE TABEL u (a INT);';
  await host(tag(site) + code(TABLE, broken, "SELECT * FROM {{ ref('t') }}") + gap + code(COUNT, 'SELECT * FROM u'));

  expect(await result(block(page, 4))).toEqual(['1']);
  await expect(block(page, 4).getByRole('alert')).toContainText(/Block 2 failed at line 2.*Block 3 was skipped.*Jinja/);
  await press(block(page, 5), 'Run');
  await expect(block(page, 5).getByRole('alert').first()).toContainText('may be the cause');

  await button(block(page, 5), 'Go to block 2').click();
  await expect(editor(block(page, 2))).toBeFocused();
  await expect(editor(block(page, 2))).toBeInViewport();
  await expect(lines(block(page, 2)).last().locator('.mark-error').first()).toBeVisible();
});

test("an author's marks skip a block, hide one, and choose its warehouse", async ({ page, site, host }) => {
  const body = [
    `<pre hidden data-scd="setup">${TABLE}</pre>`,
    code('-- scd: setup\nINSERT INTO t VALUES (2)', '-- scd: skip\nDROP TABLE t', `-- SCD: Type 2\n${COUNT}`),
    `<section data-scd="tsql new">${code('CREATE TABLE t (a INT)', 'SELECT TOP 1 COUNT(*) FROM t')}</section>`,
    code('-- scd: next-day\nSELECT CURRENT_DATE', '-- scd: oracle\nSELECT 1'),
  ];
  await host(tag(site, 'data-dialect="postgres" data-clock="2030-01-01 10:00:00"') + body.join(''));

  await expect(button(page, 'Run')).toHaveCount(5);
  await expect(page.locator('pre:visible')).toHaveCount(6);
  expect(await result(block(page, 1))).toEqual(['2']);
  expect(await result(block(page, 3))).toEqual(['0']);
  expect(await result(block(page, 4))).toEqual(['2030-01-02']);
  await press(block(page, 5), 'Run');
  await expect(block(page, 5).getByRole('alert')).toContainText(/oracle.*skip, setup.*postgres/);
});

/** Each is `SELECT 1`, an empty line, and `  + 2`. */
const HIGHLIGHTED = {
  prism: `<div class="code-toolbar"><pre class="sql"><code class="sql"><span class="token">SELECT</span> 1\n\n  + 2<span class="line-numbers-rows"><span></span></span></code></pre><div class="toolbar"><button>Copy</button></div></div>`,
  highlightJs: `<pre><code class="sql"><table>${['SELECT 1', '', '  + 2'].map((line, index) => `<tr><td class="hljs-ln-numbers">${index}</td><td class="hljs-ln-code">${line}</td></tr>`).join('')}</table></code></pre>`,
  pygmentsTable: `<div class="sql highlight"><table class="highlighttable"><tr><td class="linenos"><div><pre>1\n2\n3</pre></div></td><td class="code"><div><pre><span></span><button>Copy</button><code>SELECT 1\n\n  + 2\n</code></pre></div></td></tr></table></div>`,
  pygmentsSpans: `<div class="sql"><pre><span class="linenos">1</span>SELECT 1\n<span class="linenos">2</span>\n<span class="linenos">3</span>  + 2\n</pre></div>`,
  chroma: `<pre class="sql"><code>${['SELECT 1', '', '  + 2'].map((line, index) => `<span style="display:flex"><span style="user-select:none">${index}</span><span>${line}\n</span></span>`).join('')}</code></pre>`,
  rouge: `<div class="sql"><pre><code><table><tr><td class="rouge-gutter"><pre>1\n2\n3</pre></td><td><pre>SELECT 1\n\n  + 2\n</pre></td></tr></table></code></pre></div>`,
  shiki: `<pre class="sql"><code><span class="line">SELECT 1</span>\n<span class="line"></span>\n<span class="line">  + 2</span></code></pre>`,
  linesWithNoBreaks: `<pre class="sql"><code><span class="line">SELECT 1</span><span class="line"></span><span class="line">  + 2</span></code></pre>`,
  docusaurus: `<div class="sql codeBlock"><pre class="sql"><code><span class="token-line">SELECT 1<br></span><span class="token-line"><span>\n</span><br></span><span class="token-line">  + 2<br></span></code></pre></div>`,
  byHand: `<div class="sql">&nbsp;&nbsp;SELECT&nbsp;1<br><br>&nbsp;&nbsp;&nbsp;&nbsp;+ 2</div>`,
};

test("the text is taken from any highlighter's markup", async ({ page, site, host }) => {
  await host(
    `${tag(site, '', '.sql')}<p>In <code class="sql">a sentence</code></p>${Object.values(HIGHLIGHTED).join('')}`,
  );
  await expect(button(page, 'Run')).toHaveCount(Object.keys(HIGHLIGHTED).length);

  for (const [index, name] of Object.keys(HIGHLIGHTED).entries()) {
    await button(block(page, index + 1), 'Edit').click();
    await expect(editor(block(page, index + 1))).toBeVisible();
    expect(await lines(block(page, index + 1)).allTextContents(), name).toEqual(['SELECT 1', '', '  + 2']);
  }
  await expect(page.locator('pre:visible, td:visible')).toHaveCount(0);
});

test('blocks may arrive later, and the page may change with no reload', async ({ page, site, host }) => {
  const byQuery = `<script src="${site}embed.js?blocks=code.language-sql" defer></script>`;
  await host(`${script(site)}${byQuery}${tag(site)}<main>${code(TABLE, COUNT)}</main>`);
  const main = page.locator('main');
  await expect(button(page, 'Run')).toHaveCount(2);
  expect(await result(block(page, 2))).toEqual(['1']);

  await page
    .locator('pre')
    .first()
    .evaluate((one, html) => one.insertAdjacentHTML('afterend', html), code('DELETE FROM t'));
  await expect(block(page, 3)).toContainText('has changed since this result');
  expect(await result(block(page, 3))).toEqual(['0']);

  await main.evaluate((element, html) => {
    history.pushState(null, '', '/next');
    element.innerHTML = html;
  }, code(COUNT));
  await press(block(page, 1), 'Run');
  await expect(page.getByRole('alert')).toContainText('no table or view named T');
});

test('a bad selector or dialect is reported', async ({ page, site, host }) => {
  await host(tag(site, '', 'code[class=sql') + code('SELECT 1'));
  await expect(page.getByRole('alert')).toContainText('not a CSS selector');

  const warning = page.waitForEvent('console', (message) => message.type() === 'warning');
  await host(tag(site, '', 'code.sql') + code('SELECT 1'));
  expect((await warning).text()).toContain('matches none');

  await host(tag(site, 'data-dialect="oracle"') + code('SELECT 1', 'SELECT 2'));
  for (const number of [1, 2]) {
    await button(block(page, number), 'Run').click();
    await expect(block(page, number).getByRole('alert')).toContainText(/oracle.*snowflake, tsql/);
  }
});

test('where the interface or the engine does not load, the code stays, and Run tries again', async ({
  page,
  site,
  host,
}) => {
  await host(tag(site) + code('SELECT 7'));
  for (const file of [/tools_bg\.wasm/, /core_bg\.wasm/]) await page.route(file, (route) => route.abort());

  await button(page, 'Run').click();
  await expect(page.getByRole('alert')).toContainText('could not be loaded');
  await page.unroute(/tools_bg\.wasm/);
  await press(page, 'Run');
  await expect(page.getByRole('alert')).toContainText('engine could not be loaded');
  await expect(page.locator('pre')).toBeVisible();

  await page.unroute(/core_bg\.wasm/);
  expect(await result(block(page, 1))).toEqual(['7']);
});

test("the blocks take the language that is asked for, and follow the page's colours", async ({ page, site, host }) => {
  await host(tag(site, 'data-lang="fr"') + code('SELECT 1'));
  await press(page, 'Exécuter');
  await expect(table(page, 'result')).toContainText('Résultat');
  await expect(table(page, 'result')).toHaveCSS('color-scheme', 'light');
  await page.evaluate(() => (document.body.style.color = 'oklch(0.9 0 0)'));
  await expect(table(page, 'result')).toHaveCSS('color-scheme', 'dark');

  await host(tag(site, 'data-theme="dark"') + code('SELECT 1'));
  await expect(button(page, 'Run')).toHaveAccessibleName('Run');
  await expect(page.getByRole('group', { name: 'Block 1' })).toHaveCSS('color-scheme', 'dark');
});

test('the last of sixty blocks runs, and the others stay as they were', async ({ page, site, host }) => {
  await host(tag(site) + code(TABLE, ...Array<string>(58).fill('INSERT INTO t VALUES (2)'), COUNT));
  expect(await result(block(page, 60))).toEqual(['59']);
  await expect(page.locator('.workbench')).toHaveCount(1);
});

test('the buttons never cover the code', async ({ page, site, host }) => {
  await page.setViewportSize({ width: 360, height: 600 });
  await host(tag(site) + code(`SELECT ${'1 + '.repeat(20)}1`, 'SELECT 2'));
  const topOf = async (one: Locator) => (await one.boundingBox())?.y ?? NaN;

  const buttons = await topOf(button(block(page, 1), 'Run'));
  const { y = NaN, height = NaN } = (await page.locator('pre').first().boundingBox()) ?? {};
  expect(buttons).toBeGreaterThanOrEqual(y + height);
  expect(await topOf(page.locator('pre').last())).toBeGreaterThanOrEqual(buttons + 24);
});

test('<scd-sql> takes a fenced block, and shows the clock only once it is read', async ({ page, site, host }) => {
  // As MkDocs writes it, which a browser reads as an empty element with the block after it.
  const fenced = `<p><scd-sql></p>\n<div class="highlight">${code('SELECT 2*3*4')}</div>\n<p></scd-sql></p>`;
  await host(tag(site) + fenced);
  const element = page.locator('scd-sql');
  await expect(editor(element)).toHaveText('SELECT 2*3*4');
  expect(await result(element)).toEqual(['24']);
  await expect(button(page, 'Run')).toHaveCount(1);
  await expect(element).not.toContainText(/Clock|no tables/);

  await editor(element).fill('SELECT CURRENT_DATE');
  await press(element, 'Run');
  await expect(element.getByLabel('Clock')).toBeVisible();

  // As CommonMark leaves it, with no blank lines around the fence.
  await host(`${script(site)}<scd-sql>\n~~~sql\nSELECT 5*6\n~~~\n</scd-sql>`);
  await expect(editor(element)).toHaveText('SELECT 5*6');
  await host(`${script(site)}<scd-sql>SELECT 1 AS <code>a</code></scd-sql>`);
  await expect(editor(element)).toHaveText('SELECT 1 AS a');
});

test('<scd-sql> drops its indentation, and finds the drafts that the first release kept', async ({
  page,
  site,
  host,
}) => {
  const indented = '\n    SELECT 1\n      + 2\n  ';
  await host(
    `${script(site)}<scd-sql>${indented}</scd-sql><scd-sql><pre>${indented}<button>Copy</button></pre></scd-sql>`,
  );
  const elements = await page.locator('scd-sql').all();
  for (const element of elements) {
    await idle(element);
    await expect(editor(element)).toBeVisible();
    expect(await lines(element).allTextContents()).toEqual(['SELECT 1', '  + 2']);
  }

  for (const text of [indented, `${indented}Copy`]) {
    const key = `scd:draft/:block@/#${shortHash(text.trim())}-0/snowflake`;
    await page.evaluate((name) => localStorage.setItem(name, '{"format":1,"value":"SELECT 42"}'), key);
  }
  await page.reload();
  for (const element of elements) await expect(editor(element)).toHaveText('SELECT 42');
});
