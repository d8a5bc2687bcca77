/** An exercise's workbench: running, checking, days, the timeline and dbt. */

import {
  button,
  check,
  editor,
  expect,
  idle,
  lessonFile,
  open,
  press,
  rows,
  run,
  table,
  test,
  verdict,
} from './helpers';

const WRONG = [
  ['type1-load', 'missed-null-change', /went from NULL to '\w+', and your load missed it/],
  ['type2-load', 'history-rewritten', /past was already settled/],
  ['type3-load', 'previous-lost', /its previous value had to stay/],
  ['type6-load', 'stale-current-value', /holds the latest value on every version/],
] as const;

for (const [exercise, mistake, reason] of WRONG) {
  test(`${exercise}: a wrong answer fails with its reason, and a right one passes`, async ({ page, site }) => {
    await open(page, `${site}?exercise=${exercise}`);
    await check(page, lessonFile(`${exercise}/wrong/${mistake}.sql`), 'fail');
    await expect(verdict(page)).toContainText(reason);
    await expect(table(page, 'expected').locator('.marked, .missing').first()).toBeVisible();
    await expect(table(page, 'yours')).toBeVisible();
    await expect(page.locator('.rules .holds').first()).toBeVisible();
    await check(page, lessonFile(`${exercise}/solution.sql`), 'pass');
    await expect(page.getByRole('img', { name: 'Solved on your own' })).toBeVisible();
  });
}

test('a check underlines the place to blame and gives the warnings, and Run explains a slip', async ({
  page,
  site,
}) => {
  await open(page, `${site}?exercise=current-rows&dialect=mysql`);
  await check(page, 'SELECT customer_id, name, city, segment FROM customers_scd2 WHERE valid_to = NULL', 'fail');
  await expect(page.locator('.remark')).toContainText('A comparison with NULL is never true');
  await expect(page.locator('.mark-error')).toHaveText('valid_to = NULL');

  await run(page, "UPDATE customers_scd2 SET city = 'Lyon' AND segment = 'Premium'");
  await expect(page.getByRole('alert')).toContainText('Put a comma between two assignments');
  await expect(page.locator('.mark-error')).toHaveText('AND');

  await open(page, `${site}?exercise=type1-load&dialect=mysql`);
  const upsert = 'INSERT INTO dim_customers SELECT * FROM staging_customers AS s ON DUPLICATE KEY UPDATE city = s.city';
  await check(page, upsert, 'fail');
  await expect(page.locator('.remark')).toContainText('no primary or unique key');
});

test('the as-of query finds Marc in Paris in February and in Lyon in April', async ({ page, site }) => {
  await open(page, `${site}?exercise=as-of-date`);
  for (const [date, city] of [
    ['2026-02-01', 'Paris'],
    ['2026-04-01', 'Lyon'],
  ]) {
    await run(page, lessonFile('as-of-date/solution.sql').replaceAll('2026-02-01', date));
    expect((await rows(page, 'result')).find((row) => row.includes('Marc'))).toContain(city);
  }
});

test('a mistake gets a message and a place, and the draft and the tables stay', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  const before = await rows(page, 'customers');
  const joins = Array.from({ length: 15 }, (_, index) => `customers AS c${index}`).join(', ');
  const cases = [
    ['DELETE FROM customers;\nSELECT name FORM customers c;', /line 2, column \d+.*Syntax error/s],
    ['DELETE FROM customers;\nSELECT citi FROM customers;', /line 2, column 8.*Did you mean CITY/is],
    [`UPDATE customers SET city = 'X';\nSELECT COUNT(*) FROM ${joins};`, /Over the limit.*line 2/s],
    ['', /no SQL to run/],
  ] as const;
  for (const [sql, message] of cases) {
    await run(page, sql);
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(page.locator('.mark-error').first()).toBeVisible({ visible: sql !== '' });
    expect((await editor(page).innerText()).trim()).toBe(sql);
    expect(await rows(page, 'customers')).toEqual(before);
  }
});

test('Run marks what changed and starts afresh each time, and steps show one statement', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type2`);
  await page
    .getByRole('textbox', { name: 'SQL editor' })
    .fill(`${lessonFile('marc-type2/solution.sql')}DELETE FROM customers_scd2 WHERE customer_id = 3;`);
  const dimension = table(page, 'customers_scd2');
  for (const keys of ['Control+Enter', 'Meta+Enter']) {
    await editor(page).press(keys);
    await expect(dimension.locator('tr.changed del').first()).toHaveText('NULL');
    for (const mark of ['Inserted', 'Changed', 'Deleted'])
      await expect(dimension.getByRole('img', { name: mark })).toHaveCount(1);
  }
  await press(page, '1. UPDATE · 1 row');
  await expect(dimension.locator('tr:not(.same) td.sign')).toHaveText(['~']);
  await expect(page.locator('.mark-step').first()).toContainText('UPDATE');
});

test('days follow each other, and the clock can be moved', async ({ page, site }) => {
  await open(page, `${site}?exercise=type2-load&dialect=postgres`);
  await run(page, lessonFile('type2-load/solution.sql'));
  await press(page, 'Next day');
  await expect(page.getByText('Day 2 of 3')).toBeVisible();
  await expect(table(page, 'staging_customers').locator('tr.deleted')).toContainText('Karim');
  await page.getByLabel('Clock').fill('2026-03-18T10:00');
  await press(page, 'Run');
  expect(await rows(page, 'dim_customers')).toEqual(
    expect.arrayContaining([
      '1,Marc,Lyon,Premium,2026-03-15,NULL,true',
      '4,Inès,NULL,Standard,2026-03-15,2026-03-18,false',
    ]),
  );
});

test('the timeline marks flaws, and its slider lights the rows of a date', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type2`);
  const solution = lessonFile('marc-type2/solution.sql');
  const flaws = [
    [solution.replace('03-14', '03-01'), 'Gap'],
    [solution.replace('03-14', '03-20'), 'Overlap'],
    [solution.slice(solution.indexOf('INSERT')), 'Two current'],
  ];
  for (const [sql, flaw] of flaws) {
    await run(page, sql);
    await expect(page.locator('.bar', { hasText: flaw }).first()).toBeVisible();
  }
  await run(page, solution);
  await expect(page.locator('.bar.flawed, .bar.gap')).toHaveCount(0);
  await page.getByRole('slider').press('Home');
  await expect(page.locator('tr[data-holds="true"]', { hasText: 'Marc' })).toContainText('Paris');
  await page.getByRole('slider').press('End');
  await expect(page.locator('tr[data-holds="true"]', { hasText: 'Marc' })).toContainText('Lyon');
});

test('after another run the slider is back on the date that it names', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type2`);
  await run(page, lessonFile('marc-type2/solution.sql'));
  const slider = page.getByRole('slider');
  const start = await slider.inputValue();
  const moment = await page.locator('.slider span').innerText();

  await slider.press('Home');
  await expect(slider).not.toHaveValue(start);
  await press(page, 'Run');
  await expect(page.locator('.slider span')).toHaveText(moment);
  await expect(slider).toHaveValue(start);
});

test('stepping goes to the failure, where the answer can be mended, and leaves the example as it was', async ({
  page,
  site,
}) => {
  await open(page, `${site}?exercise=type2-load`);
  await button(page, 'Next day').dblclick();
  await expect(page.getByText('Day 2 of 3')).toBeVisible();
  const example = await rows(page, 'staging_customers');
  await check(page, lessonFile('type2-load/wrong/missed-null-change.sql'), 'fail');
  await expect(page.locator('.comparison .timeline')).toHaveCount(2);

  await press(page, 'Step through it');
  await expect(page.locator('.replay .fails')).toBeFocused();
  await button(page, 'Back to the example').dispatchEvent('click', { detail: 2 });
  await expect(verdict(page)).toBeInViewport({ ratio: 0.9 });
  await expect(table(page, 'expected')).toBeInViewport();
  expect(await rows(page, 'staging_customers')).toEqual(['1,Marc,Paris,Standard']);
  expect(await rows(page, 'dim_customers')).toEqual([expect.stringMatching(/^1,Marc,NULL,Standard,.*,NULL,true$/)]);

  await run(page, lessonFile('type2-load/solution.sql'));
  await expect(page.locator('.replay')).toContainText('now gets this history right');
  await press(page, 'Back to the example');
  await expect(button(page, 'Step through it')).toBeFocused();
  expect(await rows(page, 'staging_customers')).toEqual(example);
});

test('valid SQL that cannot be run is unsupported, by name', async ({ page, site }) => {
  await open(page, `${site}?exercise=type1-load&dialect=tsql`);
  await check(page, "BULK INSERT dim_customers FROM 'customers.csv';", 'unsupported');
  await expect(verdict(page)).toContainText('BULK');
});

test('Stop ends long work, and the next run finds the tables as they were', async ({ page, site }) => {
  await open(page, `${site}?exercise=type1-load&dialect=postgres`);
  await editor(page).fill(
    'SELECT COUNT(DISTINCT md5(n::text)) FROM generate_series(1, 200000) AS n;' + lessonFile('type1-load/solution.sql'),
  );
  await button(page, 'Check').click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('value', /\d/);
  await press(page, 'Stop');
  await expect(page.getByRole('alert')).toContainText('Stopped');
  await expect(button(page, 'Run')).toBeFocused();
  await run(page, 'SELECT COUNT(*) FROM dim_customers');
  expect(await rows(page, 'result')).toEqual(['3']);
});

test('a worker that dies is replaced', async ({ page, site }) => {
  await open(page, `${site}?exercise=marc-type1`);
  await page.workers()[0].evaluate('JSON.parse = () => { throw new WebAssembly.RuntimeError("unreachable") }; 0');
  await run(page, 'SELECT COUNT(*) FROM customers');
  await expect(page.getByRole('alert')).toContainText('restarted');
  await press(page, 'Run');
  expect(await rows(page, 'result')).toEqual(['3']);
});

test('a dbt snapshot runs, shows its SQL, keeps history over days, and is checked', async ({ page, site }) => {
  await open(page, `${site}?exercise=dbt-check`);
  await editor(page).fill(
    'snapshots:\n  - name: s\n    relation: ref("nothing")\n    config: {strategy: check, check_cols: all}\n',
  );
  await press(page, 'Run');
  await expect(page.getByRole('alert')).toContainText(/customers_snapshot.yml, line 4.*unique_key/s);
  await button(page, 'Show the solution').click();
  await button(page, 'Put it in the editor').click();
  await page.getByLabel('dbt command').press('Enter');
  await expect(page.getByText('OK snapshotted dev.customers_snapshot')).toBeVisible();
  const first = await rows(page, 'dev.customers_snapshot');
  await press(page, 'Next day');
  await press(page, 'Run');
  expect((await rows(page, 'dev.customers_snapshot')).length).toBeGreaterThan(first.length);
  await page.getByText('The SQL that dbt ran').click();
  await expect(page.getByText('dbt_change_type')).toBeVisible();
  await press(page, 'Check');
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'pass');
  await expect(page.getByRole('img', { name: 'Solved after seeing the solution' })).toBeVisible();
});

test('a stream shows its pending rows, and a task runs as time moves', async ({ page, site }) => {
  await open(page, `${site}?exercise=stream-consume`);
  expect((await rows(page, 'customers_stream')).join()).toContain('INSERT');
  await run(page, lessonFile('stream-consume/solution.sql'));
  expect(await rows(page, 'customers_stream')).toEqual([]);
  await open(page, `${site}?exercise=stream-task`);
  await run(page, lessonFile('stream-task/solution.sql'));
  await expect(page.getByText('task: started')).toBeVisible();
  await press(page, 'Next day');
  await expect(table(page, 'customers_dim').locator('tr.inserted').first()).toBeVisible();
  await press(page, '+1 hour');
  await expect(page.locator('.grid', { hasText: 'task: started' })).toContainText(/SKIPPED.*SUCCEEDED/s);
});

test('a trigger keeps the history as the next day comes', async ({ page, site }) => {
  await open(page, `${site}?exercise=history-by-trigger&dialect=postgres`);
  await run(page, lessonFile('history-by-trigger/solution.postgres.sql'));
  await press(page, 'Next day');
  // Marc's new version and Inès's first. Sophie was saved as she was.
  await expect(table(page, 'dim_customers').locator('tr.inserted')).toHaveText([/Lyon/, /Inès/]);
});

test('the editor completes table and column names', async ({ page, site }) => {
  await open(page, `${site}?exercise=type3-load`);
  for (const [typed, offered] of [
    ['SELECT * FROM stagi', 'staging_customers'],
    ['SELECT previous_c', 'previous_city'],
  ]) {
    await editor(page).fill('');
    await editor(page).pressSequentially(typed);
    await expect(page.getByRole('option', { name: offered })).toBeVisible();
  }

  // The list goes with a run, and one that is about to open does not once the focus has left.
  for (const key of ['Control+Enter', 'Tab']) {
    await editor(page).pressSequentially('i');
    await page.keyboard.press(key);
    await page.waitForTimeout(400);
    await expect(page.locator('.cm-tooltip')).toHaveCount(0);
  }
});

test('the editor reads strings and offers words as its dialect has them', async ({ page, site }) => {
  await open(page, `${site}?exercise=type1-load`);
  await page.getByLabel('Dialect').selectOption('mysql');

  await editor(page).fill("SELECT 'O\\'Neil' FROM t");
  await expect(editor(page).locator('.token-string')).toHaveText("'O\\'Neil'");

  await editor(page).fill('');
  await editor(page).pressSequentially('SELECT date');
  await expect(page.getByRole('option', { name: 'DATE_SUB' })).toBeVisible();
  await expect(page.getByRole('option', { name: 'DATETIME2' })).toHaveCount(0);
});

test('an unknown exercise is named, and another dialect has its own starter', async ({ page, site }) => {
  await page.goto(`${site}?exercise=type9`);
  await expect(page.getByRole('alert')).toContainText('type9');
  await open(page, `${site}?exercise=marc-type1`);
  await editor(page).fill('-- mine');
  await page.getByLabel('Dialect').selectOption('tsql');
  await expect(editor(page)).not.toContainText('mine');
  await idle(page);
  await run(page, 'SELECT CAST(GETDATE() AS DATE) - 1');
  await expect(page.getByRole('alert')).toContainText('DATEADD');
});
