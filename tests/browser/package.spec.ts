/** The packages, used from outside the checkout. */

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { SCD, expect, fencedBlocks, files, listen, test } from './helpers';

let folder: string;
test.beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'scd-package-'))));
test.afterEach(() => rmSync(folder, { recursive: true }));

const outside = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });

const NPM_SCD = resolve('build/package/command/scd.js');

function install(...options: string[]) {
  const tarball = outside('npm', 'pack', '--silent', resolve('build/package')).trim();
  outside('npm', 'install', '--offline', '--no-audit', ...options, `./${tarball}`);
}

function installLocally() {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  install();
}

test('the package reads text as editors save it, and each run is later than the one before', async () => {
  const engine = await (await import(pathToFileURL('build/package/index.js').href)).loadEngine();
  const warehouse = engine.open({ dialect: 'PostgreSQL' });
  const snapshot = `\ufeff{% snapshot s %}\r{{ config(strategy='check', check_cols='all', unique_key='id') }}\r
    -- the source\rselect * from public.t {% endsnapshot %}`;
  warehouse.run("\ufeff-- the source\rCREATE TABLE t AS SELECT 1 AS id, 'Paris' AS city");
  warehouse.dbt({ 'snapshots/s.sql': snapshot }, 'dbt snapshot');
  warehouse.run("UPDATE t SET city = 'Lyon'");
  warehouse.dbt({ 'snapshots/s.sql': snapshot }, 'dbt snapshot');

  const reopened = engine.open({ workspace: warehouse.save() });
  expect(reopened.run('SELECT city FROM dev.s ORDER BY dbt_valid_from')[0].rows).toEqual([['Paris'], ['Lyon']]);
  expect(() => engine.open({ dialect: 'oracle' })).toThrow('expected snowflake, tsql, postgres, duckdb or mysql');
});

test('the package audits a file, and a table of a warehouse', async () => {
  const engine = await (await import(pathToFileURL('build/package/index.js').href)).loadEngine();
  const csv = readFileSync('tests/data/audits/acct-inclusive.csv');
  expect(engine.audit(csv, { allow_gaps: true, key: undefined }).faults).toEqual([
    { key: ['700170'], kind: 'overlap', lines: [41, 43] },
  ]);
  expect(() => engine.audit('id,city\n1,Oslo')).toThrow('does not look like a dimension');

  const warehouse = engine.open({ dialect: 'postgres' });
  warehouse.run(`CREATE TABLE d (id INT, valid_from DATE, valid_to DATE);
    INSERT INTO d VALUES (1, '2025-02-01', '2025-01-01')`);
  const report = warehouse.audit('d');
  expect(report.faults).toEqual([{ key: ['1'], kind: 'backward', lines: [1] }]);
  expect(warehouse.run(report.sql.postgres)[0].rows).toEqual([['1', 'backward', '2025-02-01']]);
});

test('a dbt template queries the warehouse, with the variables of its command line', async () => {
  const engine = await (await import(pathToFileURL('build/package/index.js').href)).loadEngine();
  const warehouse = engine.open({ dialect: 'duckdb' });
  const model = `{% set found = run_query('select 40 + ' ~ var('more')) %}
    select {{ found[0][0] if execute else 0 }} as total`;
  warehouse.dbt({ 'models/m.sql': model }, "dbt run --vars '{more: 2}'");

  expect(warehouse.run('SELECT total::text FROM dev.m')[0].rows).toEqual([['42']]);
});

test('the package reviews a load, and takes its design back', async () => {
  const engine = await (await import(pathToFileURL('build/package/index.js').href)).loadEngine();
  const [tables, right, wrong] = ['tables', 'right', 'wrong'].map((name) =>
    readFileSync(`tests/data/loads/employee-merge-output/${name}.sql`, 'utf8'),
  );
  const passed = engine.review(right, tables, { dialect: 'sqlserver' });
  expect(passed).toMatchObject({ verdict: 'pass', design: { dimension: 'dimemployee', key: ['employeeno'] } });

  expect(engine.review(wrong, tables, { dialect: 'tsql', design: passed.designFile }).findings).toMatchObject([
    { diagnosis: 'missed-null-change', counterexample: { customers: 1, loads: 2 } },
  ]);
});

test('the npm tarball grades an answer in an empty Node project, and scd pack finds its site', () => {
  installLocally();
  for (const name of ['main.js', 'main.ts'])
    writeFileSync(join(folder, name), fencedBlocks('docs/package.md', 'js')[0]);
  expect(outside('node', 'main.js')).toBe('fail duplicate-row\n2\n');
  outside(
    resolve('node_modules/.bin/tsc'),
    'main.ts',
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
  );
  expect(outside(resolve(SCD), 'pack', '--only', 'marc-type1', '--out', 'course')).toContain('Packed 1');
});

test('npx scd makes an exercise, checks an answer to it and packs it', () => {
  test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
  installLocally();
  const scd = (words: string) => outside('npx', '--offline', 'scd', ...words.split(' '));

  scd('new course/mine');
  expect(scd('check mine course/mine/solution.sql --lessons course')).toContain('solution.sql: pass');
  scd('pack course --out site');
  expect(readdirSync(join(folder, 'site/lessons'))).toContain('mine.json');
});

test('a global scd packs its own site, and not one that lies nearer', () => {
  install('--global', '--prefix', 'global');
  mkdirSync(join(folder, 'dist'));
  for (const name of ['index.html', 'embed.js', 'engine_bg.wasm']) writeFileSync(join(folder, 'dist', name), 'older');

  outside('global/bin/scd', 'pack', '--only', 'marc-type1', '--out', 'site');
  expect(readFileSync(join(folder, 'site/embed.js'), 'utf8')).toBe(readFileSync('dist/embed.js', 'utf8'));
});

test('scd waits on pipes that another program has made non-blocking', async () => {
  const openStreams = 'data:text/javascript,process.stdin;process.stdout';
  const scd = spawn('node', ['--import', openStreams, NPM_SCD, 'run', '-', '--format', 'csv']);
  const ended = once(scd, 'exit');

  // First it finds no input, and then no room for its output.
  await setTimeout(1000);
  scd.stdin.end("SELECT REPEAT('x', 900000) AS x");
  await setTimeout(1000);

  expect(await text(scd.stdout)).toHaveLength('X\n'.length + 900_001);
  expect(await ended).toEqual([0, null]);
});

test('Ctrl-C ends scd in the middle of its work', async () => {
  const scd = spawn(NPM_SCD, ['verify', '--no-mutants']);
  await once(scd.stdout, 'data');

  scd.kill('SIGINT');
  expect(await once(scd, 'exit')).toEqual([null, 'SIGINT']);
});

test('the package grades an answer in a browser', async ({ page }) => {
  const server = await listen(files('build/package'));
  await page.goto(`${server.origin}/some/path/package.json`);
  const verdict = await page.evaluate(`import('./index.js').then(({ loadEngine }) => loadEngine())
    .then((engine) => engine.check('current-rows', 'SELECT 1')).then(({ verdict }) => verdict)`);
  server.close();
  expect(verdict).toBe('fail');
});

test('scd installs from a git URL and from the packaged crate, and checks an answer elsewhere', () => {
  test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
  test.setTimeout(30 * 60_000);
  execFileSync('cargo', ['package', '--quiet', '--allow-dirty', '--no-verify', '--target-dir', folder]);
  outside('tar', 'xf', `package/${readdirSync(join(folder, 'package')).find((name) => name.endsWith('.crate'))}`);
  const crate = readdirSync(folder).find((name) => name.startsWith('scd-playground-')) ?? '';
  writeFileSync(join(folder, 'answer.sql'), readFileSync('lessons/type2-load/solution.sql'));
  for (const source of [
    ['--git', pathToFileURL('.').href, 'scd-playground'],
    ['--path', crate],
  ]) {
    outside(
      'cargo',
      'install',
      ...source,
      '--locked',
      '--debug',
      '--force',
      '--root',
      '.',
      '--target-dir',
      resolve('target/install'),
    );
    expect(outside('bin/scd', 'check', 'type2-load', 'answer.sql')).toContain('answer.sql: pass');
  }
});
