import type { Column, ResultShape, Row } from '../../shared/result.ts';
import { LogSpool } from '../results/log-spool.ts';
import { ROW_CODEC } from '../results/row-codec.ts';
import type { ResultSink, SinkNeeds, TableChange } from '../results/sink.ts';
import { TableStore } from '../results/table-store.ts';
import type { OutputOptions } from './options.ts';
import type { Output } from './output.ts';
import { csvFormat, jsonLinesFormat, type RowFormat } from './row-format.ts';

const ROWS_PER_WRITE = 2000;

/** Prints rows as they come, and keeps for `finish` only those that cannot be printed before the end. */
export class PrintingSink implements ResultSink {
  readonly needs: SinkNeeds;
  private readonly output: Output;
  private readonly options: OutputOptions;
  private format: RowFormat = jsonLinesFormat();
  private kept: TableStore | LogSpool<Row> | undefined;
  private updatesLeft = Infinity;
  private readonly limit = new AbortController();

  constructor(output: Output, options: OutputOptions) {
    this.output = output;
    this.options = options;
    this.needs = { updates: options.changes ? 'each' : options.follow ? 'coalesced' : 'final', origins: false };
  }

  /** Aborts once a table's LIMIT of updates has been printed. */
  get limitReached(): AbortSignal {
    return this.limit.signal;
  }

  /** The rows are being kept for `finish`. */
  get waitsForEnd(): boolean {
    return this.kept !== undefined;
  }

  canRestart(): boolean {
    return this.output.canDiscard;
  }

  begin(shape: ResultShape, columns: readonly Column[]): void {
    this.close();
    this.output.discard();
    this.kept = this.storeFor(shape, columns);
    this.updatesLeft = (shape.kind === 'table' ? shape.limit : undefined) ?? Infinity;
    this.format = this.options.format === 'csv' ? csvFormat(shape.kind === 'table' && !this.kept) : jsonLinesFormat();
    this.format.setColumns(columns);
  }

  setColumns(columns: readonly Column[]): void {
    this.format.setColumns(columns);
  }

  append(rows: readonly Row[]): void {
    if (this.kept instanceof LogSpool) {
      this.kept.append(rows);
      // In the app a full spool pauses the run; here nobody is watching who could make room.
      if (this.kept.obstacle) throw this.kept.obstacle;
    } else {
      this.output.write(this.format.rows(rows));
    }
  }

  change(changes: readonly TableChange[]): void {
    if (this.kept instanceof TableStore) {
      this.kept.apply(changes);
    } else {
      const printed = changes.slice(0, this.updatesLeft);
      this.output.write(this.format.changes(printed));
      this.updatesLeft -= printed.length;
      if (this.updatesLeft === 0) this.limit.abort();
    }
  }

  ready(signal: AbortSignal): Promise<void> {
    return this.output.ready(signal);
  }

  /** Prints what had to wait for the whole result. */
  async finish(signal?: AbortSignal): Promise<void> {
    for (let start = 0; this.kept && start < this.kept.rowCount; start += ROWS_PER_WRITE) {
      signal?.throwIfAborted();
      this.output.write(this.format.rows(this.kept.rows(start, ROWS_PER_WRITE)));
      await this.output.ready(signal);
    }
    this.output.write(this.format.end());
  }

  close(): void {
    if (this.kept instanceof LogSpool) this.kept.close();
    this.kept = undefined;
  }

  private storeFor(shape: ResultShape, columns: readonly Column[]): TableStore | LogSpool<Row> | undefined {
    if (shape.kind === 'table')
      return this.needs.updates === 'final' ? new TableStore(shape.limit, shape.order) : undefined;
    // The last record may still add a column to the header.
    const mayGrow = columns.length === 0 || columns.some((column) => column.discovered);
    return mayGrow && this.options.format === 'csv' && !this.options.follow ? new LogSpool(ROW_CODEC) : undefined;
  }
}
