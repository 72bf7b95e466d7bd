const SURVEYED_BYTES = 32 * 1024;
const RARE_SHARE = 1 / 24;
const MIN_PART = 4;
const MAX_PART = 7;

/**
 * A part of `needle` that is quick to find in such bytes, or else all of it. Node finds fewer than eight bytes by
 * their first one, with memchr, which is many times faster than its general search if that byte is rare.
 */
export function quickestPart(needle: Buffer, typicalBytes: Buffer): Buffer {
  const surveyed = typicalBytes.subarray(0, SURVEYED_BYTES);
  const counts = new Uint32Array(256);
  for (const byte of surveyed) counts[byte]!++;
  let best = 0;
  for (let at = 1; at + MIN_PART <= needle.length; at++) if (counts[needle[at]!]! < counts[needle[best]!]!) best = at;
  const part = needle.subarray(best, best + MAX_PART);
  const isSelective = surveyed.indexOf(part) === surveyed.indexOf(needle) + (surveyed.includes(needle) ? best : 0);
  return isSelective && counts[needle[best]!]! <= surveyed.length * RARE_SHARE ? part : needle;
}

/** Finds bytes in records that are asked about in order. One native search runs on through all that lack them. */
export class ByteSearch {
  private readonly needle: Buffer;
  private readonly mayPrecede: (byte: number) => boolean;
  private bytes: Buffer | undefined = undefined;
  /** Nothing starts from `from` up to `next`. */
  private from = 0;
  private next = 0;

  /** A find counts only if `mayPrecede` holds of the byte after it. */
  constructor(needle: Buffer, mayPrecede: (byte: number) => boolean = () => true) {
    this.needle = needle;
    this.mayPrecede = mayPrecede;
  }

  occursIn(bytes: Buffer, start: number, end: number): boolean {
    return this.nextFrom(bytes, start) < end;
  }

  /** Where it next starts, or the end of the bytes. */
  nextFrom(bytes: Buffer, start: number): number {
    if (bytes !== this.bytes || start > this.next || start < this.from) {
      const { needle } = this;
      let found = bytes.indexOf(needle, start);
      while (found >= 0 && !this.mayPrecede(bytes[found + needle.length] ?? 0))
        found = bytes.indexOf(needle, found + 1);
      this.bytes = bytes;
      this.from = start;
      this.next = found < 0 ? bytes.length : found;
    }
    return this.next;
  }
}
