/** Finds bytes within one payload, by Horspool's method. In a short payload, that beats a call into Node. */
export class ExactSearch {
  private readonly needle: Buffer;
  /** How far the needle may move on, by the byte under its end. */
  private readonly shifts: Int32Array;

  constructor(needle: Buffer) {
    this.needle = needle;
    this.shifts = new Int32Array(256).fill(needle.length);
    for (let at = 0; at < needle.length - 1; at++) this.shifts[needle[at]!] = needle.length - 1 - at;
  }

  occursIn(bytes: Buffer, start: number, end: number): boolean {
    const { needle, shifts } = this;
    const last = needle.length - 1;
    for (let at = start + last; at < end; at += shifts[bytes[at]!]!) {
      let back = 0;
      while (back <= last && bytes[at - back] === needle[last - back]) back++;
      if (back > last) return true;
    }
    return false;
  }
}
