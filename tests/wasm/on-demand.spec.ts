/** The small engine hands over wherever it comes to SQL that it lacks, and for no lesson but those that teach such SQL. */

import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { sample } from '../sample';
import { loadEngine, taskOf } from './engines';

/** Their pages ask for the whole engine from the start. */
const ON_THE_WHOLE_ENGINE = ['history-by-trigger', 'temporal-tables'];

test('the small engine hands over the lessons on triggers and temporal tables', async () => {
  for (const id of ON_THE_WHOLE_ENGINE) {
    const engine = await loadEngine('core');
    expect(engine.check(id, 'tsql', taskOf(id).solutions.tsql).verdict, id).toBe('pass');
    expect(engine.hasHandedOver(), id).toBe(true);
  }
});

test('the small engine checks the starter and the solution of every other exercise in SQL by itself', async () => {
  test.setTimeout(10 * 60_000);
  const engine = await loadEngine('core');
  const tasks = readdirSync('dist/lessons/en').map((file) => taskOf(file.replace('.json', '')));
  const inSql = tasks.filter((task) => task && !task.command && !ON_THE_WHOLE_ENGINE.includes(task.bundle.id));
  expect(inSql.length).toBeGreaterThan(30);

  for (const [index, { bundle, dialects, starters, solutions }] of inSql.entries()) {
    for (const dialect of sample<string>(dialects, dialects.length, index)) {
      const name = `${bundle.id} in ${dialect}`;
      engine.check(bundle.id, dialect, starters[dialect]);
      expect.soft(engine.hasHandedOver(), name).toBe(false);
      expect.soft(engine.check(bundle.id, dialect, solutions[dialect]).verdict, name).toBe('pass');
      expect.soft(engine.hasHandedOver(), name).toBe(false);
    }
  }
});

test('the small engine hands over a published exercise with several sources', async () => {
  const files = {};
  for (const name of ['exercise.toml', 'en.md', 'starter.sql', 'solution.sql']) {
    files[`star-load/${name}`] = readFileSync(`tests/data/lessons/star-load/${name}`, 'utf8');
  }
  const dialect = 'postgres';
  const site = (await loadEngine('engine')).ask({ dialect, action: { PublishCourse: { files } } }).Ok;
  const { bundle, starters, solutions } = JSON.parse(site['lessons/en/star-load.json']).task;

  const engine = await loadEngine('core');
  const check = (answer: string) => engine.ask({ dialect, bundle, action: { Check: { answer, seed: 0 } } }).Ok;
  expect(check(starters[dialect]).message).toContain('In dim_station');
  expect(check(solutions[dialect]).verdict).toBe('pass');
  expect(engine.hasHandedOver()).toBe(true);
});

/** The last script of each comes to such SQL where an error could be lost. */
const HIDDEN_USES = [
  {
    place: 'inside TRY',
    dialect: 'tsql',
    scripts: [`BEGIN TRY SELECT JSON_VALUE('{"a": "x"}', '$.a') END TRY BEGIN CATCH SELECT 'caught' END CATCH`],
    value: 'x',
  },
  { place: 'inside TRY_CAST', dialect: 'duckdb', scripts: [`SELECT TRY_CAST('[1]' AS JSON) IS NULL`], value: false },
  {
    place: 'in a task',
    dialect: 'snowflake',
    scripts: [
      `CREATE TABLE t (a TEXT); CREATE TASK k AS INSERT INTO t SELECT REGEXP_REPLACE('ab', 'b', 'c')`,
      'EXECUTE TASK k; CALL SYSTEM$WAIT(60); SELECT a FROM t',
    ],
    value: 'ac',
  },
  {
    place: 'in a trigger of a stored workspace',
    dialect: 'mysql',
    scripts: [
      'CREATE TABLE t (a INT); CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW SET NEW.a = 7',
      'INSERT INTO t VALUES (1); SELECT a FROM t',
    ],
    value: 7,
  },
];

for (const { place, dialect, scripts, value } of HIDDEN_USES) {
  test(`the small engine hands over ${place}`, async () => {
    const engine = await loadEngine('core');
    expect(engine.run(dialect, scripts).at(-1)).toEqual({ rows: [[value]] });
    expect(engine.hasHandedOver()).toBe(true);
  });
}

test('the small engine hands over in a hidden history of a check', async () => {
  const engine = await loadEngine('core');
  // The example has no NULL segment, so only hidden data comes to the regular expression.
  const search = `SELECT REGEXP_REPLACE(name, 'a', 'b') FROM staging_customers WHERE segment IS NULL`;
  const answer = `${readFileSync('lessons/type2-load/solution.sql', 'utf8')};\n${search}`;

  expect(engine.check('type2-load', 'snowflake', answer).verdict).toBe('pass');
  expect(engine.hasHandedOver()).toBe(true);
});

test('the small engine names no sentence that only the whole one has', () => {
  const small = readFileSync('dist/core_bg.wasm', 'latin1');
  const texts = readdirSync('locales/whole/en').map((file) => readFileSync(`locales/whole/en/${file}`, 'utf8'));
  const ids = texts.flatMap((text) => text.match(/^[a-z][\w-]*(?= =)/gm) ?? []);

  expect(ids).toContain('dbt-command');
  expect(ids.filter((id) => small.includes(id))).toEqual([]);
});
