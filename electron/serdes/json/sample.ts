import type { Cell } from '../../../shared/cell.ts';
import { HOLDS, type Shape } from '../../../shared/ksql/check/shape.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { faultOf } from './scanner.ts';
import { type JsonSyntax, OPEN_ARRAY, OPEN_OBJECT } from './syntax.ts';
import { childrenOf, openJson, readCell } from './tokens.ts';

/** Each level rereads what it holds, and deeper values are still checked when a query reads them. */
const MAX_DEPTH = 8;

export type ScalarObserver = (shape: Shape, cell: Cell) => void;

function observe(
  json: JsonSyntax,
  start: number,
  end: number,
  shape: Shape,
  depth: number,
  onScalar: ScalarObserver,
): void {
  const byte = json.bytes[start];
  if (byte !== OPEN_OBJECT && byte !== OPEN_ARRAY) {
    const cell = readCell(json, start, end);
    shape.observe(cell);
    onScalar(shape, cell);
    return;
  }
  shape.kinds |= byte === OPEN_OBJECT ? HOLDS.object : HOLDS.array;
  if (depth === MAX_DEPTH) return;
  for (const child of childrenOf(json, start)) {
    if (shape.members.size >= LIMITS.columns.max) return;
    observe(
      json,
      child.start,
      child.end,
      byte === OPEN_OBJECT ? shape.see(child.name) : shape.element,
      depth + 1,
      onScalar,
    );
  }
}

/** Adds what a record holds to `shape`, if the record is a JSON object. */
export function observeRecord(value: Buffer, shape: Shape, onScalar: ScalarObserver): void {
  const json = openJson(value);
  const start = json.skipSpace(0);
  if (json.byteAt(start) === OPEN_OBJECT && faultOf(json, 0, json.skipValue(start, 0)) === undefined) {
    observe(json, start, value.length, shape, 0, onScalar);
  }
}
