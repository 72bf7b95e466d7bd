import { type Cell, cellNumber, cellText } from '../../shared/cell.ts';
import type { ChartData, Row } from '../../shared/result.ts';
import { compareKeys } from '../results/key-order.ts';
import type { TableChange } from '../results/sink.ts';
import { SortedList } from '../results/sorted-list.ts';
import type { TableStore } from '../results/table-store.ts';

export const MAX_SERIES = 12;
export const MAX_WINDOWS = 3000;
/** A drawn series keeps its place until another is this much larger, so that near equals do not flicker. */
const INCUMBENT_ADVANTAGE = 1.25;

/** One window's rows as a chart needs them. NaN stands for a value that cannot be drawn. */
interface Digest {
  readonly groups: Int32Array;
  readonly values: Float64Array;
  /** Rows that follow another of their group. Only the first is drawn. */
  repeats: number;
}

/** The series of a windowed table. Only the windows that changed since the last drawing are read from it again. */
export class WindowChart {
  private readonly table: TableStore;
  private readonly starts = new SortedList<number>((a, b) => a - b);
  /** Has every window in `starts`, with `undefined` where the digest is out of date. */
  private readonly digests = new Map<number, Digest | undefined>();
  private readonly maybeEmpty = new Set<number>();
  private readonly groupKeys: (readonly Cell[])[] = [];
  private readonly plainGroups = new Map<Cell, number>();
  private readonly compoundGroups = new Map<Cell, number>();
  private drawn: readonly number[] = [];
  private measure: number | undefined;

  constructor(table: TableStore) {
    this.table = table;
    this.noteChanges(table.rows(0, table.rowCount));
  }

  noteChanges(changes: readonly (TableChange | Row)[]): void {
    let previous: number | undefined;
    for (const { key, cells } of changes) {
      const start = key?.[0] as number;
      if (!cells) this.maybeEmpty.add(start);
      if (start === previous) continue;
      previous = start;
      if (!this.digests.has(start)) this.starts.insert(start);
      this.digests.set(start, undefined);
    }
  }

  /** `ungroupedLabel` names the one series of a query that has no groups. */
  draw(measure: number, ungroupedLabel: string): Omit<ChartData, 'version'> {
    this.dropEmptyWindows();
    if (measure !== this.measure) this.switchTo(measure);
    const windowCount = this.digests.size;
    const times = this.starts.slice(windowCount - MAX_WINDOWS, windowCount);
    const digests = times.map((start) => this.digests.get(start) ?? this.digest(start, measure));
    const { largest, groupCount } = this.rankGroups(digests);
    this.drawn = largest.sort((a, b) => compareKeys(this.keyOf(a), this.keyOf(b)));

    const series = this.drawn.map((group) => ({
      label: this.keyOf(group).map(labelOf).join(', ') || ungroupedLabel,
      values: digests.map(({ groups, values }) => {
        const value = values[groups.indexOf(group)] ?? Number.NaN;
        return Number.isNaN(value) ? null : value;
      }),
    }));
    const rows = digests.reduce((sum, { repeats }) => sum + repeats, 0) || undefined;
    const omitted = { series: groupCount - series.length, windows: windowCount - times.length, rows };
    return { measure, times, series, omitted };
  }

  private dropEmptyWindows(): void {
    for (const start of this.maybeEmpty) {
      if (this.table.rowsUnder(start).length > 0) continue;
      this.digests.delete(start);
      this.starts.remove(start);
    }
    this.maybeEmpty.clear();
  }

  private switchTo(measure: number): void {
    this.measure = measure;
    this.drawn = [];
    for (const start of this.digests.keys()) this.digests.set(start, undefined);
  }

  private digest(start: number, measure: number): Digest {
    const rows = this.table.rowsUnder(start);
    const digest = { groups: new Int32Array(rows.length), values: new Float64Array(rows.length), repeats: 0 };
    rows.forEach(({ key = [], cells }, index) => {
      const value = cellNumber(cells[measure]);
      digest.groups[index] = this.groupOf(key);
      if (index > 0 && digest.groups[index] === digest.groups[index - 1]) digest.repeats++;
      digest.values[index] = value !== null && Number.isFinite(value) ? value : Number.NaN;
    });
    this.digests.set(start, digest);
    return digest;
  }

  /** A group's size is the sum of its values' magnitudes over the windows that are drawn. */
  private rankGroups(digests: readonly Digest[]): { largest: number[]; groupCount: number } {
    const absent = -1;
    const sizes = new Float64Array(this.groupKeys.length).fill(absent);
    for (const { groups, values } of digests) {
      for (let index = 0; index < groups.length; index++) {
        const group = groups[index] as number;
        sizes[group] = Math.max(sizes[group] as number, 0) + (Math.abs(values[index] as number) || 0);
      }
    }
    const sizeOf = (group: number | undefined): number => sizes[group ?? absent] ?? absent;
    for (const group of this.drawn) sizes[group] = sizeOf(group) * INCUMBENT_ADVANTAGE;

    const largest: number[] = [];
    let groupCount = 0;
    sizes.forEach((size, group) => {
      if (size < 0) return;
      groupCount++;
      if (size <= sizeOf(largest[MAX_SERIES - 1])) return;
      largest[Math.min(largest.length, MAX_SERIES - 1)] = group;
      largest.sort((a, b) => sizeOf(b) - sizeOf(a) || a - b);
    });
    return { largest, groupCount };
  }

  private groupOf(rowKey: readonly Cell[]): number {
    const isPlain = rowKey.length === 2 && typeof rowKey[1] !== 'object';
    const groups = isPlain ? this.plainGroups : this.compoundGroups;
    const id = isPlain ? rowKey[1] : JSON.stringify(rowKey.slice(1).map(identityOf));
    let group = groups.get(id);
    if (group === undefined) {
      group = this.groupKeys.push(rowKey.slice(1)) - 1;
      groups.set(id, group);
    }
    return group;
  }

  private keyOf(group: number): readonly Cell[] {
    return this.groupKeys[group] ?? [];
  }
}

/** JSON alone would write missing, NaN and the infinities all as null. */
function identityOf(cell: Cell): unknown {
  return typeof cell === 'number' || cell === undefined ? [String(cell)] : cell;
}

function labelOf(cell: Cell): string {
  if (cell === undefined) return '(missing)';
  return cell === null ? '(null)' : cellText(cell) || '(empty)';
}
