/** A stand-in for an LMS, which serves an unzipped SCORM package. */

import { readFileSync } from 'node:fs';
import type { FrameLocator, Page } from '@playwright/test';
import { listen } from './helpers';

const TYPES: Record<string, string> = { html: 'text/html', js: 'text/javascript', css: 'text/css' };

/**
 * An LMS's page. It notes each write that the standard would refuse, and what each commit that
 * worked held.
 */
const lmsPage = (
  cmi: object,
  folder: string,
) => `<!doctype html><title>LMS</title><script src="/lms.js"></script><script>
  API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON({ cmi: ${JSON.stringify(cmi)} });
  faults = [];
  isDown = false;
  committed = '';
  const [set, commit] = [API.LMSSetValue.bind(API), API.LMSCommit.bind(API)];
  API.LMSSetValue = (name, value) => {
    if (API.isTerminated() || value.length > 4096 || set(name, value) !== 'true') faults.push(name);
    return 'true';
  };
  API.LMSCommit = () => {
    if (isDown) return 'false';
    committed = API.cmi.core.score.raw;
    return commit('');
  };
</script><iframe width="1300" height="850" src="${folder && `/${folder}/scorm.html`}"></iframe>`;

export interface Lms {
  packed: Record<string, Uint8Array>;
  origin: string;
  /**
   * Starts a session with this record. The package is served under any folder, and with none there
   * is no frame.
   */
  launch(cmi?: object, folder?: string): Promise<FrameLocator>;
  close(): void;
}

export async function startLms(page: Page, packed: Record<string, Uint8Array>): Promise<Lms> {
  let html = '';
  const server = await listen(({ url = '' }, response) => {
    const path = url.replace(/\?.*/, '');
    if (path === '/') return void response.writeHead(200, { 'Content-Type': 'text/html' }).end(html);
    const isApi = path === '/lms.js';
    const body = isApi
      ? readFileSync('node_modules/scorm-again/dist/scorm12.min.js')
      : packed[path.replace(/^\/\w+\//, '')];
    // Moodle knows no type for wasm.
    response
      .writeHead(body ? 200 : 404, { 'Content-Type': TYPES[path.replace(/.*\./, '')] ?? 'document/unknown' })
      .end(body);
  });
  const launch = async (cmi: object = { core: { student_id: 'ada' } }, folder = 'package') => {
    html = lmsPage(cmi, folder);
    await page.goto(server.origin);
    return page.frameLocator('iframe');
  };
  return { packed, origin: server.origin, launch, close: () => server.close() };
}

/** The score that was committed, the status, and the writes that were wrong. */
export const state = (page: Page) => page.evaluate('[committed, API.cmi.core.lesson_status, faults]');
