import type { JsonSyntax } from './syntax.ts';

const SLOT_BITS = 12;
const MAX_WORDS = 8;

/** The last token seen in each slot, and what it decoded to. */
const lengths = new Int32Array(1 << SLOT_BITS);
const words = new Int32Array(MAX_WORDS << SLOT_BITS);
const texts = new Array<string>(1 << SLOT_BITS).fill('');

function decode(bytes: Buffer, start: number, end: number): string {
  const text = bytes.toString('utf8', start + 1, end - 1);
  return text.includes('\\') ? (JSON.parse(`"${text}"`) as string) : text;
}

/**
 * The text of a valid string token, whose quotes lie within `start` and `end`. Names and group keys repeat, and
 * finding a short one by its bytes costs a fraction of decoding it and of hashing it again in a Map.
 */
export function readString({ bytes, view }: JsonSyntax, start: number, end: number): string {
  const length = end - start;
  if (length < 4) return length === 2 ? '' : String.fromCharCode(bytes[start + 1]!);
  if (length > MAX_WORDS * 4) return decode(bytes, start, end);
  // The last word overlaps the one before it, so that nothing is read past the token.
  const last = end - 4;
  const lastWord = view.getInt32(last, true);
  let hash = lastWord;
  for (let position = start; position < last; position += 4)
    hash = Math.imul(hash, 0x01000193) ^ view.getInt32(position, true);
  const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
  let at = slot * MAX_WORDS;
  let same = lengths[slot] === length && words[at] === lastWord;
  words[at] = lastWord;
  for (let position = start; position < last; position += 4) {
    const word = view.getInt32(position, true);
    if (words[++at] !== word) {
      words[at] = word;
      same = false;
    }
  }
  if (!same) {
    lengths[slot] = length;
    texts[slot] = decode(bytes, start, end);
  }
  return texts[slot]!;
}
