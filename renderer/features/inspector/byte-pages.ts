import { withSymbols } from '../values/display.ts';
import { hexDump } from '../values/hex-dump.ts';

export const PAGE_BYTES = { Raw: 16_384, Hex: 2048 };
export type ByteView = keyof typeof PAGE_BYTES;

const HEX_WIDTH = 8;
const MAX_CONTINUATION_BYTES = 3;

/** Moves on past the rest of a character. */
function characterStart(bytes: Uint8Array, position: number): number {
  let at = position;
  while (at > 0 && at < position + MAX_CONTINUATION_BYTES && ((bytes[at] ?? 0) & 0xc0) === 0x80) at++;
  return at;
}

export function pageText(bytes: Uint8Array, view: ByteView, page: number): string {
  const [start, end] = [page * PAGE_BYTES[view], (page + 1) * PAGE_BYTES[view]];
  if (view === 'Hex') return hexDump(bytes.subarray(start, end), start, HEX_WIDTH);
  const part = bytes.subarray(characterStart(bytes, start), characterStart(bytes, end));
  return withSymbols(new TextDecoder('utf-8', { ignoreBOM: true }).decode(part), /[^\P{Cc}\n\t]/gu);
}
