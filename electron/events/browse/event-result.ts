import type { Cell } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { ReadEvent } from '../../../shared/events.ts';
import type { Column, Row } from '../../../shared/result.ts';
import { shortenedRow } from '../../browse/rows.ts';
import { LogSpool } from '../../results/log-spool.ts';
import { type ResultSnapshot, type ServedResult, SnapshotUses } from '../../runs/served-result.ts';
import { eventCells, eventColumns, fieldsOf } from './event-rows.ts';
import { PACKED_READS, packRead, unpackRead } from './kept-events.ts';

export type Side = 'older' | 'newer';

/** Data keyed by ids has no end of fields. The Data column has them all. */
const MAX_FIELD_COLUMNS = 200;
const READ_AHEAD_ROWS = 250;
const ROWS_PER_BATCH = 500;

/**
 * An unbroken run of a stream's events, which grows at both ends. Each side has a spool, in the order of reading away
 * from where the view started. A row's key counts from that start, so it stays the same when rows are added above.
 */
export class EventResult implements ServedResult {
  readonly shape = { kind: 'log' } as const;
  readonly generation = 0;
  columns: readonly Column[] = eventColumns([]);
  readonly spools = { older: new LogSpool(PACKED_READS), newer: new LogSpool(PACKED_READS) };

  private readonly top: Side;
  private readonly bottom: Side;
  private readonly onNearEdge: (side: Side) => void;
  private readonly fields = new Map<string, number>();
  private readonly snapshots = new SnapshotUses();

  constructor(newestFirst: boolean, onNearEdge: (side: Side) => void) {
    this.top = newestFirst ? 'newer' : 'older';
    this.bottom = newestFirst ? 'older' : 'newer';
    this.onNearEdge = onNearEdge;
  }

  get above(): number {
    return this.spools[this.top].rowCount;
  }

  get rowCount(): number {
    return this.above + this.spools[this.bottom].rowCount;
  }

  get version(): number {
    return this.rowCount;
  }

  get obstacle(): RiffleError | undefined {
    return this.spools.older.obstacle ?? this.spools.newer.obstacle;
  }

  add(side: Side, reads: readonly ReadEvent[]): void {
    const { fields } = this;
    const known = fields.size;
    for (const { event } of reads) {
      if (!event || fields.size === MAX_FIELD_COLUMNS) continue;
      for (const { name } of fieldsOf(event.data)) {
        if (!fields.has(name) && fields.size < MAX_FIELD_COLUMNS) fields.set(name, fields.size);
      }
    }
    if (fields.size > known) this.columns = eventColumns(fields.keys());
    this.spools[side].append(reads.map(packRead));
  }

  rows(start: number, count: number): Row[] {
    if (start < READ_AHEAD_ROWS) this.onNearEdge(this.top);
    if (start + count > this.rowCount - READ_AHEAD_ROWS) this.onNearEdge(this.bottom);
    const key = start - this.above;
    return this.reads(key, key + count).map((read) => shortenedRow(eventCells(read, this.fields)));
  }

  /** In bytes of its own, as a view would take its whole block to the other process. */
  event(key: number): ReadEvent {
    const [packed] = this.packed(key, key + 1);
    if (!packed) throw new RiffleError('INVALID_RANGE', 'The view has no such event.');
    return unpackRead(Buffer.from(new Uint8Array(packed).buffer));
  }

  cell(key: number, column: number): Cell {
    return eventCells(this.event(key), this.fields)[column];
  }

  withSnapshot<Value>(
    use: (snapshot: ResultSnapshot) => Promise<Value>,
    { start, end } = { start: 0, end: this.rowCount },
  ): Promise<Value> {
    const { columns, above } = this;
    const batches = this.batches(start - above, end - above, new Map(this.fields));
    return this.snapshots.add(use({ columns, rowCount: end - start, batches }));
  }

  async close(): Promise<void> {
    await this.snapshots.ended();
    this.spools.older.close();
    this.spools.newer.close();
  }

  private *batches(from: number, to: number, fields: ReadonlyMap<string, number>): Generator<Row[]> {
    for (let key = from; key < to; key += ROWS_PER_BATCH) {
      yield this.reads(key, Math.min(to, key + ROWS_PER_BATCH)).map((read) => ({ cells: eventCells(read, fields) }));
    }
  }

  private reads(from: number, to: number): ReadEvent[] {
    return this.packed(from, to).map(unpackRead);
  }

  private packed(from: number, to: number): Buffer[] {
    const upper = [...this.spools[this.top].batches(Math.max(0, -to), -from)].flat().reverse();
    return upper.concat(...this.spools[this.bottom].batches(Math.max(0, from), to));
  }
}
