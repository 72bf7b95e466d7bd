import type { SortColumn } from '../../shared/calls/profiles.ts';
import type { Cell } from '../../shared/cell.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { Column, Row } from '../../shared/result.ts';
import { sortedStarts } from './radix-sort.ts';
import { rowNumberOf, SortKeys } from './sort-keys.ts';
import { SortedRuns } from './sorted-runs.ts';

/** The process answers nothing while it sorts one run, so runs are short. */
const RUN_ROWS = 50_000;
const RUN_BYTES = 16 * 1024 * 1024;

/**
 * Puts rows' numbers in order, with nulls and missing values last and ties in the order of the numbers. Past what memory
 * is to hold, sorted runs go to a temporary file, and are merged from there.
 */
export class RowSorter {
  private readonly sort: readonly { readonly cell: (row: Row) => Cell; readonly descending: boolean }[];
  private readonly held = new SortKeys();
  private readonly runs = new SortedRuns();

  constructor(sort: readonly SortColumn[], columns: readonly Column[]) {
    this.sort = sort.map(({ column, descending }) => ({
      cell: findColumn(columns, column)?.cell ?? (() => undefined),
      descending,
    }));
  }

  /** Until then, ordering again after a few more rows costs next to nothing. */
  get hasSpilled(): boolean {
    return !this.runs.isEmpty;
  }

  add(row: Row, number: number): void {
    const { held } = this;
    if (held.starts.length >= RUN_ROWS || held.size >= RUN_BYTES) this.spill();
    held.beginRow();
    for (const { cell, descending } of this.sort) held.addCell(cell(row), descending);
    held.endRow(number);
  }

  /** Of all the rows added so far. */
  async order(advance: (fraction: number) => Promise<void>): Promise<Int32Array> {
    const { held } = this;
    if (!this.hasSpilled) return new Int32Array(sortedStarts(held)).map((start) => rowNumberOf(held.entries, start));
    this.spill();
    return this.runs.merge(advance);
  }

  close(): void {
    this.runs.close();
  }

  private spill(): void {
    this.runs.add(this.held.entries, sortedStarts(this.held));
    this.held.clear();
  }
}
