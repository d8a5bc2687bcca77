/** Tells why a file could not be read. A browser gives the same error for every reason, on purpose. */

/** Each is the id of the sentence that says so. */
export type Trouble = 'not-found' | 'unreachable' | 'refused-by-host' | 'refused-by-page';

/** The origins that the page's Content-Security-Policy has kept us from. */
const forbidden = new Set<string>();

addEventListener('securitypolicyviolation', ({ blockedURI, disposition, effectiveDirective }) => {
  const isAboutUs = disposition === 'enforce' && /^(connect|script)-src/.test(effectiveDirective);
  if (isAboutUs && URL.canParse(blockedURI)) forbidden.add(new URL(blockedURI).origin);
});

/** A host that answers only when we give up reading the answer has sent no CORS header. */
export async function whyUnread(address: string): Promise<Trouble> {
  const [isReadable, isThere] = await Promise.all([answers(address, 'cors'), answers(address, 'no-cors')]);
  if (isThere && !isReadable) return 'refused-by-host';

  // The event of a violation comes a moment after the request has failed.
  await new Promise((resolve) => setTimeout(resolve, 50));
  return forbidden.has(new URL(address).origin) ? 'refused-by-page' : 'unreachable';
}

function answers(address: string, mode: RequestMode): Promise<boolean> {
  return fetch(address, { method: 'HEAD', mode, credentials: 'omit' }).then(
    () => true,
    () => false,
  );
}

/** Of any error that loading a file may throw. */
export function troubleOf(error: unknown): Trouble {
  // This is how a policy without 'wasm-unsafe-eval' shows.
  if (error instanceof WebAssembly.CompileError && /CSP|Content Security/i.test(error.message))
    return 'refused-by-page';

  const cause = error instanceof Error ? error.cause : undefined;
  return typeof cause === 'string' ? (cause as Trouble) : 'unreachable';
}
