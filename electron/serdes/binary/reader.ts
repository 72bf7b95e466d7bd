import { LIMITS, limitError } from '../../../shared/limits.ts';
import { type JsonOutput, viewOf } from '../json/output.ts';
import { Undecodable } from '../undecodable.ts';

const SMALLEST_PAYLOAD = 100;
const TRUNCATED = new Undecodable('The payload ends in the middle of a value.');
const LONG_VARINT = new Undecodable('The payload has a number of more than 64 bits.');
const TOO_DEEP = new Undecodable(limitError('jsonDepth', 'The value').message);
const TOO_LARGE = new Undecodable(limitError('decodedSize', 'The value').message);
const GROWS_TOO_MUCH = new Undecodable(limitError('decodedGrowth', 'The value').message);

const halves = new DataView(new ArrayBuffer(8));

/** A bigint only where a number would not do. */
export function joinSigned(low: number, high: number): number | bigint {
  if (high > -0x200000 && high < 0x200000) return high * 2 ** 32 + (low >>> 0);
  halves.setInt32(0, low, true);
  halves.setInt32(4, high, true);
  return halves.getBigInt64(0, true);
}

export function joinUnsigned(low: number, high: number): number | bigint {
  return high >= 0 ? joinSigned(low, high) : BigInt.asUintN(64, BigInt(joinSigned(low, high)));
}

/** Reads one payload after another in place. Every read is checked against `end`, and throws `Undecodable`. */
export class BinaryReader {
  bytes: Buffer = Buffer.alloc(0);
  view: DataView = viewOf(this.bytes);
  position = 0;
  end = 0;
  /** The upper 32 bits of the last varint. */
  high = 0;
  private depth = 0;
  private outputLimit = 0;
  private pastOutputLimit = TOO_LARGE;

  open(bytes: Buffer, start: number, end: number, output: JsonOutput): void {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = viewOf(bytes);
    }
    this.position = start;
    this.end = end;
    this.depth = 0;
    const grown = Math.max(end - start, SMALLEST_PAYLOAD) * LIMITS.decodedGrowth.max;
    this.outputLimit = output.length + Math.min(grown, LIMITS.decodedSize.max);
    this.pastOutputLimit = grown < LIMITS.decodedSize.max ? GROWS_TOO_MUCH : TOO_LARGE;
  }

  /** Steps over `count` bytes, and gives where they start. */
  take(count: number): number {
    const { position } = this;
    if (count > this.end - position) throw TRUNCATED;
    this.position = position + count;
    return position;
  }

  /** The lower 32 bits, signed. */
  varint(): number {
    const { position } = this;
    const byte = position < this.end ? this.bytes[position]! : 0x80;
    if (byte >= 0x80) return this.longerVarint();
    this.position = position + 1;
    this.high = 0;
    return byte;
  }

  zigzag(): number | bigint {
    const low = this.varint();
    const { high } = this;
    const sign = -(low & 1);
    return high === 0 ? (low >>> 1) ^ sign : joinSigned(((low >>> 1) | (high << 31)) ^ sign, (high >>> 1) ^ sign);
  }

  /** Around an object or an array. */
  enter(): void {
    if (++this.depth > LIMITS.jsonDepth.max) throw TOO_DEEP;
  }

  leave(output: JsonOutput): void {
    this.depth--;
    this.checkRoom(output, 0);
  }

  /** Nulls and empty records take no bytes, so a short payload could otherwise fill the memory. */
  checkRoom(output: JsonOutput, count: number): void {
    if (output.length + count > this.outputLimit) throw this.pastOutputLimit;
  }

  private longerVarint(): number {
    const { bytes, end } = this;
    let { position } = this;
    let low = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      if (position >= end) throw TRUNCATED;
      const byte = bytes[position++]!;
      low |= (byte & 0x7f) << shift;
      if (byte < 0x80) {
        this.position = position;
        this.high = 0;
        return low;
      }
    }
    return this.restOfVarint(low, position);
  }

  private restOfVarint(lowest: number, start: number): number {
    const { bytes, end } = this;
    if (start >= end) throw TRUNCATED;
    let position = start;
    let byte = bytes[position++]!;
    const low = lowest | (byte << 28);
    let high = (byte & 0x7f) >> 4;
    for (let shift = 3; byte >= 0x80; shift += 7) {
      if (position >= end) throw TRUNCATED;
      byte = bytes[position++]!;
      if (shift === 31 && byte > 1) throw LONG_VARINT;
      high |= (byte & 0x7f) << shift;
    }
    this.position = position;
    this.high = high;
    return low;
  }
}
