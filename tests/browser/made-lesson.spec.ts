/** Exercises that `scd new` makes of a teacher's own tables, as their learners meet them. */

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { SCD, check, expect, fencedBlocks, files, listen, open, press, rows, run, test } from './helpers';

/** Follows the first commands of the manual, and serves the site that they write. */
async function siteOf(samples: string, folder: string) {
  mkdirSync(folder, { recursive: true });
  copyFileSync(`${samples}/tables.sql`, `${folder}/tables.sql`);
  copyFileSync(`${samples}/right.sql`, `${folder}/load.sql`);
  const env = { PATH: `${resolve(SCD, '..')}:${process.env.PATH}`, SCD_SITE: resolve('dist') };
  execFileSync('sh', ['-ec', fencedBlocks('docs/authoring.md', 'sh')[0]], { cwd: folder, env });
  return listen(files(`${folder}/site`));
}

test('a load that is a function runs day after day, and is checked', async ({ page }, { outputDir }) => {
  const samples = 'tests/data/loads/lager-function';
  const answer = (name: string) => readFileSync(`${samples}/${name}.sql`, 'utf8').replace('OR REPLACE ', '');
  const teacher = await siteOf(samples, outputDir);
  await open(page, `${teacher.origin}/some/path/?exercise=customers`);
  await expect(page.locator('.prose pre').first()).toContainText('lagerort_id serial PRIMARY KEY');
  await page.getByText('The rules of the check').click();
  await expect(page.getByText("'ACTIVE' on the current version")).toBeAttached();

  await run(page, answer('right'));
  expect(await rows(page, 'dim_lagerort')).toHaveLength(3);
  await press(page, 'Next day');
  await run(page, answer('right'));
  expect((await rows(page, 'dim_lagerort')).filter((row) => row.endsWith('EXPIRED'))).toHaveLength(1);
  await check(page, answer('right'), 'pass');

  await check(page, answer('wrong'), 'fail');
  await press(page, 'Step through it');
  await press(page, 'Run');
  expect(await rows(page, 'dim_lagerort')).not.toHaveLength(0);
  teacher.close();
});

test('a query runs on the sample rows, and is checked on others', async ({ page }, { outputDir }) => {
  const samples = 'tests/data/queries/city-of-order';
  const answer = (name: string) => readFileSync(`${samples}/${name}.sql`, 'utf8');
  const teacher = await siteOf(samples, outputDir);
  await open(page, `${teacher.origin}/some/path/?exercise=customers`);
  await expect(page.locator('.prose table')).toContainText('Lyon');

  await run(page, answer('wrong'));
  expect(await rows(page, 'result')).toEqual(['1,Paris', '2,Lyon', '3,Nice']);
  await check(page, answer('wrong'), 'fail');
  await press(page, 'Step through it');
  expect(await rows(page, 'orders')).toHaveLength(1);
  await check(page, answer('right2'), 'pass');
  teacher.close();
});
