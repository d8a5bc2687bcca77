/** The elements and the frame in someone else's page, and a teacher's own course. */

import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  SCD,
  button,
  check,
  editor,
  expect,
  fencedBlocks,
  files,
  idle,
  lessonFile,
  listen,
  open,
  press,
  rows,
  script,
  test,
  verdict,
} from './helpers';

const SOLUTION = lessonFile('marc-type1/solution.sql');
const HEAR =
  "window.heard = []; addEventListener('scd-result', (event) => heard.push(event.detail)); addEventListener('message', (event) => heard.push(event.data))";

test('the snippets of docs/embedding.md work from another origin, under its CSP', async ({ page, site, host }) => {
  const ours = (text: string) =>
    text.replaceAll('https://example.com/scd/', site).replaceAll('https://example.com', new URL(site).origin);
  const policy = ours(fencedBlocks('docs/embedding.md', 'text')[0])
    .replace('Content-Security-Policy: ', '')
    .replace(/\s+/g, ' ');
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  // When text is typed over a selection, Chromium itself tries to keep the old text's style.
  await page.addInitScript(
    `${HEAR}; addEventListener('securitypolicyviolation', (event) => {
      if (event.violatedDirective !== 'style-src-attr' || event.sourceFile) throw new Error(event.violatedDirective) })`,
  );
  const origin = await host(ours(fencedBlocks('docs/embedding.md', 'html').slice(0, 3).join('')), {
    'Content-Security-Policy': policy,
  });
  const [element, frame, block] = [page.locator('scd-exercise'), page.frameLocator('iframe'), page.locator('scd-sql')];
  for (const scope of [element, frame]) await check(scope, lessonFile('type2-load/solution.sql'), 'pass');
  await block.scrollIntoViewIfNeeded();
  await press(block, 'Run');
  expect(await rows(block, 'result')).toEqual(['NULL']);
  const heard = await page.evaluate<Record<string, unknown>[]>('heard');
  expect(heard.filter((one) => one.verdict)).toMatchObject([
    { exercise: 'type2-load', verdict: 'pass' },
    { type: 'scd-result', exercise: 'type2-load', verdict: 'pass' },
  ]);
  expect(heard.some((one) => one.subject === 'lti.frameResize')).toBe(true);
  await expect
    .poll(() => frame.locator('html').evaluate((root) => root.scrollHeight - window.innerHeight))
    .toBeLessThan(2);
  expect(requests.filter((url) => ![site, origin, 'blob:', 'data:'].some((start) => url.startsWith(start)))).toEqual(
    [],
  );
});

test('elements load late, share one engine, keep apart, and never take the focus', async ({ page, site, host }) => {
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  const two = ['a', 'b'].map((id) => `<scd-exercise id="${id}" exercise="marc-type1"></scd-exercise>`).join('');
  await host(
    `${script(site)}<input autofocus><div style="height: 4000px"></div>${two}<div style="height: 4000px"></div>`,
  );
  await page.waitForLoadState('networkidle');
  expect(requests.filter((url) => url.startsWith(site))).toEqual([`${site}embed.js`]);
  await page.evaluate(() => window.scrollTo(0, 3700));
  const [a, b] = [page.locator('#a'), page.locator('#b')];
  for (const element of [a, b]) await idle(element);
  await expect(page.locator('body > input')).toBeFocused();
  expect(await page.evaluate(() => window.scrollY)).toBe(3700);
  await check(a, SOLUTION, 'pass');
  await expect(verdict(b)).not.toHaveAttribute('data-verdict');
  await expect(editor(b)).not.toContainText('UPDATE');
  expect(requests.filter((url) => url.includes('core_bg.wasm'))).toHaveLength(1);
});

test("a host's styles and shortcuts stay out, and its theme comes in", async ({ page, site, host }) => {
  const styles =
    '<style>html { font-size: 40px } * { color: red; letter-spacing: 9px; text-transform: uppercase } button { display: none } scd-exercise { --scd-accent: rgb(1, 2, 3) }</style>';
  await host(
    `${script(site)}${styles}<script>keys = 0; onkeydown = () => keys++</script><scd-exercise exercise="marc-type1" lang="fr" hide-solution></scd-exercise>`,
  );
  await editor(page).pressSequentially('s/f');
  expect(await page.evaluate('keys')).toBe(0);
  await expect(page.locator('.prose').first()).toHaveCSS('letter-spacing', 'normal');
  await expect(page.locator('.prose').first()).toHaveCSS('font-size', '15px');
  await expect(button(page, 'Vérifier')).toHaveCSS('background-color', 'rgb(1, 2, 3)');
  await expect(page.locator('.reveal')).toHaveCount(0);
});

test('an element survives being removed and added, also in the middle of a check', async ({ page, site, host }) => {
  await host(`${script(site)}<scd-exercise exercise="marc-type1"></scd-exercise>`);
  await editor(page).fill(SOLUTION);
  await button(page, 'Check').click();
  await page.evaluate("element = document.querySelector('scd-exercise'); element.remove()");
  await expect.poll(() => page.workers().length).toBe(0);
  await page.evaluate('document.body.append(element)');
  await press(page, 'Check');
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');
  await page.evaluate("element.setAttribute('exercise', 'marc-type2')");
  await expect(page.getByRole('heading').first()).toContainText('Type 2');
});

for (const file of ['shell.js', 'app_bg.wasm', 'marc-type1.json', 'core_bg.wasm']) {
  test(`a failed load of ${file} is said, and can be tried again`, async ({ page, site, host }) => {
    await page.route(`**/${file}*`, (route) => route.abort());
    await host(`${script(site)}<scd-exercise exercise="marc-type1"></scd-exercise>`);
    await expect(page.getByRole('alert')).toContainText('could not be loaded');
    await page.unrouteAll();
    await button(page, file === 'core_bg.wasm' ? 'Run' : 'Try again').click();
    await check(page, SOLUTION, 'pass');
  });
}

test('a failed load of a language is said in it, and loses no draft', async ({ page, site }) => {
  await page.goto(`${site}?exercise=marc-type1`);
  await check(page, SOLUTION, 'pass');

  await page.route('**/fr.txt*', (route) => route.abort());
  await page.locator('[name="language"]').selectOption('fr');
  await expect(page.getByRole('alert')).toContainText('Impossible de charger');

  await page.unrouteAll();
  await button(page, 'Réessayer').click();
  await expect(button(page, 'Vérifier')).toBeVisible();
  await expect(page.getByRole('textbox').first()).toContainText('UPDATE');
});

test('a sandboxed iframe works, and says that drafts are not saved', async ({ page, site, host }) => {
  await page.addInitScript(HEAR);
  await host(
    `<iframe sandbox="allow-scripts" width="900" height="1500" src="${site}?exercise=marc-type1&embed=1"></iframe>`,
  );
  const frame = page.frameLocator('iframe');
  await expect(frame.getByRole('note')).toContainText('not saved here');
  await frame.getByLabel('Dialect').selectOption('duckdb');
  await expect(frame.locator('th[data-type="INT"]').first()).toBeVisible();
  await check(frame, SOLUTION, 'pass');
  await expect.poll(() => page.evaluate('heard.filter((one) => one.verdict)')).toMatchObject([{ verdict: 'pass' }]);
});

test('only our own frame can ask to be resized', async ({ page, site, host }) => {
  const asks = "<script>setInterval(() => parent.postMessage({ type: 'scd-resize', height: 777 }, '*'), 20)</script>";
  await host(
    `${script(site)}<iframe id="other" sandbox="allow-scripts" srcdoc="${asks}"></iframe><iframe id="ours" src="${site}?exercise=marc-type1&embed=1"></iframe>`,
  );
  await expect(page.locator('#ours')).toHaveAttribute('style', /height/);
  await expect(page.locator('#other')).not.toHaveAttribute('style');
});

test('the Embed button gives snippets that work, and so does the example page', async ({ page, site, host }) => {
  await open(page, `${site}?exercise=marc-type1&dialect=duckdb`);
  await button(page, 'Embed').click();
  await host((await page.locator('.share code').allInnerTexts()).join(''));
  for (const scope of [page.locator('scd-exercise'), page.frameLocator('iframe')])
    await expect(scope.getByLabel('Dialect')).toHaveValue('duckdb');
  await page.goto(`${site}example/`);
  await press(page.locator('scd-sql'), 'Run');
  expect(await rows(page, 'result')).toEqual(['Paris']);
});

test("a teacher's course, made as docs/authoring.md says, works as a site and by src, and cannot inject markup", async ({
  page,
  site,
  host,
}, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const env = { PATH: `${resolve(SCD, '..')}:${process.env.PATH}`, SCD_SITE: resolve('dist') };
  const sh = (commands: string) => execFileSync('sh', ['-ec', commands], { cwd: outputDir, env });
  const commands = fencedBlocks('docs/authoring.md', 'sh')[1];
  sh(commands);
  const attack =
    '<img src=x onerror="window.hit = 1"><script>window.hit = 1</script> [go](javascript:window.hit=1) ![i](http://127.0.0.1:9/i.png)';
  const text = `${outputDir}/my-course/prices/en.md`;
  writeFileSync(text, readFileSync(text, 'utf8').replace(/^# .*/, `# Mine ${attack}\n\n${attack}`));
  appendFileSync(`${outputDir}/my-course/course.toml`, fencedBlocks('docs/authoring.md', 'toml')[0]);
  // An image from another site is an error to `scd verify`.
  sh(commands.replace(/scd (new|verify).*/g, ''));
  const teacher = await listen(files(`${outputDir}/site`));
  await page.goto(`${teacher.origin}/some/path/`);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Warehousing 101');
  await page.getByRole('link', { name: 'Start the course' }).click();
  await check(page, lessonFile('product-prices/solution.sql'), 'pass');
  await host(`${script(site)}<scd-exercise src="${teacher.origin}/some/path/lessons/prices.json"></scd-exercise>`);
  await check(page, lessonFile('product-prices/wrong/end-date-convention.sql'), 'fail');
  await expect(page.locator('.prose').first()).toContainText('<img src=x');
  await expect(page.locator('scd-exercise').locator('img, script, [href^="javascript"]')).toHaveCount(0);
  expect(await page.evaluate('window.hit')).toBeUndefined();
  teacher.close();
});
