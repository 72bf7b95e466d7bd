import type { Decimal } from 'decimal.js';
import type { Cell } from '../cell.ts';
import { type LimitName, limitError } from '../limits.ts';

/**
 * A value inside the engine; its SqlType says how to read it.
 *
 * | Type | Form |
 * |---|---|
 * | INT, BIGINT, DECIMAL | `Exact` |
 * | DOUBLE; TIMESTAMP and TIME in milliseconds; DATE in days | number |
 * | BYTES | Uint8Array |
 * | ARRAY; STRUCT in field order | array |
 * | MAP | Map |
 * | JSON | the `Cell` as it was read, which alone may be `undefined` |
 */
export type Value = Cell | bigint | Decimal | Uint8Array | readonly Value[] | ReadonlyMap<Value, Value>;

/** An expression cannot give a value for this record. It gives NULL, and the record is counted. */
export class ValueError extends Error {}

export function isNull(value: Value): value is null | undefined {
  return value === null || value === undefined;
}

export function pastLimit(limit: LimitName, subject = 'The result'): ValueError {
  return new ValueError(limitError(limit, subject).message.replace(/\.$/, ''));
}
