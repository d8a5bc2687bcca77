/**
 * A link carries an answer or a whole lesson in its fragment, which has room for them and is sent to
 * no server: `#answer=…`, `#lesson=…` or `#lesson=…&answer=…`.
 */

/** Adds the text's UTF-8 bytes, in the base 64 that is safe in an address. */
export function withShared(address: string, text: string): string {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  const answer = btoa(bytes.join('')).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `${address}${address.includes('#') ? '&' : '#'}answer=${answer}`;
}

/** A fragment that was cut short gives a text that the interface reports as damaged. */
export function sharedIn(fragment: string): string | undefined {
  const answer = /[#&]answer=(.*)/.exec(fragment)?.[1];
  if (answer === undefined) return undefined;
  try {
    const bytes = atob(answer.replaceAll('-', '+').replaceAll('_', '/'));
    return new TextDecoder().decode(Uint8Array.from(bytes, (letter) => letter.charCodeAt(0)));
  } catch {
    return '';
  }
}

/** The part of the fragment that carries a lesson, which only the engine can read. */
export function lessonIn(fragment: string): string | undefined {
  return /^#lesson=[^&#]*/.exec(fragment)?.[0];
}
