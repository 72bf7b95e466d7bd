import type { Output, OutputRow } from '../../../electron/engine/outputs/output.ts';
import { jsonText } from '../../../electron/serdes/json/writer.ts';
import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { SqlType } from '../../../shared/types.ts';
import { valueText } from '../../../shared/values/text.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';

export interface Row {
  /** Its columns as a JSON array, or a line of a PRINT. */
  readonly text: string;
  readonly isTombstone?: boolean;
}

/** Inside a STRUCT, times are numbers, as they are on a topic. */
function cellJson(value: Value, type: SqlType): string {
  if (isNull(value)) return 'null';
  switch (type.kind) {
    case 'ARRAY':
      return `[${(value as Value[]).map((element) => cellJson(element, type.element)).join()}]`;
    case 'MAP': {
      const entries = [...(value as Map<Value, Value>)];
      const member = ([key, each]: [Value, Value]): string =>
        `${JSON.stringify(valueText(key, type.key))}:${cellJson(each, type.value)}`;
      return `{${entries.map(member).join()}}`;
    }
    case 'TIME':
      return `"${valueText(value, type).slice(0, 8).replace(/:00$/, '')}"`;
    case 'DATE':
    case 'TIMESTAMP':
      return jsonText(value, type, 'result');
    default:
      return jsonText(value, type, 'topic');
  }
}

/** How a deleted row still gives this column, if it is part of the key or a bound of the window. */
export function keyReader({ key }: SelectPlan, column: Typed): ((row: OutputRow) => Value) | undefined {
  const index = key.findIndex(({ expression, columns }) => [expression, ...columns].some(({ id }) => id === column.id));
  if (index >= 0) return (row) => row.key[index];
  const name = 'name' in column ? column.name : undefined;
  if (name === 'WINDOWSTART') return (row) => row.window?.start;
  return name === 'WINDOWEND' ? (row) => row.window?.end : undefined;
}

/** Keeps a query's rows, as a response has them, until they are taken. */
export class RowOutput implements Output {
  readonly needs = { updates: 'each', origins: false } as const;
  readonly makesRecords = true;
  readonly satisfied = false;
  private readonly plan: SelectPlan;
  private readonly keepsTombstones: boolean;
  private readonly rows: Row[] = [];

  constructor(plan: SelectPlan, keepsTombstones: boolean) {
    this.plan = plan;
    this.keepsTombstones = keepsTombstones;
  }

  begin(): void {}

  flush(): void {}

  write(row: OutputRow): void {
    const { plan } = this;
    if (row.deleted && !this.keepsTombstones) return;
    const cells = plan.columns.map(({ expression }, index) =>
      cellJson(row.deleted ? keyReader(plan, expression)?.(row) : row.values[index], expression.type),
    );
    this.rows.push({ text: `[${cells.join()}]`, isTombstone: row.deleted });
  }

  take(): Row[] {
    return this.rows.splice(0);
  }
}
