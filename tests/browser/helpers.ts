/** What the browser tests share: servers on loopback, and the steps that a learner takes. */

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type IncomingMessage, type ServerResponse, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type FrameLocator, type Locator, type Page, test as base, expect } from '@playwright/test';
import sirv from 'sirv';

export { expect };
export const SCD = process.env.SCD ?? 'target/debug/scd';

type Handler = (request: IncomingMessage, response: ServerResponse) => void;
export type Scope = Page | Locator | FrameLocator;

export interface Server {
  origin: string;
  close(): void;
}

export async function listen(handler: Handler): Promise<Server> {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

/** Serves a folder under a sub-path, with CORS, as a static host would. */
export function files(folder: string, headers: Record<string, string> = {}): Handler {
  const serve = sirv(folder, { dev: true });
  return (request, response) => {
    if (!request.url?.startsWith('/some/path/')) return void response.writeHead(404).end();
    request.url = request.url.slice('/some/path'.length);
    for (const [name, value] of Object.entries({ 'Access-Control-Allow-Origin': '*', ...headers }))
      response.setHeader(name, value);
    serve(request, response);
  };
}

interface Fixtures {
  /** The address of the built site. */
  site: string;
  /** Opens a page with this body on another origin. */
  host(body: string, headers?: Record<string, string>): Promise<string>;
  /** Fails the test on any uncaught error or panic. */
  strict: undefined;
}

export const test = base.extend<Fixtures>({
  site: async ({ baseURL }, use) => {
    const server = await listen(files('dist'));
    await use(baseURL ?? `${server.origin}/some/path/`);
    server.close();
  },
  host: async ({ page }, use) => {
    const servers: Server[] = [];
    await use(async (body, headers = {}) => {
      const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>A course</title><body>${body}`;
      const server = await listen((_, response) =>
        response.writeHead(200, { 'Content-Type': 'text/html', ...headers }).end(html),
      );
      servers.push(server);
      await page.goto(server.origin);
      return server.origin;
    });
    for (const server of servers) server.close();
  },
  strict: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('weberror', (error) => errors.push(error.error().stack ?? ''));
      await use(undefined);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export const editor = (scope: Scope) => scope.locator('.cm-content');
export const button = (scope: Scope, name: string) => scope.getByRole('button', { name, exact: true });
export const verdict = (scope: Scope) => scope.getByRole('status');
export const table = (scope: Scope, name: string) => scope.locator(`[data-table="${name}"]`);
export const script = (site: string) => `<script src="${site}embed.js" defer></script>`;
export const lessonFile = (path: string) => readFileSync(`lessons/${path}`, 'utf8');

export async function idle(scope: Scope): Promise<void> {
  await expect(
    scope.locator('.workbench[data-busy="false"]:has(> .tables):not(:has(.tables > .waiting))').first(),
  ).toBeVisible();
}

export async function open(page: Page, address: string): Promise<void> {
  await page.goto(address);
  await idle(page);
}

export async function press(scope: Scope, name: string): Promise<void> {
  await button(scope, name).click();
  await idle(scope);
}

export async function run(scope: Scope, sql: string): Promise<void> {
  await editor(scope).fill(sql);
  await press(scope, 'Run');
}

export async function check(scope: Scope, sql: string, expected: string): Promise<void> {
  await editor(scope).fill(sql);
  await press(scope, 'Check');
  await expect(verdict(scope)).toHaveAttribute('data-verdict', expected);
}

/** The rows that a table now has, each as its cells with commas between. */
export async function rows(scope: Scope, name: string): Promise<string[]> {
  const spell = (all: Element[]) =>
    all.map((row) => [...row.querySelectorAll('td:not(.sign) > span')].map((cell) => cell.textContent).join(','));
  return table(scope, name).locator('tbody tr:not(.deleted)').evaluateAll(spell);
}

export function fencedBlocks(path: string, language: string): string[] {
  return [...readFileSync(path, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    (match) => match[1],
  );
}
