import { BACKSLASH, isSurrogate, type JsonSyntax, NINE } from './syntax.ts';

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

const LETTER_U = 0x75;
/** By the letter after the backslash. */
const UNESCAPED = Uint8Array.from({ length: 0x80 }, (_, letter) => letter);
for (const letter of 'bfnrt') UNESCAPED[letter.charCodeAt(0)] = JSON.parse(`"\\${letter}"`).charCodeAt(0);

function hexValue(bytes: Buffer, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) value = (value << 4) | ((bytes[at]! & 0xf) + (bytes[at]! > NINE ? 9 : 0));
  return value;
}

/**
 * Writes the inside of a valid string token as UTF-8, which is never longer, and gives where that ends. It gives up at
 * an escaped surrogate.
 */
export function unescapeInto(
  target: Buffer,
  at: number,
  source: Buffer,
  start: number,
  end: number,
): number | undefined {
  let to = at;
  for (let from = start; from < end; from++) {
    if (source[from] !== BACKSLASH) target[to++] = source[from]!;
    else if (source[++from] !== LETTER_U) target[to++] = UNESCAPED[source[from]!]!;
    else {
      const code = hexValue(source, from + 1, from + 5);
      from += 4;
      if (isSurrogate(code)) return undefined;
      if (code >= 0x800) {
        target[to++] = 0xe0 | (code >> 12);
        target[to++] = 0x80 | ((code >> 6) & 0x3f);
      } else if (code >= 0x80) target[to++] = 0xc0 | (code >> 6);
      target[to++] = code < 0x80 ? code : 0x80 | (code & 0x3f);
    }
  }
  return to;
}
