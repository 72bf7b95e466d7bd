import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { SinkPlan } from '../../../shared/ksql/check/sinks.ts';
import { JSON_TYPE } from '../../../shared/ksql/check/typed.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { StructField } from '../../../shared/types.ts';
import type { Value } from '../../../shared/values/value.ts';
import type { SinkNeeds } from '../../results/sink.ts';
import { encodeColumns, encodeKey, withWindow } from '../../serdes/columns.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import type { NewRecord } from '../../sources/writer.ts';
import { timeCell, timeReader } from '../input/time-reader.ts';
import type { Runtime } from '../runtime.ts';
import type { Output, OutputRow, SchemaColumn } from './output.ts';

/** The one row of an aggregate with no GROUP BY needs a key, or a compacted topic would refuse it. */
const TOTAL_KEY = Buffer.from('total');

/** Turns rows into a topic's records, byte for byte as a server would write them. */
export class TopicOutput implements Output {
  readonly needs: SinkNeeds;
  readonly makesRecords = true;
  readonly satisfied = false;
  private readonly plan: SelectPlan;
  private readonly sink: SinkPlan;
  private readonly runtime: Runtime;
  private readonly send: (record: NewRecord) => void;
  private readonly keyColumns: readonly StructField[];
  private schema: readonly SchemaColumn[] = [];
  private seen = 0;
  /** The value's columns, each with its place in a row. */
  private readonly valueColumns: (StructField & { readonly at: number })[] = [];
  private readTime: ((values: readonly Value[]) => number) | undefined;

  constructor(
    plan: SelectPlan,
    sink: SinkPlan,
    runtime: Runtime,
    updates: SinkNeeds['updates'],
    send: (record: NewRecord) => void,
  ) {
    this.plan = plan;
    this.sink = sink;
    this.runtime = runtime;
    this.needs = { updates, origins: false };
    this.send = send;
    this.keyColumns = plan.key.map(({ expression }, index) => ({ name: sink.keyNames[index]!, type: expression.type }));
  }

  begin(schema: readonly SchemaColumn[]): void {
    this.schema = schema;
    const { timestamp } = this.sink;
    if (!timestamp) return;
    const at = schema.findIndex((column) => column.expression && column.index === timestamp.column);
    const { type } = schema[at]!.expression!;
    const read = timeReader(type, timestamp.format, this.runtime.asServer, { countsMillis: false });
    this.readTime = (values) => read(timeCell(values[at], type));
  }

  write({ key, window, values, deleted, time }: OutputRow): void {
    const { keyFormat } = this.sink;
    const timestamp = this.readTime && !deleted ? this.readTime(values) : time;
    if (Number.isNaN(timestamp)) {
      this.runtime.addProblem(
        'failed',
        `The row is left out of ${this.sink.topic}, as its TIMESTAMP column holds no time.`,
      );
      return;
    }
    this.addColumns();
    const { keyWindow, kind, select } = this.plan;
    const isTotal = kind === 'TABLE' && key.length === 0 && !keyWindow;
    const keyBytes = isTotal ? TOTAL_KEY : encodeKey(keyFormat, this.keyColumns, key, select.partitionBy.length > 0);
    const value = deleted ? null : this.encodeValue(values);
    if (value && value.length > LIMITS.recordSize.max)
      throw limitError('recordSize', `A record for ${this.sink.topic}`);
    this.send({
      key: keyWindow && window ? withWindow(keyBytes, keyWindow, window) : keyBytes,
      value,
      timestamp: timestamp === ABSENT ? undefined : timestamp,
    });
  }

  flush(): void {}

  private encodeValue(values: readonly Value[]): Buffer | null {
    const { valueColumns, sink } = this;
    const isWhole =
      sink.passesWhole &&
      this.plan.columns.length === 0 &&
      valueColumns.length === 1 &&
      valueColumns[0]?.name === 'ROWVAL';
    return encodeColumns(
      isWhole ? { name: 'KAFKA' } : sink.valueFormat,
      valueColumns,
      valueColumns.map(({ at }) => values[at]),
    );
  }

  private addColumns(): void {
    for (; this.seen < this.schema.length; this.seen++) {
      const column = this.schema[this.seen]!;
      if (column.expression && this.sink.keyColumns.includes(column.index)) continue;
      this.valueColumns.push({ name: column.name, type: column.expression?.type ?? JSON_TYPE, at: this.seen });
    }
  }
}
