import type { Shape } from '../../../shared/ksql/check/shape.ts';
import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { RecordOrigin } from '../../../shared/result.ts';
import type { Value } from '../../../shared/values/value.ts';
import type { SinkNeeds } from '../../results/sink.ts';
import type { WindowBounds } from '../../serdes/columns.ts';

/** One of the plan's columns, or a field that `*` has found, with what the sample showed of it. */
export type SchemaColumn =
  | { readonly name: string; readonly index: number; readonly expression: Typed }
  | { readonly name: string; readonly shape: Shape | undefined; readonly expression?: undefined };

export interface OutputRow {
  /** The same for all changes to one row of a table, where the operator has something cheaper than the key. */
  readonly id?: number;
  readonly key: readonly Value[];
  readonly window: WindowBounds | undefined;
  /** In the schema's order. A table's deleted row has none. */
  readonly values: readonly Value[];
  readonly deleted: boolean;
  readonly time: number;
  readonly origin?: RecordOrigin;
}

/** Where a query's rows go: to the result, or to a topic. */
export interface Output {
  readonly needs: SinkNeeds;
  /** Its rows become records, and need their keys and times. */
  readonly makesRecords: boolean;
  /** It has all that LIMIT allows. */
  readonly satisfied: boolean;
  /** The operator goes on adding to `schema` as it finds fields. */
  begin(schema: readonly SchemaColumn[]): void;
  write(row: OutputRow): void;
  flush(): void;
}

/** The result, and a topic beside it. */
export function bothOutputs(result: Output, topic: Output): Output {
  return {
    needs: { updates: topic.needs.updates, origins: result.needs.origins },
    makesRecords: true,
    get satisfied() {
      return result.satisfied;
    },
    begin(schema) {
      result.begin(schema);
      topic.begin(schema);
    },
    write(row) {
      if (!result.satisfied) topic.write(row);
      result.write(row);
    },
    flush: () => result.flush(),
  };
}
