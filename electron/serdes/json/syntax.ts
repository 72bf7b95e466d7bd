import { LIMITS } from '../../../shared/limits.ts';

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const POINT = 0x2e;
export const ZERO = 0x30;
export const NINE = 0x39;
export const COLON = 0x3a;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
export const LETTER_F = 0x66;
export const LETTER_N = 0x6e;
export const LETTER_T = 0x74;
export const SPACE = 0x20;
export const BACKSLASH = 0x5c;

function word(text: string): number {
  return Buffer.from(text, 'latin1').readInt32LE();
}

const [TRUE, ALSE, NULL] = [word('true'), word('alse'), word('null')];
const SIMPLE_ESCAPES = new Set(Buffer.from('"\\/bfnrt'));
const HEX_DIGITS = new Set(Buffer.from('0123456789abcdefABCDEF'));
/** By a character's bytes in UTF-8, which allows only its shortest form. */
const LEAST_CODES = [0, 0, 0x80, 0x800, 0x1_0000];
const LAST_CODE = 0x10_ffff;
const MAX_DEPTH = LIMITS.jsonDepth.max;

export function isSurrogate(code: number): boolean {
  return code >> 11 === 0xd800 >> 11;
}

/**
 * Past the closing quote of a string's plain text, four bytes at a time. Otherwise the complement of where to go on
 * with more care. It is small enough to be inlined into the loops that call it.
 */
export const skipPlainText = (view: DataView, start: number, end: number): number => {
  let position = start | 0;
  for (const last = (end - 4) | 0; position <= last; position = (position + 4) | 0) {
    const four = view.getInt32(position, true);
    // A byte's top bit is set for a control character or a quote, for a backslash, and for non-ASCII.
    const special = (((four ^ 0x02020202) - 0x21212121) | ((four ^ 0x5c5c5c5c) - 0x01010101) | four) & 0x80808080;
    if (special !== 0) {
      position = (position + (3 - (Math.clz32(special & (0 - special)) >> 3))) | 0;
      return view.getUint8(position) === QUOTE ? (position + 1) | 0 : ~position;
    }
  }
  return ~position;
};

/** At least one. */
const skipDigits = (view: DataView, start: number, end: number): number => {
  let position = start | 0;
  for (const last = (end - 4) | 0; position <= last; position = (position + 4) | 0) {
    const values = view.getInt32(position, true) ^ 0x30303030;
    const others = ((values + 0x76767676) | values) & 0x80808080;
    if (others !== 0) {
      position = (position + (3 - (Math.clz32(others & (0 - others)) >> 3))) | 0;
      return position > start ? position : ~start;
    }
  }
  while (position < end && (view.getUint8(position) - ZERO) >>> 0 <= 9) position = (position + 1) | 0;
  return position > start ? position : ~start;
};

/**
 * Steps over JSON tokens in place, checking their syntax. Each step takes a position and returns the next one, or
 * the complement (`~position`) of the first byte that is wrong, so that a malformed record costs no exception.
 */
export class JsonSyntax {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = new DataView(new ArrayBuffer(0));
  /** No step passes this position. */
  end = 0;
  /** How often it has been opened. A position means the same bytes until this changes. */
  openings = 0;
  /** A string held bytes that are not UTF-8. */
  sawInvalidText = false;
  tooDeep = false;
  /** Some JSON, since this was made, had a line's end or a tab between its tokens. */
  sawLayout = false;

  open(bytes: Buffer, end: number): void {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    this.end = end;
    this.openings++;
    this.sawInvalidText = false;
    this.tooDeep = false;
  }

  /** Zero at the end, which no token starts with. */
  byteAt(position: number): number {
    return position < this.end ? this.bytes[position]! : 0;
  }

  skipSpace(start: number): number {
    const { bytes, end } = this;
    let position = start;
    for (; position < end; position++) {
      const byte = bytes[position]!;
      if (byte > SPACE || (byte !== SPACE && byte !== 0x0a && byte !== 0x0d && byte !== 0x09)) break;
      if (byte !== SPACE) this.sawLayout = true;
    }
    return position;
  }

  skipValue(position: number, depth: number): number {
    const byte = this.byteAt(position);
    if (byte === QUOTE) return this.skipString(position);
    if (byte <= NINE) return this.skipNumber(position);
    if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) return this.skipContainer(position, depth + 1);
    const start = byte === LETTER_F ? position + 1 : position;
    const expected = byte === LETTER_F ? ALSE : byte === LETTER_T ? TRUE : NULL;
    return start + 4 <= this.end && this.view.getInt32(start, true) === expected ? start + 4 : ~position;
  }

  /** `start` is at the opening quote. */
  skipString(start: number): number {
    const after = skipPlainText(this.view, start + 1, this.end);
    return after >= 0 ? after : this.skipRestOfString(~after);
  }

  skipRestOfString(start: number): number {
    for (let position = start; position < this.end; ) {
      const byte = this.bytes[position]!;
      if (byte === QUOTE) return position + 1;
      if (byte < SPACE) return ~position;
      position =
        byte === BACKSLASH ? this.skipEscape(position) : byte < 0x80 ? position + 1 : this.skipNonAscii(position);
      if (position < 0) return position;
      position = skipPlainText(this.view, position, this.end);
      if (position >= 0) return position;
      position = ~position;
    }
    return ~this.end;
  }

  /** From a member's opening quote to the start of its value. */
  skipName(start: number): number {
    const afterName = this.byteAt(start) === QUOTE ? this.skipString(start) : ~start;
    if (afterName < 0) return afterName;
    const colon = this.skipSpace(afterName);
    return this.byteAt(colon) === COLON ? this.skipSpace(colon + 1) : ~colon;
  }

  /** Checks one character here, as a call into Node for each record would cost more than scanning it. */
  private skipNonAscii(start: number): number {
    const first = this.bytes[start]!;
    const size = Math.clz32(~first << 24);
    let code = first & (0x7f >> size);
    let position = start + 1;
    for (; position < start + size && (this.byteAt(position) & 0xc0) === 0x80; position++)
      code = (code << 6) | (this.bytes[position]! & 0x3f);
    const isWhole = size >= 2 && size <= 4 && position === start + size;
    if (!isWhole || code < LEAST_CODES[size]! || code > LAST_CODE || isSurrogate(code)) this.sawInvalidText = true;
    return position;
  }

  private skipEscape(backslash: number): number {
    const letter = this.byteAt(backslash + 1);
    if (letter !== 0x75) return SIMPLE_ESCAPES.has(letter) ? backslash + 2 : ~(backslash + 1);
    for (let position = backslash + 2; position < backslash + 6; position++) {
      if (!HEX_DIGITS.has(this.byteAt(position))) return ~position;
    }
    return backslash + 6;
  }

  skipNumber(start: number): number {
    const { view } = this;
    const end = this.end | 0;
    const first = start < end && view.getUint8(start) === MINUS ? (start + 1) | 0 : start | 0;
    const position = skipDigits(view, first, end);
    if (position < 0) return position;
    if (view.getUint8(first) === ZERO && position > ((first + 1) | 0)) return (first + 1) | 0;
    return position < end && view.getUint8(position) === COMMA ? position : this.skipFraction(position) | 0;
  }

  private skipFraction(start: number): number {
    const position = this.byteAt(start) === POINT ? skipDigits(this.view, start + 1, this.end) : start;
    return position >= 0 && (this.byteAt(position) | 0x20) === 0x65 ? this.skipExponent(position + 1) : position;
  }

  private skipExponent(start: number): number {
    const sign = this.byteAt(start);
    return skipDigits(this.view, sign === MINUS || sign === 0x2b ? start + 1 : start, this.end);
  }

  private skipContainer(start: number, depth: number): number {
    if (depth > MAX_DEPTH) {
      this.tooDeep = true;
      return ~start;
    }
    const isObject = this.bytes[start] === OPEN_OBJECT;
    const close = isObject ? CLOSE_OBJECT : CLOSE_ARRAY;
    let position = this.skipSpace(start + 1);
    if (this.byteAt(position) === close) return position + 1;
    for (;;) {
      if (isObject) position = this.skipName(position);
      if (position >= 0) position = this.skipValue(position, depth);
      if (position < 0) return position;
      position = this.skipSpace(position);
      const byte = this.byteAt(position);
      if (byte !== COMMA) return byte === close ? position + 1 : ~position;
      position = this.skipSpace(position + 1);
    }
  }
}
