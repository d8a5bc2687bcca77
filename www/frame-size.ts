/** Fits the site's own iframes to their content. */

const TALLEST_FRAME_PX = 10_000;

type FrameMessage = MessageEvent<{ type?: string; height?: number } | null>;

export function fitFrames(base: string): void {
  window.addEventListener('message', (message: FrameMessage) => resize(base, message));
}

function resize(base: string, { source, origin, data }: FrameMessage): void {
  // A sandboxed frame has the origin "null".
  const mayBeOurs = origin === new URL(base).origin || origin === 'null';
  if (data?.type !== 'scd-resize' || !mayBeOurs) return;

  const frames = [...document.querySelectorAll('iframe')];
  const frame = frames.find((one) => one.contentWindow === source && one.src.startsWith(base));
  if (frame) frame.style.height = `${Math.min(Number(data.height), TALLEST_FRAME_PX)}px`;
}
