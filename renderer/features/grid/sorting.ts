import type { ColumnRef, SortColumn } from '../../../shared/calls/profiles.ts';
import { keyOf } from './arrange.ts';

export function placeInSort(sort: readonly SortColumn[], column: ColumnRef): number {
  return sort.findIndex((each) => keyOf(each.column) === keyOf(column));
}

/** Ascending, then descending, then not at all. */
export function nextSort(sort: readonly SortColumn[], column: ColumnRef, keepOthers: boolean): SortColumn[] {
  const at = placeInSort(sort, column);
  const next = sort[at]?.descending ? [] : [{ column, descending: at >= 0 }];
  if (!keepOthers) return next;
  return at < 0 ? [...sort, ...next] : sort.toSpliced(at, 1, ...next);
}
