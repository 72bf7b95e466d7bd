import type { Wanted } from '../snapshot.ts';
import { BYTES_MEMBER } from './places.ts';

/** Values that are not objects. */
export const VALUE_COLUMN = 'ROWVAL';
/** The fields past the most that get columns. */
export const REST_COLUMN = 'ROWREST';

/** Names that may stand for one column: a clash is settled by a numbered suffix. */
function stem(name: string): string {
  return columnName(name)
    .toLowerCase()
    .replace(/(_\d+)+$/, '');
}

/** DuckDB has no empty names, and its SQL is UTF-8 that ends at a NUL. */
export function columnName(field: string): string {
  return Buffer.from(field).toString().replaceAll('\0', '\ufffd') || '_';
}

export interface Wants {
  field(name: string): boolean;
  recordColumn(name: string): boolean;
}

/** With no `wanted`, everything is. */
export function wantsOf(wanted: Wanted | undefined): Wants {
  const stems = new Set(wanted?.names.map(stem));
  const isNamed = (name: string): boolean => !wanted || stems.has(stem(name));
  const allFields = wanted?.allFields || isNamed(REST_COLUMN);
  return {
    field: (name) => allFields || isNamed(name === BYTES_MEMBER ? VALUE_COLUMN : name) || isNamed(name),
    recordColumn: isNamed,
  };
}

/** Gives each name as it is, or with a number where one like it has been given or is `taken`. */
export function uniqueNames(taken: readonly string[] = []): (name: string) => string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  return (field) => {
    const wished = columnName(field);
    let name = wished;
    for (let number = 1; used.has(name.toLowerCase()); number++) name = `${wished}_${number}`;
    used.add(name.toLowerCase());
    return name;
  };
}
