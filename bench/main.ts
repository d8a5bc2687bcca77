/** Runs the work on each engine in turn, round after round, in one Chromium, and prints medians and ratios. */

import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { cpus } from 'node:os';
import { type Locator, type Page, chromium } from '@playwright/test';
import { build } from 'esbuild';
import sirv from 'sirv';
import { auditInput } from './audit-input';
import { ROUNDS, SCD, command, interleaved, shown } from './measure';
import { reviewInput } from './review-input';
import { timeTeaching } from './teaching';
import type { Cost, Name } from './work';

const AUDITED_ROWS = 100_000;
const NAMES: Name[] = ['ours', 'sql.js', 'PGlite', 'DuckDB-Wasm'];
const wanted = (part: string): boolean => process.argv.length <= 2 || process.argv.includes(part);

const entryPoints = {
  work: 'bench/work.ts',
  duckdb: 'bench/node_modules/@duckdb/duckdb-wasm/dist/duckdb-browser-blocking.mjs',
};
await build({ entryPoints, outdir: 'build/bench', bundle: true, format: 'esm', logLevel: 'error' });
writeFileSync(
  'build/bench/index.html',
  '<!doctype html><title>bench</title><script type="module" src="work.js"></script>',
);
const server = createServer(sirv('.', { dev: true })).listen(0, '127.0.0.1');
await once(server, 'listening');
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ['--disable-background-networking', '--disable-component-update'],
});

/** In a page of its own, with nothing cached. */
async function fresh<T = Cost>(task: string, ...given: unknown[]): Promise<T> {
  const page = await browser.newPage();
  await page.goto(`${origin}/build/bench/index.html`);
  const result = await page.evaluate<T>(`work.${task}(...${JSON.stringify(given)})`);
  await page.close();
  return result;
}

async function compareWithPeers(title: string, task: string, ...given: unknown[]): Promise<void> {
  const [own, ...peers] = await interleaved(NAMES.map((name) => () => fresh(task, name, ...given)));
  if (!own) return;

  const memory = own.memory > 0 ? `, ${(own.memory / 1e6).toFixed(0)} MB` : '';
  const figures = [`ours ${own.time.toFixed(0)} ms${memory}`];
  for (const [index, { time }] of peers.entries()) {
    figures.push(`${NAMES[index + 1]} ${time.toFixed(0)} ms (${(time / own.time).toFixed(2)}× ours)`);
  }
  console.log(`${title}: ${figures.join('; ')}`);
}

async function compareSizes(title: string, run: (rows: number) => Promise<Cost>): Promise<void> {
  const [small, large] = await interleaved([() => run(10_000), () => run(100_000)]);
  if (!small || !large) return;

  const time = `time ${(large.time / small.time).toFixed(1)}× (${large.time.toFixed(0)} ms)`;
  const memory = small.memory > 0 ? `, memory ${(large.memory / small.memory).toFixed(1)}×` : '';
  console.log(`From 10,000 to 100,000 rows, ${title}: ${time}${memory}`);
}

/** A fresh page of the site in PostgreSQL, once its workbench is ready. */
async function openWorkbench(
  query: string,
): Promise<{ page: Page; editor: Locator; press(name: string): Promise<void> }> {
  const page = await browser.newPage({ locale: 'en', serviceWorkers: 'block' });
  const idle = (): Promise<void> => page.locator('[data-busy="false"] .tables > :not(.waiting)').first().waitFor();
  const press = async (name: string): Promise<void> => {
    await page.getByRole('button', { name, exact: true }).click();
    await idle();
  };
  await page.goto(`${origin}/dist/?${query}&dialect=postgres`);
  await idle();
  return { page, editor: page.getByRole('textbox', { name: 'SQL editor' }), press };
}

/** From the click until an UPDATE of a tenth of the rows has been run, stored and shown. */
async function sandboxRun(rows: number): Promise<Cost> {
  const { page, editor, press } = await openWorkbench('view=sandbox');
  await editor.fill(`CREATE TABLE big AS SELECT n, md5(n::text) AS hash FROM generate_series(1, ${rows}) AS n`);
  await press('Run');
  await editor.fill("UPDATE big SET hash = 'changed' WHERE n % 10 = 0");
  const start = performance.now();
  await press('Run');
  const time = performance.now() - start;
  await page.close();
  return { time };
}

/** The longest task on the main thread while a learner runs, types and checks, with 100,000 rows on screen. */
async function longestTask(): Promise<Cost> {
  const { page, editor, press } = await openWorkbench('exercise=type2-load');
  await page.evaluate(
    "longest = 0; new PerformanceObserver((list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration)))).observe({ type: 'longtask' })",
  );
  await editor.fill(
    "CREATE TABLE big AS SELECT n, 'Customer ' || n AS name, md5(n::text) AS hash FROM generate_series(1, 100000) AS n; SELECT * FROM big",
  );
  await press('Run');
  await editor.fill('');
  await editor.pressSequentially('UPDATE dim_customers SET valid_to = CURRENT_DATE WHERE is_current;');
  await press('Check');
  const time = await page.evaluate<number>('longest');
  await page.close();
  return { time };
}

/** From the click until the verdict is shown. It is the page's first, so that includes starting the engine. */
async function reviewInPage(): Promise<Cost> {
  const { tables, load } = reviewInput();
  const page = await browser.newPage({ locale: 'en', serviceWorkers: 'block' });
  await page.goto(`${origin}/dist/?view=review&dialect=postgres`);
  await page.locator('[data-script="tables"] .cm-content').fill(tables);
  await page.locator('[data-script="load"] .cm-content').fill(load);

  const start = performance.now();
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await shown(page, '[data-verdict="pass"]');
  const time = performance.now() - start;
  await page.close();
  return { time };
}

/** From choosing the file until the faulty keys are drawn, with the engine's start too. */
async function auditInPage(file: string): Promise<Cost> {
  const page = await browser.newPage({ locale: 'en', serviceWorkers: 'block' });
  await page.goto(`${origin}/dist/?view=audit`);
  const input = page.getByLabel('Choose a CSV file');
  await input.waitFor({ state: 'attached' });

  const start = performance.now();
  await input.setInputFiles(file);
  await shown(page, '.audit .timeline');
  const time = performance.now() - start;
  await page.close();
  return { time };
}

async function compareWaysIn(title: string, limit: number, ways: Record<string, () => Promise<Cost>>): Promise<void> {
  const costs = await interleaved(Object.values(ways));
  const figures = Object.keys(ways).map((way, index) => `${way} ${costs[index]?.time.toFixed(0)} ms`);
  const isOver = costs.some(({ time }) => time > limit);
  console.log(`${title}: ${figures.join('; ')} (${isOver ? 'OVER' : 'within'} ${limit} ms)`);
}

console.log(`Medians of ${ROUNDS}, Chromium ${browser.version()}, ${cpus().length} × ${cpus()[0]?.model}`);

if (wanted('start')) await compareWithPeers('Start to first result', 'start');

if (wanted('check')) {
  const histories: unknown = JSON.parse(readFileSync('build/histories.json', 'utf8'));
  await compareWithPeers('A full check of type2-load, the first', 'check', histories, 1);
  await compareWithPeers('A full check of type2-load, the second', 'check', histories, 2);
}

if (wanted('load')) await compareWithPeers('A Type 2 load of 100,000 customers', 'load', 100_000);

if (wanted('scale')) {
  for (const shape of await fresh<string[]>('shapes')) await compareSizes(shape, (rows) => fresh('scale', shape, rows));
}

if (wanted('page')) {
  const [longest] = await interleaved([longestTask]);
  console.log(`Longest main-thread task (0 means under 50 ms): ${longest?.time} ms`);
  await compareSizes('a stored run in the sandbox', sandboxRun);
}

if (wanted('review')) {
  const [load, tables] = ['build/bench/load.sql', 'build/bench/tables.sql'];
  writeFileSync(load, reviewInput().load);
  writeFileSync(tables, reviewInput().tables);
  await compareWaysIn('A review of a 20-column dimension', 2000, {
    page: reviewInPage,
    package: () => fresh('review'),
    command: () => command(SCD, [0], 'review', load, '--tables', tables, '--dialect', 'postgres'),
  });
}

if (wanted('audit')) {
  const file = 'build/bench/dimension.csv';
  writeFileSync(file, auditInput(AUDITED_ROWS));
  await compareWaysIn('An audit of 100,000 rows', 3000, {
    page: () => auditInPage(file),
    package: () => fresh('audit', AUDITED_ROWS),
    command: () => command(SCD, [1], 'audit', file),
  });
}

if (wanted('teach')) await timeTeaching(browser, `${origin}/dist/`);

await browser.close();
server.close();
