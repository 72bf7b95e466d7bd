import { Decimal } from 'decimal.js';
import { type Cell, cellText, type NumberCell } from '../../shared/cell.ts';
import type { SortKey } from '../../shared/result.ts';

const KIND_RANKS = { missing: 0, null: 1, boolean: 2, number: 3, string: 4, json: 5, bytes: 6 };
const DIGITS = /^\d+$/;
const EXPONENT = /e/i;

function kindRank(cell: Cell): number {
  if (cell === undefined) return KIND_RANKS.missing;
  if (cell === null) return KIND_RANKS.null;
  return KIND_RANKS[typeof cell === 'object' ? cell.kind : (typeof cell as 'boolean' | 'number' | 'string')];
}

function compareDoubles(a: number, b: number): number {
  return a < b ? -1 : a > b ? 1 : Number(Number.isNaN(a)) - Number(Number.isNaN(b));
}

function compareNumbers(a: number | NumberCell, b: number | NumberCell): number {
  const [left, right] = [cellText(a), cellText(b)];
  if (left.length === right.length && DIGITS.test(left) && DIGITS.test(right)) return compareText(left, right);
  // Rounding keeps order, so only numbers that round to one double need all their digits.
  return compareDoubles(Number(left), Number(right)) || (left === right ? 0 : new Decimal(left).cmp(right));
}

/** A double tells apart all decimals of this many digits. */
const SURE_DIGITS = 15;

/** A cell that compares with every other as `cell` does, and faster. */
export function quickToCompare(cell: Cell): Cell {
  const isShort = typeof cell === 'object' && cell?.kind === 'number' && cell.text.length <= SURE_DIGITS;
  return isShort && !EXPONENT.test(cell.text) ? Number(cell.text) : cell;
}

/** A surrogate is part of a code point above those of all other units. */
export function unitRank(unit: number): number {
  return unit >= 0xd800 && unit < 0xe000 ? unit + 0x10000 : unit;
}

/** By code point, which is the order of UTF-8 bytes and the same in every locale. `<` would compare UTF-16 units. */
function compareText(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    const left = a.charCodeAt(index);
    const right = b.charCodeAt(index);
    if (left !== right) return unitRank(left) - unitRank(right);
  }
  return a.length - b.length;
}

/** Missing, null, booleans, numbers by exact value with NaN last, text, JSON, bytes. */
export function compareCells(a: Cell, b: Cell): number {
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b);
  if (a === b) return 0;
  if (typeof a === 'number' && typeof b === 'number') return compareDoubles(a, b);
  const rank = kindRank(a);
  if (rank !== kindRank(b)) return rank - kindRank(b);
  if (rank === KIND_RANKS.number) return compareNumbers(a as number | NumberCell, b as number | NumberCell);
  return compareText(cellText(a ?? ''), cellText(b ?? ''));
}

export function compareBy(order: readonly SortKey[], a: readonly Cell[], b: readonly Cell[]): number {
  for (const { column, descending, nullsFirst } of order) {
    const left = a[column] ?? null;
    const right = b[column] ?? null;
    if (left === right) continue;
    if (left === null || right === null) return (left === null) === nullsFirst ? -1 : 1;
    const ascending = compareCells(left, right);
    if (ascending !== 0) return descending ? -ascending : ascending;
  }
  return 0;
}

/** A key comes before those that start with it. */
export function compareKeys(a: readonly Cell[], b: readonly Cell[]): number {
  for (let index = 0; index < a.length; index++) {
    const order = compareCells(a[index], b[index]);
    if (order !== 0) return order;
  }
  return a.length - b.length;
}
