import { RiffleError } from '../../shared/errors.ts';
import type { ChartData, Column, ResultShape, Row } from '../../shared/result.ts';
import { LogSpool } from '../results/log-spool.ts';
import { ROW_CODEC } from '../results/row-codec.ts';
import type { ResultSink, SinkNeeds, TableChange } from '../results/sink.ts';
import { TableStore } from '../results/table-store.ts';
import { SeriesChart } from './series-chart.ts';
import { inBatches, type ResultSnapshot, type ServedResult, SnapshotUses } from './served-result.ts';
import { WindowChart } from './window-chart.ts';

function tableOf(rows: readonly Row[]): TableStore {
  const table = new TableStore();
  table.apply(rows.map(({ key = [], cells }, id) => ({ id, key, cells })));
  return table;
}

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
  /** Kept up to date only once somebody has looked. */
  private chart: WindowChart | SeriesChart | undefined;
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
    this.chart = undefined;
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
    // Under a LIMIT, a change to one window moves rows of others in and out of view.
    if (this.shape?.kind === 'table' && this.shape.limit !== undefined) this.chart = undefined;
    this.chart?.noteChanges(changes);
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

  /** Of the whole table, or `only` of these of its rows. */
  chartData(measure = this.columns.findIndex(({ role }) => role === 'measure'), only?: readonly Row[]): ChartData {
    const column = this.columns[measure];
    if (this.shape?.kind !== 'table' || !(this.shape.window || this.shape.series) || !column) {
      throw new RiffleError('UNSUPPORTED', 'This result has nothing to chart.', {
        hint: 'Select an aggregate such as COUNT(*), with a WINDOW clause.',
      });
    }
    const { series } = this.shape;
    const chartOf = (table: TableStore): WindowChart | SeriesChart =>
      series ? new SeriesChart(series, table.asChanges()) : new WindowChart(table);
    if (only) return { version: this.version, ...chartOf(tableOf(only)).draw(measure, column.name) };
    this.chart ??= chartOf(this.table);
    return { version: this.version, ...this.chart.draw(measure, column.name) };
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
