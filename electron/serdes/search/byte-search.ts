/** Gives a place within the first find from `from` on, or else the end of the bytes. */
export type Finder = (bytes: Buffer, from: number) => number;

/** Finds bytes in records that are asked about in order. One search runs on through all that lack them. */
export class ByteSearch {
  private readonly finders: readonly Finder[];
  private bytes: Buffer | undefined = undefined;
  /** Each finder has nothing from `from` up to its place in `found`. */
  private from = 0;
  private readonly found: Int32Array;
  private first = -1;

  constructor(finders: readonly Finder[]) {
    this.finders = finders;
    this.found = new Int32Array(finders.length);
  }

  /** The nearest of the finders' next finds. */
  nextFrom(bytes: Buffer, start: number): number {
    const isKnown = bytes === this.bytes && start >= this.from;
    if (isKnown && start <= this.first) return this.first;
    const { finders, found } = this;
    let first = bytes.length;
    for (let index = 0; index < finders.length; index++) {
      if (!isKnown || found[index]! < start) found[index] = finders[index]!(bytes, start);
      first = Math.min(first, found[index]!);
    }
    this.bytes = bytes;
    this.from = start;
    this.first = first;
    return first;
  }
}
