import type { RiffleError } from '../../shared/errors.ts';
import type { Column, ResultShape, Row } from '../../shared/result.ts';
import { LogSpool } from '../results/log-spool.ts';
import { ROW_CODEC } from '../results/row-codec.ts';
import type { ResultSink, SinkNeeds, TableChange } from '../results/sink.ts';
import { TableStore } from '../results/table-store.ts';
import { inBatches, type ResultSnapshot, type ServedResult, SnapshotUses } from './served-result.ts';

/** The sink of a run in the app: it keeps every row, for the grid, the chart and export to ask for. */
export class StoredResult implements ResultSink, ServedResult {
  readonly needs: SinkNeeds = { updates: 'coalesced', origins: true };
  shape: ResultShape | undefined;
  columns: readonly Column[] = [];
  version = 0;
  generation = 0;

  private readonly onChange: () => void;
  private log = new LogSpool(ROW_CODEC);
  private table = new TableStore();
  private readonly snapshots = new SnapshotUses();

  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  get rowCount(): number {
    return this.store.rowCount;
  }

  get obstacle(): RiffleError | undefined {
    return this.log.obstacle;
  }

  canRestart(): boolean {
    return true;
  }

  begin(shape: ResultShape, columns: readonly Column[]): void {
    if (this.shape) this.generation++;
    void this.close();
    this.shape = shape;
    this.log = new LogSpool(ROW_CODEC);
    this.table = shape.kind === 'table' ? new TableStore(shape.limit, shape.order) : new TableStore();
    this.setColumns(columns);
  }

  setColumns(columns: readonly Column[]): void {
    this.columns = [...columns];
    this.changed();
  }

  append(rows: readonly Row[]): void {
    if (rows.length === 0) return;
    this.log.append(rows);
    this.changed();
  }

  change(changes: readonly TableChange[]): void {
    if (changes.length === 0) return;
    try {
      this.table.apply(changes);
    } finally {
      this.changed();
    }
  }

  async ready(signal: AbortSignal): Promise<void> {
    if (!this.obstacle) return;
    await this.log.ready(signal);
    this.onChange();
  }

  rows(start: number, count: number): Row[] {
    return this.store.rows(start, count);
  }

  withSnapshot<Value>(
    use: (snapshot: ResultSnapshot) => Promise<Value>,
    { start, end } = { start: 0, end: this.rowCount },
  ): Promise<Value> {
    const { columns, store } = this;
    const rowCount = end - start;
    // A log only grows, so its length is all there is to remember.
    const batches = store instanceof LogSpool ? store.batches(start, end) : inBatches(store.rows(start, rowCount));
    return this.snapshots.add(use({ columns, rowCount, batches }));
  }

  async close(): Promise<void> {
    const { log } = this;
    await this.snapshots.ended();
    log.close();
  }

  private get store(): LogSpool<Row> | TableStore {
    return this.shape?.kind === 'table' ? this.table : this.log;
  }

  private changed(): void {
    this.version++;
    this.onChange();
  }
}
