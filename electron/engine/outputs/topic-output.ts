import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { SinkPlan } from '../../../shared/ksql/check/sinks.ts';
import { JSON_TYPE } from '../../../shared/ksql/check/typed.ts';
import type { StructField } from '../../../shared/types.ts';
import type { Value } from '../../../shared/values/value.ts';
import type { SinkNeeds } from '../../results/sink.ts';
import { encodeColumns, encodeKey, withWindow } from '../../serdes/columns.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import type { NewRecord } from '../../sources/writer.ts';
import { toCell } from '../cells.ts';
import { timeReader } from '../input/time-reader.ts';
import type { Runtime } from '../runtime.ts';
import type { Output, OutputRow, SchemaColumn } from './output.ts';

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
    this.readTime = (values) => read(type.kind === 'TIMESTAMP' ? (values[at] as number) : toCell(values[at], type));
  }

  write({ key, window, values, deleted, time }: OutputRow): void {
    const { keyFormat, valueFormat } = this.sink;
    const timestamp = this.readTime && !deleted ? this.readTime(values) : time;
    if (Number.isNaN(timestamp)) {
      this.runtime.addProblem(
        'failed',
        `The row is left out of ${this.sink.topic}, as its TIMESTAMP column holds no time.`,
      );
      return;
    }
    this.addColumns();
    const { keyWindow } = this.plan;
    const keyBytes = encodeKey(keyFormat, this.keyColumns, key, this.plan.select.partitionBy.length > 0);
    this.send({
      key: keyWindow && window ? withWindow(keyBytes, keyWindow, window) : keyBytes,
      value: deleted
        ? null
        : encodeColumns(
            valueFormat,
            this.valueColumns,
            this.valueColumns.map(({ at }) => values[at]),
          ),
      timestamp: timestamp === ABSENT ? undefined : timestamp,
    });
  }

  flush(): void {}

  private addColumns(): void {
    for (; this.seen < this.schema.length; this.seen++) {
      const column = this.schema[this.seen]!;
      if (column.expression && this.sink.keyColumns.includes(column.index)) continue;
      this.valueColumns.push({ name: column.name, type: column.expression?.type ?? JSON_TYPE, at: this.seen });
    }
  }
}
