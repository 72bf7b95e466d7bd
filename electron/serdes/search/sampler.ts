const WORD_BYTES = 4;
const SLOT_BITS = 12;
/** With more, most words would land in a slot that is taken. */
const MOST_GRAMS = 256;

/** Four bytes of a needle, which lie `offset` into it. */
interface Gram {
  readonly word: number;
  readonly offset: number;
  readonly needle: Uint8Array;
}

const slotOf = (word: number): number => Math.imul(word, 0x9e3779b1 | 0) >>> (32 - SLOT_BITS);

const markAt = (view: DataView, marks: Uint8Array, ignored: number, at: number): number =>
  marks[slotOf(view.getInt32(at | 0, true) | ignored)]!;

/** Steps over samples whose slots are empty, four at a time. No step waits for the last, as Horspool's must. */
function skipUnmarked(
  view: DataView,
  marks: Uint8Array,
  bits: number,
  start: number,
  end: number,
  step: number,
): number {
  const ignored = bits | 0;
  const stride = step | 0;
  const last = end | 0;
  const twice = (stride + stride) | 0;
  const thrice = (twice + stride) | 0;
  let at = start | 0;
  for (const lastFour = (last - thrice) | 0; at <= lastFour; at = (at + twice + twice) | 0) {
    const marked =
      markAt(view, marks, ignored, at) |
      (markAt(view, marks, ignored, at + stride) << 1) |
      (markAt(view, marks, ignored, at + twice) << 2) |
      (markAt(view, marks, ignored, at + thrice) << 3);
    if (marked !== 0) return (at + Math.imul(31 - Math.clz32(marked & (0 - marked)), stride)) | 0;
  }
  while (at <= last && markAt(view, marks, ignored, at) === 0) at = (at + stride) | 0;
  return at;
}

/**
 * Finds any of some needles by looking at only every few bytes: wherever a needle lies, one of the samples falls inside
 * it. That is three times as fast as Node's search, unless the needle opens with a rare byte.
 */
export class Sampler {
  private readonly needles: readonly Uint8Array[];
  private readonly fold: number;
  /** The bits of a word that make no difference. */
  private readonly ignored: number;
  private readonly stride: number;
  private readonly marks = new Uint8Array(1 << SLOT_BITS);
  /** By slot. Those that would start a needle earliest come first. */
  private readonly grams = new Array<Gram[] | undefined>(1 << SLOT_BITS);
  private bytes: Buffer | undefined = undefined;
  private view: DataView = new DataView(new ArrayBuffer(0));

  /** Bytes count as equal if they differ only in the bits of `fold`. */
  constructor(needles: readonly Uint8Array[], fold = 0) {
    const shortest = Math.min(...needles.map(({ length }) => length));
    this.needles = needles.map((needle) => Uint8Array.from(needle, (byte) => byte | fold));
    this.fold = fold;
    this.ignored = Math.imul(fold, 0x01010101) | (shortest < WORD_BYTES ? -1 << (8 * shortest) : 0);
    this.stride = Math.max(1, Math.min(shortest - WORD_BYTES + 1, Math.floor(MOST_GRAMS / needles.length)));
    for (let offset = this.stride - 1; offset >= 0; offset--) {
      for (const needle of this.needles) {
        const word = Buffer.concat([needle.subarray(offset)], WORD_BYTES).readInt32LE() | this.ignored;
        this.marks[slotOf(word)] = 1;
        this.grams[slotOf(word)] ??= [];
        this.grams[slotOf(word)]!.push({ word, offset, needle });
      }
    }
  }

  /** Where the first needle from `from` on starts, or else the end of the bytes. It may miss those from `to` on. */
  find(bytes: Buffer, from: number, to: number): number {
    if (bytes !== this.bytes) {
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    }
    const { view, marks, ignored, stride } = this;
    const last = Math.min(to + stride, bytes.length - WORD_BYTES);
    let at = from + stride - 1;
    for (; ; at += stride) {
      at = skipUnmarked(view, marks, ignored, at, last, stride);
      if (at > last) break;
      const word = view.getInt32(at, true) | ignored;
      const grams = this.grams[slotOf(word)]!;
      for (let index = 0; index < grams.length; index++) {
        const gram = grams[index]!;
        if (gram.word === word && this.isAt(gram.needle, bytes, at - gram.offset)) return at - gram.offset;
      }
    }
    // A needle that is shorter than a word may lie behind the last whole one.
    for (let start = Math.max(from, bytes.length - WORD_BYTES + 1); start < to; start++)
      for (const needle of this.needles) if (this.isAt(needle, bytes, start)) return start;
    return bytes.length;
  }

  private isAt(needle: Uint8Array, bytes: Buffer, start: number): boolean {
    if (start + needle.length > bytes.length) return false;
    for (let at = needle.length - 1; at >= 0; at--) if ((bytes[start + at]! | this.fold) !== needle[at]) return false;
    return true;
  }
}
