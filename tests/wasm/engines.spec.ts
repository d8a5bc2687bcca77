/**
 * The SQL cases and the recorded answers, on the wasm that ships. It is built with other options than the native tests,
 * with 32-bit addresses, and from trimmed copies of GlueSQL and sqlparser. `tests/differential/` runs on it too.
 */

import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { SCD } from '../differential/warehouses';
import { sample } from '../sample';
import { ENGINES, NOW, loadEngine } from './engines';

const ANSWERS = 'tests/data/answers';
/** The small engine checks all other answers by itself. */
const RARE = /\bCURSOR\b/i;

/** `tests/sql.rs` has the format, and holds the native engine to what is recorded. */
function sqlCases() {
  const cases = [];
  for (const file of readdirSync('tests/sql')) {
    const text = readFileSync(`tests/sql/${file}`, 'utf8');
    for (const [, dialects, sql] of text.matchAll(/^== ([a-z ]+): .*\n([^]*?)\n=> /gm)) {
      for (const dialect of dialects.split(' ')) cases.push({ dialect, sql });
    }
  }
  return cases;
}

function nativeResult(dialect: string, sql: string) {
  const options = ['--dialect', dialect, '--now', NOW, '--format', 'json'];
  const { stdout } = spawnSync(SCD, ['run', '-', ...options], { input: sql, encoding: 'utf8' });
  const { rows, error } = JSON.parse(stdout.trim().split('\n').at(-1));
  return error ? { error: error.message, kind: error.kind } : { rows };
}

function answerPaths(folder: 'right' | 'wrong') {
  const paths = readdirSync(ANSWERS, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => path.includes(`/${folder}/`)).sort();
}

/** `tests/answers.rs` has the format. */
function readAnswer(path: string) {
  const sql = readFileSync(`${ANSWERS}/${path}`, 'utf8');
  return { exercise: path.split('/')[0], dialect: /^-- dialect: (\w+)/.exec(sql)[1], sql };
}

test.describe.configure({ timeout: 10 * 60_000 });

test('both wasm engines give what the native engine gives for the SQL cases', async () => {
  const engines = await Promise.all(ENGINES.map(loadEngine));
  const cases = sqlCases();
  expect(cases.length).toBeGreaterThan(400);

  for (const { dialect, sql } of sample(cases, 3)) {
    const expected = nativeResult(dialect, sql);
    for (const [index, engine] of engines.entries()) {
      expect.soft(engine.run(dialect, [sql])[0], `${ENGINES[index]}, ${dialect}: ${sql}`).toEqual(expected);
    }
  }
});

// The small engine is the one that checks these answers on the page, and it hands the rare ones to the whole one.
for (const name of process.env.SCD_FULL ? ENGINES : ['core']) {
  test(`${name}_bg.wasm gives wrong answers their diagnoses`, async () => {
    test.setTimeout(10 * 60_000);
    const engine = await loadEngine(name);
    const lines = readFileSync(`${ANSWERS}/diagnoses.tsv`, 'utf8').trim().split('\n');
    expect(lines.length).toBe(answerPaths('wrong').length);

    for (const [path, diagnosis] of sample(lines, 2).map((line) => line.split('\t'))) {
      const { exercise, dialect, sql } = readAnswer(path);
      const judgement = engine.check(exercise, dialect, sql);
      expect.soft(judgement.diagnosis ?? judgement.verdict, path).toBe(diagnosis);
      if (!RARE.test(sql)) expect.soft(engine.hasHandedOver(), path).toBe(false);
    }
  });

  test(`${name}_bg.wasm passes each right answer that the native engine can run`, async () => {
    test.setTimeout(10 * 60_000);
    const engine = await loadEngine(name);
    const paths = answerPaths('right');
    expect(paths.length).toBeGreaterThan(30);

    for (const path of paths) {
      const { exercise, dialect, sql } = readAnswer(path);
      const { verdict } = engine.check(exercise, dialect, sql);
      if (!RARE.test(sql)) expect.soft(engine.hasHandedOver(), path).toBe(false);
      if (verdict === 'pass') continue;

      const options = ['--dialect', dialect, '--format', 'json'];
      const native = spawnSync(SCD, ['check', exercise, `${ANSWERS}/${path}`, ...options], { encoding: 'utf8' });
      expect.soft([verdict, JSON.parse(native.stdout).verdict], path).toEqual(['unsupported', 'unsupported']);
    }
  });
}
