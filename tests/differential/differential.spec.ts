/** Generated statements must give here what they give on a real PostgreSQL, DuckDB and MySQL. */

import { expect, test } from '@playwright/test';
import { ENGINES, loadEngine } from '../wasm/engines';
import { DIALECTS, type Dialect, Generator, type Statement } from './generator';
import { MySqlGenerator } from './mysql-generator';
import { type Outcome, WITHOUT_MYSQL, type Warehouse, canonical, open, playground } from './warehouses';

const QUICK_STATEMENTS = 2500;
const STATEMENTS = Number(process.env.SCD_STATEMENTS ?? (process.env.SCD_FULL ? 52_000 : QUICK_STATEMENTS));
const FIRST_SEED = Number(process.env.SCD_SEED ?? 1);
const MOST_DIFFERENCES = 40;

type Run = (dialect: string, statements: string[]) => Outcome[];

for (const dialect of DIALECTS) {
  test(`scd gives what the real ${dialect} gives for generated statements`, async () => {
    test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
    await compare(playground, dialect, STATEMENTS);
  });

  for (const name of process.env.SCD_FULL ? ENGINES : ['core']) {
    test(`${name}_bg.wasm gives what the real ${dialect} gives for generated statements`, async () => {
      const engine = await loadEngine(name);
      await compare(engine.run, dialect, QUICK_STATEMENTS);
    });
  }
}

async function compare(run: Run, dialect: Dialect, wanted: number) {
  test.skip(dialect === 'mysql' && WITHOUT_MYSQL !== '', WITHOUT_MYSQL);
  test.setTimeout(30 * 60_000);
  const real = await open(dialect);
  const differences: string[] = [];
  const counts = { same: 0, bothRefused: 0, unsupported: 0, realFailed: 0, different: 0 };

  for (let seed = FIRST_SEED; counts.same < wanted && differences.length < MOST_DIFFERENCES; seed++) {
    const round = (dialect === 'mysql' ? new MySqlGenerator(seed) : new Generator(seed, dialect)).round();
    const scripts = round.map(({ sql }) => sql);
    const ours = run(dialect, scripts);

    for (const [index, statement] of round.entries()) {
      const [expected, actual] = [await real.run(statement.sql), ours[index]];
      const result = await judge(statement, expected, actual, real, dialect);
      counts[result]++;
      if (result === 'different') {
        const shown = (outcome: Outcome) =>
          'error' in outcome ? outcome.error : canonical(outcome, statement.isOrdered);
        differences.push(`seed ${seed}: ${statement.sql}\n  real ${shown(expected)}\n  ours ${shown(actual)}`);
      }

      // After a write that differed, the tables do too.
      const isWrite = /^(INSERT|UPDATE|DELETE|MERGE|REPLACE)/.test(statement.sql);
      if (isWrite && !agree(statement, expected, actual)) break;
    }
  }
  await real.close();

  console.log(dialect, counts);
  const shortestFirst = differences.sort((one, other) => one.length - other.length);
  expect(differences.length, shortestFirst.join('\n')).toBe(0);
  expect(counts.unsupported + counts.bothRefused + counts.realFailed).toBeLessThan(counts.same / 50);
}

async function judge(statement: Statement, expected: Outcome, actual: Outcome, real: Warehouse, dialect: Dialect) {
  // A debug build of scd panics on a bug of its own, which must not pass for a refusal.
  if ('error' in actual && actual.kind === 'crash') return 'different';
  // DuckDB's own assertions sometimes fail on a query, which says nothing of the right result.
  if ('error' in expected && /INTERNAL Error|did not return a Bound/.test(expected.error)) return 'realFailed';
  if ('error' in actual && actual.kind === 'unsupported') return 'unsupported';
  if (agree(statement, expected, actual)) return 'error' in actual ? 'bothRefused' : 'same';

  // DuckDB's optimiser sometimes changes the rows of a query, such as one with HAVING over an outer join.
  // So does MySQL's, where it merges a LATERAL subquery into an outer join.
  if (dialect !== 'postgres' && /^\(*(SELECT|WITH)/.test(statement.sql)) {
    if (agree(statement, await runWithoutOptimiser(real, dialect, statement.sql), actual)) return 'realFailed';
  }
  return 'different';
}

function agree({ isOrdered }: Statement, one: Outcome, other: Outcome) {
  return canonical(one, isOrdered) === canonical(other, isOrdered);
}

const OPTIMISER_OFF_AND_ON = {
  duckdb: ['PRAGMA disable_optimizer', 'PRAGMA enable_optimizer'],
  mysql: [
    "SET optimizer_switch = 'derived_merge=off,derived_condition_pushdown=off,semijoin=off,materialization=off'",
    "SET optimizer_switch = 'default'",
  ],
};

async function runWithoutOptimiser(real: Warehouse, dialect: 'duckdb' | 'mysql', sql: string) {
  const [off, on] = OPTIMISER_OFF_AND_ON[dialect];
  await real.run(off);
  const outcome = await real.run(sql);
  await real.run(on);
  return outcome;
}
