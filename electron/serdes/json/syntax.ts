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

function tableOf(members: string): Uint8Array {
  return Uint8Array.from({ length: 0x100 }, (_, byte) => Number(members.includes(String.fromCharCode(byte))));
}

const [TRUE, ALSE, NULL] = [word('true'), word('alse'), word('null')];
const SIMPLE_ESCAPES = tableOf('"\\/bfnrt');
const HEX_DIGITS = tableOf('0123456789abcdefABCDEF');
const MAX_DEPTH = LIMITS.jsonDepth.max;

export function isSurrogate(code: number): boolean {
  return code >> 11 === 0xd800 >> 11;
}

/** How many of these four bytes, lowest first, are a character beyond ASCII in its shortest form. Zero if none are. */
const characterSize = (four: number): number => {
  if ((four & 0xc0e0) === 0x80c0) return (four & 0x1e) === 0 ? 0 : 2;
  // These bits tell one that needs no three bytes, and a surrogate.
  if ((four & 0xc0c0f0) === 0x8080e0) return (four & 0x200f) === 0 || (four & 0x200f) === 0x200d ? 0 : 3;
  const plane = ((four & 7) << 2) | ((four >> 12) & 3);
  return (four & 0xc0c0c0f8) === (0x808080f0 | 0) && plane >= 1 && plane <= 16 ? 4 : 0;
};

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

  /** It checks UTF-8 itself, as a call into Node for each record would cost more than scanning it. */
  skipRestOfString(start: number): number {
    const { view } = this;
    const end = this.end | 0;
    for (let position = start | 0; position < end; ) {
      const four = position + 4 <= end ? view.getInt32(position, true) : this.lastBytes(position) | 0;
      const byte = four & 0xff;
      if (byte >= 0x80) {
        const size = characterSize(four);
        if (size === 0) this.sawInvalidText = true;
        position = (position + (size || 1)) | 0;
      } else if (byte === BACKSLASH) {
        position = this.skipEscape(position, (four >> 8) & 0xff) | 0;
        if (position < 0) return position;
      } else if (byte === QUOTE) return (position + 1) | 0;
      else if (byte < SPACE) return ~position;
      else {
        position = skipPlainText(view, (position + 1) | 0, end);
        if (position >= 0) return position;
        position = ~position;
      }
    }
    return ~end;
  }

  /** From a member's opening quote to the start of its value. */
  skipName(start: number): number {
    const afterName = this.byteAt(start) === QUOTE ? this.skipString(start) : ~start;
    if (afterName < 0) return afterName;
    const colon = this.skipSpace(afterName);
    return this.byteAt(colon) === COLON ? this.skipSpace(colon + 1) : ~colon;
  }

  /** The fewer than four that are left, as a word. */
  private lastBytes(start: number): number {
    return this.byteAt(start) | (this.byteAt(start + 1) << 8) | (this.byteAt(start + 2) << 16);
  }

  private skipEscape(backslash: number, letter: number): number {
    if (letter !== 0x75) return SIMPLE_ESCAPES[letter] ? backslash + 2 : ~(backslash + 1);
    const four = backslash + 6 <= this.end ? this.view.getInt32(backslash + 2, true) : 0;
    const low = HEX_DIGITS[four & 0xff]! & HEX_DIGITS[(four >> 8) & 0xff]!;
    return low & HEX_DIGITS[(four >> 16) & 0xff]! & HEX_DIGITS[four >>> 24]!
      ? backslash + 6
      : this.notHex(backslash + 2);
  }

  private notHex(start: number): number {
    let position = start;
    while (HEX_DIGITS[this.byteAt(position)]) position++;
    return ~position;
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
