/**
 * The small engine hands over to the whole one, and a worker that fails says why. The client is driven directly, so
 * that no hint of the page's helps it.
 */

import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { type Plugin, build } from 'esbuild';
import type { AnyAction, Bundle, CsvSettings, Language, Request } from '../../www/protocol';
import { editor, expect, lessonFile, open, press, test, verdict } from './helpers';

interface Attached {
  workspace?: string;
  csv?: string;
  bundle?: Bundle;
  language?: Language;
}

const now = '2026-03-15 09:00:00';
const csv = 'id,city\n1,Lyon\n';
const settings: CsvSettings = {
  encoding: null,
  separator: null,
  dates: null,
  decimal: null,
  types: {},
  header_line: null,
};

function run(answer: string | Record<string, string>, command: string | null = null): AnyAction {
  return { WorkspaceAction: { Run: { answer, command, now, step: null } } };
}

function bundleOf(id: string): Bundle {
  return JSON.parse(readFileSync(`dist/lessons/en/${id}.json`, 'utf8')).task.bundle;
}

async function scriptOf(path: string, plugins: Plugin[] = []): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    write: false,
    globalName: 'exported',
    define: { RELEASE: '"test"' },
    plugins,
  });
  return outputFiles[0].text;
}

/** Gives the names of the wasm files that the page goes on to fetch. */
async function startClient(page: Page, site: string, language: Language = 'en'): Promise<string[]> {
  const fetched: string[] = [];
  page.on('request', (request) => {
    const name = /\w+\.wasm/.exec(request.url());
    if (name) fetched.push(name[0]);
  });

  await page.addScriptTag({ content: await scriptOf('www/engine-client.ts') });
  await page.evaluate(`void (window.client = new exported.EngineClient(${JSON.stringify(site)}, '${language}'))`);
  return fetched;
}

/** Gives `Ok` or `Err` and any new `workspace`, or else the worker's `failure`. */
async function ask(page: Page, action: AnyAction, attached: Attached = {}) {
  const { language = 'en', bundle } = attached;
  const request: Request = { dialect: 'postgres', language, bundle, action };
  const call = JSON.stringify({ request: JSON.stringify(request), workspace: attached.workspace });
  const files = attached.csv ? `[new File([${JSON.stringify(attached.csv)}], 'a.csv')]` : '[]';

  const outcome = await page.evaluate<[string, string | undefined] | string>(
    `client.call({ ...${call}, files: ${files} }, () => {}).catch((failure) => failure)`,
  );
  if (typeof outcome === 'string') return { failure: JSON.parse(outcome) };

  const [reply, workspace] = outcome;
  return { ...JSON.parse(reply), workspace };
}

test.beforeEach(({ host }) => host(''));

test('the small engine runs SQL, and the whole one takes over for dbt on the same tables', async ({ page, site }) => {
  const fetched = await startClient(page, site);
  const { workspace } = await ask(page, run('CREATE TABLE t AS SELECT 7 AS n'));
  expect(fetched).toEqual(['core_bg.wasm']);

  // The second call waits behind the first, and must outlast the change of worker.
  const [dbt, sql] = await Promise.all([
    ask(page, run({ 'models/m.sql': 'select n + 1 as n from public.t' }, 'dbt run'), { workspace }),
    ask(page, run('SELECT n FROM t'), { workspace }),
  ]);
  expect(dbt.Ok.tables).toContainEqual(
    expect.objectContaining({ name: 'dev.m', rows: [expect.objectContaining({ cells: ['8'] })] }),
  );
  expect(sql.Ok.results[0].rows[0].cells).toEqual(['7']);
  expect(fetched).toEqual(['core_bg.wasm', 'engine_bg.wasm']);
});

test('the small engine checks an answer in SQL by itself', async ({ page, site }) => {
  const fetched = await startClient(page, site);
  const answer = 'INSERT INTO dim_customers SELECT * FROM staging_customers';

  const reply = await ask(page, { Check: { answer, seed: 0 } }, { bundle: bundleOf('type1-load') });
  expect(reply.Ok.verdict).toBe('fail');
  expect(fetched).toEqual(['core_bg.wasm']);
});

test('the small engine speaks French once its sentences can be fetched', async ({ page, site }) => {
  const fetched = await startClient(page, site, 'fr');
  const divide = () => ask(page, run('SELECT 1 / 0'), { language: 'fr' });

  await page.route(/core\.fr\.txt/, (route) => route.abort(), { times: 1 });
  expect(await divide()).toEqual({ failure: { kind: 'unreachable' } });
  expect(await divide()).toMatchObject({ Err: { message: 'Division par zéro.' } });
  expect(fetched).toEqual(['core_bg.wasm']);
});

test('an exercise in French gets its diagnosis in French from the small engine', async ({ page, site }) => {
  await page.route(/engine_bg\.wasm/, (route) => route.abort());
  await open(page, `${site}?exercise=type2-load&lang=fr`);

  await editor(page).fill(lessonFile('type2-load/wrong/missed-null-change.sql'));
  await press(page, 'Vérifier');
  await expect(verdict(page)).toHaveAttribute('data-verdict', 'fail');
  await expect(page.locator('.workbench')).toContainText('votre chargement ne l’a pas vu');
});

test('the whole engine takes over for a lesson that is only in TOML', async ({ page, site }) => {
  const fetched = await startClient(page, site);
  const bundle = JSON.parse(readFileSync('dist/lessons/type1-load.json', 'utf8'));

  expect(await ask(page, { WorkspaceAction: { Open: {} } }, { bundle })).toHaveProperty('Ok');
  expect(fetched).toEqual(['core_bg.wasm', 'engine_bg.wasm']);
});

const design = {
  name: 'customers',
  extracts: [{ name: 'a.csv', date: '2026-03-15' }],
  key: ['id'],
  types: { city: 2 },
  closes_missing: false,
};
const NEED_THE_WHOLE_ENGINE: { name: string; action: AnyAction; lesson?: string }[] = [
  {
    name: 'loading a CSV file',
    action: { WorkspaceAction: { Load: { settings, encodings: [], attachment: 0, table: 't', now } } },
  },
  { name: 'JSON', action: run(`SELECT '{"a": 1}'::jsonb -> 'a'`) },
  { name: 'building a dimension', action: { BuildDimension: { settings, encodings: [], design } } },
  { name: 'opening a dbt exercise', action: { WorkspaceAction: { Open: {} } }, lesson: 'dbt-timestamp' },
  { name: 'rendering a lesson', action: { RenderLesson: null }, lesson: 'type1-load' },
  { name: 'publishing a course', action: { PublishCourse: { files: {} } } },
];

for (const { name, action, lesson } of NEED_THE_WHOLE_ENGINE) {
  test(`the whole engine takes over for ${name}`, async ({ page, site }) => {
    const fetched = await startClient(page, site);
    const bundle = lesson ? bundleOf(lesson) : undefined;

    expect(await ask(page, action, { csv, bundle })).toHaveProperty('Ok');
    expect(fetched).toEqual(['core_bg.wasm', 'engine_bg.wasm']);
  });
}

test('a CSV file is read once the whole engine can be fetched', async ({ page, site }) => {
  await startClient(page, site);
  const preview = () => ask(page, { PreviewCsv: { settings, encodings: [], replaced_types: {} } }, { csv });

  await page.route(/engine_bg\.wasm/, (route) => route.abort(), { times: 1 });
  expect(await preview()).toEqual({ failure: { kind: 'unreachable' } });
  expect((await preview()).Ok.grid.rows[0].cells).toEqual(['1', 'Lyon']);
});

test('plain SQL still runs while the whole engine cannot be fetched', async ({ page, site }) => {
  await startClient(page, site);
  await page.route(/engine_bg\.wasm/, (route) => route.abort());

  expect(await ask(page, run(`SELECT '[1]'::jsonb -> 0`))).toEqual({ failure: { kind: 'unreachable' } });
  expect((await ask(page, run('SELECT 1'))).Ok.results[0].rows[0].cells).toEqual(['1']);
});

/** No request is known to make the real engine panic, so this stands in for its JavaScript. */
const panickingEngine: Plugin = {
  name: 'panicking-engine',
  setup(bundler) {
    const contents = `
      export default async () => {};
      export const takePanic = () => 'panicked at src/a.rs:1:1';
      export class Engine {
        serve() { throw new WebAssembly.RuntimeError('unreachable'); }
      }`;
    bundler.onResolve({ filter: /^wasm-glue$/ }, ({ path }) => ({ path, namespace: 'stand-in' }));
    bundler.onLoad({ filter: /./, namespace: 'stand-in' }, () => ({ contents }));
  },
};

test('a worker that panics gives the message, and the next call gets a new worker', async ({ page, site }) => {
  const body = await scriptOf('www/worker.ts', [panickingEngine]);
  await page.route(/core\.js/, (route) => route.fulfill({ body, headers: { 'Access-Control-Allow-Origin': '*' } }));
  await startClient(page, site);

  const failure = { kind: 'panicked', detail: 'panicked at src/a.rs:1:1' };
  expect(await ask(page, run('SELECT 1'))).toEqual({ failure });

  await page.evaluate('client.preferWholeEngine()');
  expect((await ask(page, run('SELECT 1'))).Ok.results[0].rows[0].cells).toEqual(['1']);
});
