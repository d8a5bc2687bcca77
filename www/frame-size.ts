/** Fits the site's own iframes to their content: what a frame says, and what `embed.js` does about it in the page around it. */

const TALLEST_FRAME_PX = 10_000;

type FrameMessage = MessageEvent<{ type?: string; height?: number } | null>;

// In the frame.

/** In our own form, and in those that Canvas, Embedly and WordPress listen for. */
export function reportHeights(): void {
  // They know a frame by the address that they gave it, which changes as the learner moves on.
  const firstAddress = location.href.split('#')[0];
  let wordPressSecret: string | undefined;

  const report = (): void => {
    wordPressSecret = /[#?&]secret=(\w+)/.exec(location.hash)?.[1] ?? wordPressSecret;
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height <= 0) return;

    const messages: unknown[] = [
      { type: 'scd-resize', height },
      { subject: 'lti.frameResize', height },
      JSON.stringify({ src: firstAddress, context: 'iframe.resize', height }),
    ];
    if (wordPressSecret) messages.push({ message: 'height', value: height, secret: wordPressSecret });
    for (const message of messages) window.parent.postMessage(message, '*');
  };

  report();
  new ResizeObserver(report).observe(document.body);
  // WordPress may add its secret once the frame has loaded.
  window.addEventListener('hashchange', report);
  window.addEventListener('message', ({ source, data }: FrameMessage) => {
    if (source === window.parent && data?.type === 'scd-measure') report();
  });
}

// In the page around it.

export function fitFrames(base: string): void {
  window.addEventListener('message', (message: FrameMessage) => resize(base, message));

  // A frame may have given its height before this script was there to hear it.
  for (const frame of ownFrames(base)) frame.contentWindow?.postMessage({ type: 'scd-measure' }, '*');
}

function resize(base: string, { source, origin, data }: FrameMessage): void {
  // A sandboxed frame has the origin "null".
  const mayBeOurs = origin === new URL(base).origin || origin === 'null';
  if (data?.type !== 'scd-resize' || !mayBeOurs) return;

  const frame = ownFrames(base).find((one) => one.contentWindow === source);
  if (frame) frame.style.height = `${Math.min(Number(data.height), TALLEST_FRAME_PX) + edges(frame)}px`;
}

function ownFrames(base: string): HTMLIFrameElement[] {
  return [...document.querySelectorAll('iframe')].filter((frame) => frame.src.startsWith(base));
}

/** What the frame's border and padding take of its height. */
function edges(frame: HTMLIFrameElement): number {
  const style = getComputedStyle(frame);
  if (style.boxSizing !== 'border-box') return 0;

  const widths = [style.borderTopWidth, style.borderBottomWidth, style.paddingTop, style.paddingBottom];
  return Math.ceil(widths.reduce((sum, width) => sum + parseFloat(width), 0));
}
