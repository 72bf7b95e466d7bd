import { Decimal } from 'decimal.js';
import type { NumberCell } from '../cell.ts';
import type { SqlType } from '../types.ts';
import { compareExact, type Exact, parseExact } from './exact.ts';
import { isNull, type Value } from './value.ts';

/** Of two values that are not null. */
export type Comparator = (left: Value, right: Value) => number;

function comparePrimitives(left: Value, right: Value): number {
  return (left as number) < (right as number) ? -1 : left === right ? 0 : 1;
}

/** As Java sorts them, NaN comes last. */
function compareDoubles(left: Value, right: Value): number {
  const [leftIsNaN, rightIsNaN] = [Number.isNaN(left), Number.isNaN(right)];
  return leftIsNaN || rightIsNaN ? Number(leftIsNaN) - Number(rightIsNaN) : comparePrimitives(left, right);
}

function compareBytes(left: Value, right: Value): number {
  const [one, other] = [left as Uint8Array, right as Uint8Array];
  for (let index = 0; index < Math.min(one.length, other.length); index++) {
    // Java's bytes are signed.
    const difference = ((one[index] as number) << 24) - ((other[index] as number) << 24);
    if (difference !== 0) return difference;
  }
  return one.length - other.length;
}

/** `undefined` for a type whose values have no order. */
export function comparatorFor({ kind }: SqlType): Comparator | undefined {
  switch (kind) {
    case 'INT':
    case 'BIGINT':
    case 'DECIMAL':
      return (left, right) => compareExact(left as Exact, right as Exact);
    case 'BYTES':
      return compareBytes;
    case 'DOUBLE':
      return compareDoubles;
    case 'STRING':
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return comparePrimitives;
    default:
      return undefined;
  }
}

function exactOf(value: Value): Exact {
  return typeof value === 'object' ? (parseExact((value as NumberCell).text) as Exact) : (value as number);
}

/** For sorting, where `false` comes before `true`, and undeclared values are known to be of one kind. */
export function sortOrder(type: SqlType): Comparator {
  return (
    comparatorFor(type) ??
    ((left, right) =>
      typeof left === 'object' || typeof right === 'object'
        ? compareExact(exactOf(left), exactOf(right))
        : comparePrimitives(left, right))
  );
}

export type Identity = null | boolean | number | bigint | string;

/** Starts the identity of whatever is not a primitive, so that no string is taken for it. */
const MARK = '\0';

function identityText(value: Value): string {
  const identity = identityOf(value);
  return typeof identity === 'string' ? `${identity.length}"${identity}` : String(identity);
}

/** A primitive that equal values share, to key a Map with. `1.10` and `1.1` are equal; `1` and `'1'` are not. */
export function identityOf(value: Value): Identity {
  if (typeof value === 'string') return value.charCodeAt(0) === 0 ? MARK + value : value;
  if (isNull(value)) return null;
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return `${MARK}[${value.map(identityText).join()}`;
  if (value instanceof Uint8Array) return `${MARK}b${value.join()}`;
  if (value instanceof Map) return `${MARK}{${[...value].map(identityText).sort().join()}`;
  if (Decimal.isDecimal(value)) return `${MARK}d${value}`;
  if (!('kind' in value)) return null;
  if (value.kind === 'number') return identityOf(parseExact(value.text) ?? value.text);
  return `${MARK}${value.kind}${value.kind === 'json' ? value.text : value.hex}`;
}

export function valuesEqual(left: Value, right: Value): boolean {
  return (
    left === right ||
    ((typeof left === 'object' || typeof right === 'object') && identityOf(left) === identityOf(right))
  );
}
