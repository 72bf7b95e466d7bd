import type { Column } from '../../shared/result.ts';
import { freeName } from '../../shared/wording.ts';

/** A reader would keep only one of two fields that have the same name, as `key` spells it. */
export function withDistinctNames(columns: readonly Column[], key = (name: string): string => name): Column[] {
  const names = columns.map(({ name }) => name);
  const seen = new Set<string>();
  return columns.map((column) => {
    const isRepeat = seen.has(key(column.name));
    seen.add(key(column.name));
    if (!isRepeat) return column;
    const name = freeName(column.name, names);
    names.push(name);
    return { ...column, name };
  });
}
