/** A text area holds every line break as LF. */
export function asShown(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** Where in `text` the first `count` characters of what is shown end. */
function indexAfter(text: string, count: number): number {
  let at = 0;
  for (let seen = 0; seen < count; seen++) at += text.startsWith('\r\n', at) ? 2 : 1;
  return at;
}

/** Makes the edit that turned what was shown into `edited`, and keeps the line breaks outside it as they were. */
export function applyEdit(text: string, edited: string): string {
  if (!text.includes('\r')) return edited;
  if (!/\r(?!\n)|(?<!\r)\n/.test(text)) return edited.replaceAll('\n', '\r\n');
  const shown = asShown(text);
  const most = Math.min(shown.length, edited.length);
  let head = 0;
  while (head < most && shown[head] === edited[head]) head++;
  let tail = 0;
  while (head + tail < most && shown.at(-1 - tail) === edited.at(-1 - tail)) tail++;
  const before = text.slice(0, indexAfter(text, head));
  const rest = edited.slice(head, edited.length - tail) + text.slice(indexAfter(text, shown.length - tail));
  // A CR and an LF that meet would be one line break where two are shown.
  return before.endsWith('\r') && rest.startsWith('\n') ? `${before}\r${rest}` : before + rest;
}
