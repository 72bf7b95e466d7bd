import type { Selection } from '../../../shared/calls/export.ts';

/** The id of the column of row numbers. A block that touches it is of whole rows. */
export const GUTTER = '#';

type Span = Selection['spans'][number];

export interface Place {
  /** The row's index less `RunStatus.above`. */
  readonly key: number;
  /** The column's id. */
  readonly column: string;
}

/** A rectangle from where the user began to where they have got. */
export interface Block {
  readonly anchor: Place;
  readonly head: Place;
  /** It takes its rows out of the earlier blocks. */
  readonly removes?: boolean;
}

/** Each of these columns in each of these rows, so that it can always be written as a table. */
export interface CellRange {
  /** Of keys: ascending, and apart from each other. */
  readonly spans: readonly Span[];
  /** Absent for whole rows. */
  readonly columns?: ReadonlySet<string>;
}

function spansOf(blocks: readonly Block[]): Span[] {
  let spans: Span[] = [];
  for (const { anchor, head, removes } of blocks) {
    const [start, end] = [Math.min(anchor.key, head.key), Math.max(anchor.key, head.key) + 1];
    const before = spans
      .filter((span) => span.start < start)
      .map((span) => ({ ...span, end: Math.min(span.end, start) }));
    const after = spans.filter((span) => span.end > end).map((span) => ({ ...span, start: Math.max(span.start, end) }));
    spans = [...before, ...(removes ? [] : [{ start, end }]), ...after];
  }
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last?.end === span.start) last.end = span.end;
    else joined.push(span);
  }
  return joined;
}

/** Nothing for a single cell, which is only the grid's focus. `shown` has the ids of the columns, in order. */
export function rangeOf(blocks: readonly Block[], shown: readonly string[]): CellRange | undefined {
  const spans = spansOf(blocks);
  const [first] = spans;
  if (!first) return undefined;
  if (blocks.some(({ anchor, head }) => anchor.column === GUTTER || head.column === GUTTER)) return { spans };
  const columns = new Set(
    blocks.flatMap(({ anchor, head }) => {
      const ends = [shown.indexOf(anchor.column), shown.indexOf(head.column)].filter((at) => at >= 0);
      return shown.slice(Math.min(...ends), Math.max(...ends) + 1);
    }),
  );
  const isOneCell = columns.size === 1 && spans.length === 1 && first.end - first.start === 1;
  return columns.size === 0 || isOneCell ? undefined : { spans, columns };
}

export function covers({ spans, columns }: CellRange, { key, column }: Place): boolean {
  return (columns?.has(column) ?? true) && spans.some(({ start, end }) => key >= start && key < end);
}

/** As indexes. A table may have shrunk since the rows were selected. */
export function shownSpans(spans: readonly Span[], above: number, rowCount: number): Span[] {
  return spans
    .map(({ start, end }) => ({ start: Math.max(0, start + above), end: Math.min(rowCount, end + above) }))
    .filter(({ start, end }) => start < end);
}
