import { isUtf8 } from 'node:buffer';
import { JsonOutput } from '../serdes/json/output.ts';
import { QUOTE, SPACE, ZERO } from '../serdes/json/syntax.ts';

const BACKSLASH = 0x5c;
const WORD = 4;
const LOW_DIGITS = 9;
const LOW_LIMIT = 10 ** LOW_DIGITS;

/** ASCII that is written often, in words. */
export class Fragment {
  readonly length: number;
  readonly words: Int32Array;

  constructor(text: string) {
    const padded = Buffer.alloc(Math.ceil(text.length / WORD) * WORD);
    this.length = padded.write(text);
    this.words = Int32Array.from({ length: padded.length / WORD }, (_, word) => padded.readInt32LE(word * WORD));
  }
}

/** Lines of JSON, put together from short pieces. For those, loops here beat a call into Node. */
export class LineOutput extends JsonOutput {
  private view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);

  /** Comes before all that follows but `text`. A fragment needs three bytes more than its length. */
  override reserve(count: number): void {
    if (this.length + count <= this.bytes.length) return;
    super.reserve(count);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length);
  }

  text(text: string): void {
    this.reserve(Buffer.byteLength(text));
    this.length += this.bytes.write(text, this.length);
  }

  fragment({ words, length }: Fragment): void {
    const { view, length: at } = this;
    for (let word = 0; word < words.length; word++) view.setInt32(at + word * WORD, words[word]!, true);
    this.length = at + length;
  }

  /** From 0 to 2^53. */
  wholeNumber(number: number): void {
    if (number < LOW_LIMIT) {
      this.digits(number | 0, 1);
      return;
    }
    const low = number % LOW_LIMIT;
    this.digits(((number - low) / LOW_LIMIT) | 0, 1);
    this.digits(low | 0, LOW_DIGITS);
  }

  /** Copies bytes, unless there is a control character among them, such as a line's end. */
  oneLine(source: DataView, start: number, end: number): boolean {
    const { view } = this;
    let [from, to, controls] = [start, this.length, 0];
    for (; from + WORD <= end; from += WORD, to += WORD) {
      const four = source.getInt32(from, true);
      controls |= (four - 0x20202020) & ~four;
      view.setInt32(to, four, true);
    }
    for (; from < end; from++, to++) {
      const byte = source.getUint8(from);
      controls |= (byte - SPACE) & ~byte & 0x80;
      view.setUint8(to, byte);
    }
    if ((controls & 0x80808080) !== 0) return false;
    this.length = to;
    return true;
  }

  /** Writes bytes as a string, in up to twice their room, unless they are not UTF-8 or hold a control character. */
  quoted(source: Buffer, start: number, end: number): boolean {
    const { bytes } = this;
    let [to, seen] = [this.length, 0];
    bytes[to++] = QUOTE;
    for (let from = start; from < end; from++) {
      const byte = source[from]!;
      if (byte < SPACE) return false;
      if (byte === QUOTE || byte === BACKSLASH) bytes[to++] = BACKSLASH;
      bytes[to++] = byte;
      seen |= byte;
    }
    if (seen >= 0x80 && !isUtf8(source.subarray(start, end))) return false;
    bytes[to++] = QUOTE;
    this.length = to;
    return true;
  }

  private digits(number: number, atLeast: number): void {
    const { bytes, length } = this;
    let count = atLeast;
    if (count < LOW_DIGITS) for (let limit = 10; number >= limit; limit *= 10) count++;
    for (let at = length + count - 1, rest = number; at >= length; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length = length + count;
  }
}
