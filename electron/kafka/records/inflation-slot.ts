import { copyBytes } from '../../helpers/copy.ts';
import { CLAIMED, DONE, UNCLAIMED } from '../../helpers/jobs.ts';
import { decompress, loadCodecs } from './codecs.ts';
import { ATTRIBUTES, BATCH_MAGIC, CODEC_MASK, entryEnd, MAGIC, RECORDS, viewOf } from './layout.ts';

const INPUT_BYTES = 512 * 1024;
const OUTPUT_BYTES = 2 * 1024 * 1024;
const MAX_ENTRIES = 4096;

// The table opens with these two, and then has a row for each entry.
const BUSY = 0;
const COUNT = 1;
const ROWS = 2;
const STATE = 0;
const INPUT_START = 1;
const OUTPUT_START = 2;
const OUTPUT_END = 3;
const ROW_SIZE = 4;
const TABLE_SIZE = ROWS + MAX_ENTRIES * ROW_SIZE;

/** Memory in which a helping thread decompresses some of a reader's next batches. */
export class InflationSlot {
  readonly memory: SharedArrayBuffer;
  private readonly input: Buffer;
  private readonly output: Buffer;
  private readonly table: Int32Array;
  /** The reader's: the row of each entry, by where it starts in the log. */
  private readonly rows = new Map<number, number>();

  constructor(memory = new SharedArrayBuffer(INPUT_BYTES + OUTPUT_BYTES + TABLE_SIZE * 4)) {
    this.memory = memory;
    this.input = Buffer.from(memory, 0, INPUT_BYTES);
    this.output = Buffer.from(memory, INPUT_BYTES, OUTPUT_BYTES);
    this.table = new Int32Array(memory, INPUT_BYTES + OUTPUT_BYTES);
  }

  /** The helper may still write here. */
  get isBusy(): boolean {
    return Atomics.load(this.table, BUSY) === 1;
  }

  /** Lends up to `count` entries from `start` on. False if not even one fits. */
  fill(log: Buffer, view: DataView, start: number, count: number): boolean {
    const { table, rows } = this;
    rows.clear();
    let at = start;
    while (rows.size < Math.min(count, MAX_ENTRIES) && log[at + MAGIC] === BATCH_MAGIC) {
      if (entryEnd(view, at) - start > INPUT_BYTES) break;
      const row = ROWS + rows.size * ROW_SIZE;
      rows.set(at, row);
      table[row + STATE] = UNCLAIMED;
      table[row + INPUT_START] = at - start;
      at = entryEnd(view, at);
    }
    copyBytes(log.subarray(start, at), this.input);
    table[COUNT] = rows.size;
    Atomics.store(table, BUSY, Math.min(rows.size, 1));
    return rows.size > 0;
  }

  /** The records of the entry at `header`, if the helper has them ready. They last until the next `fill`. */
  take(header: number): Buffer | undefined {
    const { table } = this;
    const row = this.rows.get(header);
    if (row === undefined || Atomics.compareExchange(table, row + STATE, UNCLAIMED, CLAIMED) !== DONE) return undefined;
    return this.output.subarray(table[row + OUTPUT_START], table[row + OUTPUT_END]);
  }

  /** The helper's part. */
  async inflate(): Promise<void> {
    const { table, input, output } = this;
    const view = viewOf(input);
    let filled = 0;
    try {
      for (let row = ROWS + (table[COUNT]! - 1) * ROW_SIZE; row >= ROWS; row -= ROW_SIZE) {
        const header = table[row + INPUT_START]!;
        const codec = view.getInt16(header + ATTRIBUTES) & CODEC_MASK;
        if (codec === 0) continue;
        await loadCodecs(1 << codec);
        if (Atomics.compareExchange(table, row + STATE, UNCLAIMED, CLAIMED) !== UNCLAIMED) return;
        table[row + OUTPUT_START] = filled;
        // The codecs' native code takes no shared memory.
        const stored = Buffer.allocUnsafe(entryEnd(view, header) - header - RECORDS);
        copyBytes(input.subarray(header + RECORDS, entryEnd(view, header)), stored);
        for (const piece of decompress(codec, stored)) {
          copyBytes(piece, output, filled);
          filled += piece.length;
        }
        table[row + OUTPUT_END] = filled;
        Atomics.store(table, row + STATE, DONE);
      }
    } catch {
      // The batch is damaged or too large for the slot. The reader will come to it, and say so if need be.
    } finally {
      Atomics.store(table, BUSY, 0);
    }
  }
}
