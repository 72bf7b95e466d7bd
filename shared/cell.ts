/**
 * One value of a result, as plain data that survives structured cloning with nothing lost.
 * `undefined` is a field that the record lacks, which is not the same as `null`.
 */
export type Cell = undefined | null | boolean | string | number | NumberCell | JsonCell | BytesCell;

/** A number whose digits a double would not print back, such as `9007199254740993` or `1.10`. */
export interface NumberCell {
  readonly kind: 'number';
  readonly text: string;
}

/** An object or array as valid JSON with no white space between tokens. `JSON.parse` would round its numbers. */
export interface JsonCell {
  readonly kind: 'json';
  readonly text: string;
}

export interface BytesCell {
  readonly kind: 'bytes';
  readonly hex: string;
}

/** The value as people read and copy it. Null and missing have no text, so callers mark those themselves. */
export function cellText(cell: NonNullable<Cell>): string {
  if (typeof cell !== 'object') return String(cell);
  return cell.kind === 'bytes' ? `0x${cell.hex}` : cell.text;
}

/** A double only where it prints the same digits back. */
export function cellOfDigits(text: string): number | NumberCell {
  const nearest = Number(text);
  return Math.abs(nearest) <= Number.MAX_SAFE_INTEGER && String(nearest) === text ? nearest : { kind: 'number', text };
}

/** The nearest double, for drawing; `null` for what is not a number. */
export function cellNumber(cell: Cell): number | null {
  if (typeof cell === 'number') return cell;
  return typeof cell === 'object' && cell?.kind === 'number' ? Number(cell.text) : null;
}

/** JSON has no numbers for NaN and the infinities, so they travel as text. `undefined` for anything else. */
export function notFinite(value: unknown): number | undefined {
  return value === 'NaN' || value === 'Infinity' || value === '-Infinity' ? Number(value) : undefined;
}
