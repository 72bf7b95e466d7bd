import type { RiffleError } from '../../shared/errors.ts';
import { LogSpool } from '../results/log-spool.ts';
import type { RecordBatch, Transaction } from '../sources/record-batch.ts';
import { type KeptRecord, packKept, recordAt, splitKept, unpackKept } from './kept-records.ts';

/** The records that a browse has found, as their bytes, by row. */
export class FoundRecords {
  private readonly spool = new LogSpool<Buffer>({
    size: (packed) => packed.length,
    encode: (records) => Buffer.concat(records),
    decode: splitKept,
  });
  /** The rows that were kept while their transaction was open, unless it has since been committed. */
  private readonly doubtful = new Map<number, Transaction>();
  private readonly open = new Map<Transaction, number[]>();

  get count(): number {
    return this.spool.rowCount;
  }

  get obstacle(): RiffleError | undefined {
    return this.spool.obstacle;
  }

  add(batch: RecordBatch, index: number): void {
    const transaction = batch.transaction(index);
    if (transaction?.() === 'open') {
      const rows = this.open.get(transaction) ?? [];
      rows.push(this.count);
      this.open.set(transaction, rows);
      this.doubtful.set(this.count, transaction);
    }
    this.append(recordAt(batch, index));
  }

  append(record: KeptRecord): void {
    this.spool.append([packKept(record)]);
  }

  isOpen(row: number): boolean {
    return this.doubtful.get(row)?.() === 'open';
  }

  /** True if a row's transaction has ended since the last call. */
  settleTransactions(): boolean {
    const before = this.open.size;
    for (const [transaction, rows] of this.open) {
      const fate = transaction();
      if (fate !== 'open') this.open.delete(transaction);
      if (fate === 'committed') for (const row of rows) this.doubtful.delete(row);
    }
    return this.open.size < before;
  }

  /** The records from row `start` up to `end`, a few hundred kilobytes at a time. */
  *batches(start: number, end: number): Generator<KeptRecord[]> {
    let row = start;
    for (const packed of this.spool.batches(start, end)) {
      yield packed
        .flatMap(unpackKept)
        .map((record) => (this.doubtful.get(row++)?.() === 'aborted' ? { ...record, aborted: true } : record));
    }
  }

  ready(signal: AbortSignal): Promise<void> {
    return this.spool.ready(signal);
  }

  close(): void {
    this.spool.close();
  }
}
