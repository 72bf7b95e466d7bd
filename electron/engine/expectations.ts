import { type Cell, cellNumber, cellText, notFinite } from '../../shared/cell.ts';
import type { Expectation } from '../../shared/ksql/check/typed.ts';
import { valuesEqual } from '../../shared/values/compare.ts';
import { type Exact, isWhole, parseExact, roundExact } from '../../shared/values/exact.ts';
import { isNull, type Value } from '../../shared/values/value.ts';
import { fromBase64 } from '../serdes/json/declared.ts';
import { childrenOf, openJson, readCell } from '../serdes/json/tokens.ts';

/**
 * Thrown when an undeclared field holds a kind of value that the query cannot compute with.
 * Not an Error: WHERE may discard millions of these, and stack traces are slow.
 */
export class TypeConflict {
  readonly expectation: Expectation;
  readonly found: NonNullable<Cell>;

  constructor(expectation: Expectation, found: NonNullable<Cell>) {
    this.expectation = expectation;
    this.found = found;
  }
}

/** The elements of an array or the members of an object, each as it was written. */
function contents(cell: NonNullable<Cell>, kind: 'ARRAY' | 'MAP'): Value {
  if (typeof cell !== 'object' || cell.kind !== 'json' || cell.text.startsWith('[') !== (kind === 'ARRAY'))
    return undefined;
  const json = openJson(Buffer.from(cell.text));
  const children = childrenOf(json, 0);
  if (kind === 'ARRAY') return children.map(({ start, end }) => readCell(json, start, end));
  return new Map(children.map(({ name, start, end }) => [name, readCell(json, start, end)]));
}

function roundsToItself(number: Exact, scale: number): boolean {
  return valuesEqual(roundExact(number, scale), number);
}

function accept({ type, strict }: Expectation, cell: NonNullable<Cell>): Value {
  if (type.kind === 'STRING') return typeof cell === 'string' || !strict ? cellText(cell) : undefined;
  if (type.kind === 'ARRAY' || type.kind === 'MAP') return contents(cell, type.kind);
  if (type.kind === 'BOOLEAN') return typeof cell === 'boolean' ? cell : undefined;
  if (type.kind === 'BYTES') return typeof cell === 'string' ? fromBase64(cell) : undefined;
  if (type.kind === 'DOUBLE') return cellNumber(cell) ?? notFinite(cell);
  const number =
    typeof cell === 'number'
      ? cell
      : typeof cell === 'object' && cell.kind === 'number'
        ? parseExact(cell.text)
        : undefined;
  if (number !== undefined && type.kind === 'DECIMAL' && type.digits)
    return roundsToItself(number, type.digits.scale) ? number : undefined;
  if (number === undefined || !strict) return number;
  // `5.0` is whole too, but written so it makes the field a DECIMAL, as it would have in the sample.
  return isWhole(number) && !/[.eE]/.test(cellText(cell)) ? number : undefined;
}

export function meetExpectation(expectation: Expectation, cell: Cell): Value {
  if (isNull(cell)) return null;
  const value = accept(expectation, cell);
  if (value === undefined) throw new TypeConflict(expectation, cell);
  return value;
}
