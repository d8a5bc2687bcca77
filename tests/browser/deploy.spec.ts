/** docs/deploy.md, followed from an empty folder to the site that its workflow would publish. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { check, expect, files, lessonFile, listen, test } from './helpers';

test('the steps and the workflow of docs/deploy.md give a site that works', async ({ page }) => {
  test.skip(!process.env.SCD_FULL, 'slow: scripts/test --full runs it');
  const folder = mkdtempSync(join(tmpdir(), 'scd-deploy-'));
  const env = { ...process.env, npm_config_offline: 'true', npm_config_audit: 'false' };
  const sh = (commands: string) => execFileSync('sh', ['-ec', commands], { cwd: folder, env, stdio: 'pipe' });

  const doc = readFileSync('docs/deploy.md', 'utf8');
  const firstSteps = /```sh\n(.*?)```/s.exec(doc)?.[1] ?? '';
  const workflow = [...doc.matchAll(/- run: (.*)/g)].map(([, command]) => command);
  expect(workflow).toHaveLength(3);

  sh(`npm pack '${resolve('build/package')}'`);
  sh(firstSteps);
  sh(workflow.join('\n'));

  const server = await listen(files(join(folder, 'site')));
  await page.goto(`${server.origin}/some/path/`);
  await page.getByRole('link', { name: 'Start the course' }).click();
  await check(page, lessonFile('product-prices/solution.sql'), 'pass');
  server.close();
  rmSync(folder, { recursive: true });
});
