import { isDeepStrictEqual } from 'node:util';
import type { BrowseStatus, RecordDetail, TopicView } from '../../shared/browse.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Column, Row } from '../../shared/result.ts';
import { RETRY_MILLIS } from '../decoding/outage.ts';
import { type ResultSnapshot, type ServedResult, SnapshotUses } from '../runs/served-result.ts';
import { batchOf } from '../sources/batch-of.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { FoundRecords } from './found-records.ts';
import { type KeptRecord, packKept, recordAt } from './kept-records.ts';
import type { PayloadDecoders } from './record-test.ts';
import { cellsOf, columnsFor, type DecodedRecord, decodeRecords, detailOf, rowOf } from './rows.ts';

const AUTO = { key: { kind: 'auto' }, value: { kind: 'auto' } } as const;
const SAMPLED_PER_BATCH = 100;
const PACKED_BYTES_PER_CALL = 2 * 1024 * 1024;

export type Presentation = Pick<TopicView, 'columns' | 'decoders'>;
type OpenDecoders = (choice: TopicView['decoders'], sample: readonly RecordBatch[]) => Promise<PayloadDecoders>;

function countFaults(decoded: readonly DecodedRecord[]): number {
  return decoded.flatMap(({ key, value }) => [key, value]).filter(({ fault }) => fault !== undefined).length;
}

/** The first records of a batch, in bytes of their own. */
function sampleOf(batch: RecordBatch): RecordBatch {
  const records = Array.from({ length: Math.min(batch.count, SAMPLED_PER_BATCH) }, (_, index) =>
    recordAt(batch, index),
  );
  const copied = records.map((record) => ({
    ...record,
    headers: record.headers.map(([name, value]) => [name, value && Buffer.from(value)] as const),
  }));
  return batchOf(batch.partition, 0n, copied);
}

/** A browse's result. It keeps bytes, and decodes only the rows that are asked for. */
export class BrowseResult implements ServedResult {
  readonly shape = { kind: 'log' } as const;
  readonly found = new FoundRecords();
  columns: readonly Column[];
  generation = 0;

  private readonly open: OpenDecoders;
  private readonly onChange: () => void;
  private presentation: Presentation;
  private lastAsked: Presentation | undefined;
  private sample: readonly RecordBatch[] | undefined;
  /** Set before there is any row. */
  private decoders: Promise<PayloadDecoders> | undefined;
  private guessers: PayloadDecoders | undefined;
  private retry: NodeJS.Timeout | undefined;
  private readonly snapshots = new SnapshotUses();

  constructor(presentation: Presentation, open: OpenDecoders, onChange: () => void) {
    this.presentation = presentation;
    this.columns = columnsFor(presentation.columns);
    this.open = open;
    this.onChange = onChange;
  }

  get rowCount(): number {
    return this.found.count;
  }

  get version(): number {
    return this.rowCount + this.generation;
  }

  get guessed(): BrowseStatus['guessed'] {
    return this.guessers && { key: this.guessers.key.kind, value: this.guessers.value.kind };
  }

  get obstacle(): RiffleError | undefined {
    return this.found.obstacle;
  }

  /** Guesses from these records whenever decoders are chosen. */
  async openDecoders(sample: readonly RecordBatch[]): Promise<PayloadDecoders> {
    const chosen = this.presentation.decoders;
    this.sample = sample.map(sampleOf);
    const opening = this.open(chosen, this.sample);
    this.decoders = opening;
    const guessing = isDeepStrictEqual(chosen, AUTO) ? opening : this.open(AUTO, this.sample);
    const [decoders, guessers] = await Promise.all([opening, guessing]);
    this.guessers = guessers;
    return decoders;
  }

  /** Nothing changes if the decoders cannot be opened. */
  async show(presentation: Presentation): Promise<void> {
    this.lastAsked = presentation;
    if (this.sample && !isDeepStrictEqual(presentation.decoders, this.presentation.decoders)) {
      const opening = this.open(presentation.decoders, this.sample);
      await opening;
      if (this.lastAsked !== presentation) return;
      this.decoders = opening;
    }
    this.presentation = presentation;
    this.columns = columnsFor(presentation.columns);
    this.refresh();
  }

  /** The rows stay where they are, but their cells have changed. */
  refresh(): void {
    this.generation++;
    this.onChange();
  }

  async rows(start: number, count: number): Promise<Row[]> {
    const { decoders, presentation, found } = this;
    const rows: Row[] = [];
    for (const records of found.batches(start, Math.min(start + count, found.count))) {
      for (const decoded of await this.decode(records, decoders))
        rows.push(rowOf(decoded, presentation.columns, found.isOpen(start + rows.length)));
    }
    return rows;
  }

  async record(row: number): Promise<RecordDetail> {
    const [records] = this.found.batches(row, row + 1);
    if (!records) throw new RiffleError('INVALID_RANGE', `The result has no row ${row + 1}.`);
    const [decoded] = await this.decode(records, this.decoders);
    return detailOf(decoded!, this.found.isOpen(row));
  }

  /** For sending again, so a record that may yet be aborted is marked as if it had been. */
  packed(start: number, count: number): Uint8Array {
    const parts: Buffer[] = [];
    let size = 0;
    for (const records of this.found.batches(start, start + count)) {
      for (const record of records) {
        const packed = packKept({ ...record, aborted: record.aborted || this.found.isOpen(start + parts.length) });
        parts.push(packed);
        size += packed.length;
      }
      if (size >= PACKED_BYTES_PER_CALL) break;
    }
    return Buffer.concat(parts);
  }

  withSnapshot<Value>(
    use: (snapshot: ResultSnapshot) => Promise<Value>,
    { start, end } = { start: 0, end: this.rowCount },
  ): Promise<Value> {
    const { columns, found, decoders, presentation } = this;
    async function* batches(): AsyncGenerator<Row[]> {
      for (const records of found.batches(start, end)) {
        const decoded = await decodeRecords(records, await decoders!);
        yield decoded.map((each) => ({ cells: cellsOf(each, presentation.columns) }));
      }
    }
    return this.snapshots.add(use({ columns, rowCount: end - start, batches: batches() }));
  }

  async close(): Promise<void> {
    await this.snapshots.ended();
    clearTimeout(this.retry);
    this.found.close();
  }

  /** While records wait for the registry, some of them are tried again, and the rows refreshed once they decode. */
  private async decode(records: readonly KeptRecord[], opening: typeof this.decoders): Promise<DecodedRecord[]> {
    const decoders = await opening!;
    const decoded = await decodeRecords(records, decoders);
    const faults = countFaults(decoded);
    if (faults > 0 && (decoders.key.awaitsRegistry || decoders.value.awaitsRegistry) && !this.retry) {
      this.retry = setTimeout(async () => {
        this.retry = undefined;
        const again = await this.decode(records, this.decoders).catch(() => decoded);
        if (countFaults(again) < faults) this.refresh();
      }, RETRY_MILLIS).unref();
    }
    return decoded;
  }
}
