import { entryLength, KEY_SLACK, keyPrecedes, keyStart, rowNumberOf } from './sort-keys.ts';
import { type SpilledBlock, SpilledBlocks } from './spilled-blocks.ts';

/** A merge holds one block of every run. */
const BLOCK_BYTES = 32 * 1024;
const MERGE_STEP = 4096;

interface Cursor {
  readonly blocks: readonly SpilledBlock[];
  nextBlock: number;
  entries: DataView;
  start: number;
  /** The first bytes of its key, which settle most comparisons. Infinite at the end of the run. */
  head: number;
}

function precedes(a: Cursor, b: Cursor): boolean {
  if (a.head !== b.head || a.head === Number.POSITIVE_INFINITY) return a.head < b.head;
  return keyPrecedes(a.entries, keyStart(a.start), b.entries, keyStart(b.start));
}

/** Stretches of `SortKeys`' entries in a temporary file, each in order. */
export class SortedRuns {
  private readonly file = new SpilledBlocks();
  private readonly runs: SpilledBlock[][] = [];
  private rowCount = 0;

  get isEmpty(): boolean {
    return this.rowCount === 0;
  }

  add(entries: DataView, starts: Uint32Array): void {
    const blocks: SpilledBlock[] = [];
    for (let next = 0; next < starts.length; ) {
      let [end, size] = [next, 0];
      while (end < starts.length && size < BLOCK_BYTES) size += entryLength(entries, starts[end++] as number);
      const block = new DataView(new ArrayBuffer(size + KEY_SLACK));
      for (let to = 0; next < end; next++) {
        const from = starts[next] as number;
        const length = entryLength(entries, from);
        for (let at = 0; at < length; at += KEY_SLACK) block.setUint32(to + at, entries.getUint32(from + at));
        to += length;
      }
      blocks.push(this.file.write(Buffer.from(block.buffer)));
    }
    if (blocks.length > 0) this.runs.push(blocks);
    this.rowCount += starts.length;
  }

  /** The rows' numbers. The runs play a tournament, in which a winner's successor replays only that winner's matches. */
  async merge(advance: (fraction: number) => Promise<void>): Promise<Int32Array> {
    const order = new Int32Array(this.rowCount);
    const cursors = this.runs.map((blocks) => this.open(blocks));
    const { length } = cursors;
    const winners = Int32Array.from({ length: 2 * length }, (_, node) => node - length);
    const play = (node: number): void => {
      const left = winners[2 * node] as number;
      const right = winners[2 * node + 1] as number;
      winners[node] = precedes(cursors[right] as Cursor, cursors[left] as Cursor) ? right : left;
    };
    const fill = (from: number, to: number): void => {
      for (let at = from; at < to; at++) {
        const run = winners[1] as number;
        const cursor = cursors[run] as Cursor;
        order[at] = rowNumberOf(cursor.entries, cursor.start);
        this.moveTo(cursor, cursor.start + entryLength(cursor.entries, cursor.start));
        for (let node = (length + run) >> 1; node > 0; node >>= 1) play(node);
      }
    };
    for (let node = length - 1; node > 0; node--) play(node);
    for (let at = 0; at < order.length; at += MERGE_STEP) {
      fill(at, Math.min(at + MERGE_STEP, order.length));
      await advance(at / order.length);
    }
    return order;
  }

  close(): void {
    this.file.close();
  }

  private open(blocks: readonly SpilledBlock[]): Cursor {
    const cursor = { blocks, nextBlock: 0, entries: new DataView(new ArrayBuffer(KEY_SLACK)), start: 0, head: 0 };
    this.moveTo(cursor, 0);
    return cursor;
  }

  private moveTo(cursor: Cursor, start: number): void {
    cursor.start = start;
    if (start === cursor.entries.byteLength - KEY_SLACK) {
      const block = cursor.blocks[cursor.nextBlock++];
      if (!block) {
        cursor.head = Number.POSITIVE_INFINITY;
        return;
      }
      const { buffer, byteOffset, length } = this.file.read(block);
      cursor.entries = new DataView(buffer, byteOffset, length);
      cursor.start = 0;
    }
    const key = keyStart(cursor.start);
    cursor.head = cursor.entries.getUint32(key) * 0x10000 + cursor.entries.getUint16(key + 4);
  }
}
