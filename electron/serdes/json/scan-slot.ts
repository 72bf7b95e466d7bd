import { copyBytes } from '../../helpers/copy.ts';
import { CLAIMED, DONE, UNCLAIMED } from '../../helpers/jobs.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import { type JsonScanner, SLOT_SIZE } from './scanner.ts';

const TEXT_BYTES = 1024 * 1024;
const TABLE_SIZE = 256 * 1024;
/** Records are claimed in runs of about this size. Where the two threads meet, both may scan the same one. */
const RUN_BYTES = 16 * 1024;
const MOST_RUNS = 4096;

// The table opens with these, then has the state of each run, and then a row for each record.
const BUSY = 0;
const COUNT = 1;
/** Where the lent bytes start in the batch's. */
const SHIFT = 2;
/** A run has two to this power of records. */
const RUN_BITS = 3;
const STATES = 4;
/** A row's first slot holds the record's place, and the others those of its fields. */
const SOUND = 0;
const START = 1;
const END = 2;
const FIRST_ROW = Math.ceil((STATES + MOST_RUNS) / SLOT_SIZE);

/** Memory in which a helping thread checks the last records of a batch, and notes where their wanted fields lie. */
export class ScanSlot {
  readonly memory: SharedArrayBuffer;
  private readonly text: Buffer;
  private readonly table: Int32Array;
  /** The reader's: the first record that was lent, the slots in a row, and the run that it has come to. */
  private first = 0;
  private width = 0;
  private runBits = 0;
  private run = -1;
  private isRunDone = false;

  constructor(memory = new SharedArrayBuffer(TEXT_BYTES + TABLE_SIZE * 4)) {
    this.memory = memory;
    this.text = Buffer.from(memory, 0, TEXT_BYTES);
    this.table = new Int32Array(memory, TEXT_BYTES);
  }

  /** The helper may still write here. */
  get isBusy(): boolean {
    return Atomics.load(this.table, BUSY) === 1;
  }

  /** Lends as many of the batch's last records as fit. */
  fill(batch: RecordBatch, fields: number): void {
    const { table } = this;
    const { bytes, count } = batch;
    const shift = Math.max(0, bytes.length - TEXT_BYTES);
    const width = fields + 1;
    const first = Math.max(0, count - Math.floor((TABLE_SIZE / SLOT_SIZE - FIRST_ROW) / width));
    for (let index = first, at = FIRST_ROW * SLOT_SIZE; index < count; index++, at += width * SLOT_SIZE) {
      const start = batch.valueStart(index) - shift;
      const length = batch.valueLength(index);
      table[at + START] = length === ABSENT ? ABSENT : start;
      table[at + END] = start + length;
    }
    copyBytes(bytes.subarray(shift), this.text);
    const runs = Math.min(MOST_RUNS, Math.ceil(bytes.length / RUN_BYTES));
    const runBits = Math.max(0, Math.ceil(Math.log2((count - first) / runs)));
    table.fill(UNCLAIMED, STATES, STATES + runs);
    table[RUN_BITS] = runBits;
    table[COUNT] = count - first;
    table[SHIFT] = shift;
    [this.first, this.width, this.runBits, this.run] = [first, width, runBits, -1];
    Atomics.store(table, BUSY, 1);
  }

  /** Has `scanner` stand as if it had scanned this record and found no fault, if the helper has. Ask in order. */
  take(batch: RecordBatch, index: number, scanner: JsonScanner): boolean {
    const { table } = this;
    const lent = index - this.first;
    if (lent < 0) return false;
    if (lent >> this.runBits !== this.run) {
      this.run = lent >> this.runBits;
      this.isRunDone = Atomics.compareExchange(table, STATES + this.run, UNCLAIMED, CLAIMED) === DONE;
    }
    const row = FIRST_ROW + lent * this.width;
    if (!this.isRunDone || table[row * SLOT_SIZE + SOUND] === 0) return false;
    scanner.adopt(batch.bytes, batch.valueStart(index) + batch.valueLength(index), table, row + 1);
    return true;
  }

  /** The helper's part. */
  scan(scanner: JsonScanner): void {
    const { table } = this;
    try {
      const count = Atomics.load(table, COUNT);
      const runBits = table[RUN_BITS]!;
      for (let run = (count - 1) >> runBits; run >= 0; run--) {
        if (Atomics.compareExchange(table, STATES + run, UNCLAIMED, CLAIMED) !== UNCLAIMED) return;
        this.scanRun(scanner, run << runBits, Math.min(count, (run + 1) << runBits));
        Atomics.store(table, STATES + run, DONE);
      }
    } finally {
      Atomics.store(table, BUSY, 0);
    }
  }

  private scanRun(scanner: JsonScanner, from: number, to: number): void {
    const { table, text } = this;
    const width = scanner.tree.wanted.length + 1;
    const shift = table[SHIFT]!;
    for (let row = FIRST_ROW + from * width; row < FIRST_ROW + to * width; row += width) {
      const at = row * SLOT_SIZE;
      const start = table[at + START]!;
      const isSound = start >= 0 && scanner.scan(text, start, table[at + END]!) === undefined;
      table[at + SOUND] = isSound ? 1 : 0;
      if (isSound) scanner.copyFound(table, row + 1, shift);
    }
  }
}
