import type { Cell } from '../../../shared/cell.ts';
import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { RecordOrigin } from '../../../shared/result.ts';
import type { Value } from '../../../shared/values/value.ts';
import type { Evaluator } from '../compile.ts';

/** The fields of undeclared records, for `*`. */
export interface SpreadReader<Input> {
  /** Grows as records bring new ones. */
  readonly names: readonly string[];
  /** In the order of `names`, with gaps for those that the record lacks. */
  cells(input: Input): readonly Cell[];
}

/**
 * How an operator looks into its input. That is a record still in its bytes where a query reads one stream, and
 * otherwise a tuple, which can be kept.
 */
export interface Rows<Input> {
  read(expression: Typed): Evaluator<Input> | undefined;
  /** Event time, without which the record is undecodable. */
  time(input: Input): number;
  /** Event time, or ABSENT for a record that has none. */
  timestamp(input: Input): number;
  isDeleted(input: Input): boolean;
  origin(input: Input): RecordOrigin | undefined;
  spread(source: number): SpreadReader<Input>;
}

/** `paused` is between batches, `ended` is the end of the range, and `stopped` is any other end. */
export type Moment = 'paused' | 'ended' | 'stopped';

export interface Operator<Input> {
  /** For a table, `before` is the row that this one replaces. */
  push(input: Input, before?: Input): void;
  /** Passes on what it has held back. */
  flush?(moment: Moment): void;
}

/** Roughly what V8 spends on keeping these. */
export function sizeOfValues(values: readonly Value[]): number {
  let bytes = 32;
  for (const value of values) {
    if (typeof value === 'string') bytes += 24 + value.length;
    else if (typeof value !== 'object' || value === null) bytes += 16;
    else if (Array.isArray(value)) bytes += sizeOfValues(value);
    else if (value instanceof Map) bytes += 2 * sizeOfValues([...value].flat());
    else bytes += 64 + ('text' in value ? value.text.length : value instanceof Uint8Array ? value.length : 0);
  }
  return bytes;
}

/** `fill` is a call into V8's runtime, which takes several times as long as this loop for a short row. */
export function blankRow<Item>(length: number): (Item | undefined)[] {
  const row = new Array<Item | undefined>(length);
  for (let index = 0; index < length; index++) row[index] = undefined;
  return row;
}
