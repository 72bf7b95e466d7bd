import type { ExportRequest, Selection } from '../../shared/calls/export.ts';
import type { ColumnRef } from '../../shared/calls/profiles.ts';
import { findColumn, refName } from '../../shared/column-refs.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Column, Row } from '../../shared/result.ts';
import type { HostedRun } from '../runs/hosted-run.ts';
import type { ResultSnapshot, RowSpan } from '../runs/served-result.ts';
import { withWindowColumn } from '../runs/window-column.ts';

export type ChosenRows = Omit<ExportRequest, 'format'>;

type Run = Pick<HostedRun, 'shown' | 'result' | 'listed'>;
type Use<Value> = (rows: ResultSnapshot) => Promise<Value>;

function selectionGone(): RiffleError {
  return new RiffleError('INTERRUPTED', 'The result has changed since its rows were selected.', {
    hint: 'Select them again.',
  });
}

function columnOf(ref: ColumnRef, columns: readonly Column[], isTime: boolean): Column {
  const name = refName(ref);
  const own = 'name' in ref && !ref.path?.length && columns.filter((column) => column.name === name)[ref.nth];
  if (own) return own;
  return isTime ? { name, type: { kind: 'BIGINT' }, role: 'time' } : { name, type: { kind: 'JSON' }, discovered: true };
}

function withColumns({ columns, rowCount, batches }: ResultSnapshot, refs: readonly ColumnRef[]): ResultSnapshot {
  const picked = refs.map((ref) => {
    const found = findColumn(columns, ref);
    if (!found) throw selectionGone();
    return { cell: found.cell, column: columnOf(ref, columns, found.isTime) };
  });
  async function* picking(): AsyncGenerator<Row[]> {
    for await (const rows of batches) yield rows.map((row) => ({ cells: picked.map(({ cell }) => cell(row)) }));
  }
  return { columns: picked.map(({ column }) => column), rowCount, batches: picking() };
}

/** Takes all the spans at one moment, and holds them until `use` has ended. */
async function withSpans<Value>(
  take: (span: RowSpan, use: Use<void>) => Promise<void>,
  spans: readonly RowSpan[],
  use: Use<Value>,
): Promise<Value> {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const hold = (span: RowSpan): Promise<ResultSnapshot> =>
    new Promise((resolve, reject) => {
      take(span, (part) => {
        resolve(part);
        return released;
      }).catch(reject);
    });
  try {
    const parts = await Promise.all(spans.map(hold));
    async function* batches(): AsyncGenerator<readonly Row[]> {
      for (const part of parts) yield* part.batches;
    }
    const rowCount = parts.reduce((sum, part) => sum + part.rowCount, 0);
    return await use({ columns: parts[0]?.columns ?? [], rowCount, batches: batches() });
  } finally {
    release();
  }
}

async function withSelection<Value>(
  { shown, result }: Run,
  selection: Selection,
  signal: AbortSignal,
  use: Use<Value>,
): Promise<Value> {
  const { view } = shown.status;
  if (view?.id !== selection.view) throw selectionGone();
  const { above = 0, rowCount } = view ?? result;
  const moved = (index: number): number => Math.min(index + above - selection.above, rowCount);
  const spans = selection.spans
    .map(({ start, end }) => ({ start: moved(start), end: moved(end) }))
    .filter(({ start, end }) => start >= 0 && start < end);
  if (spans.length === 0) throw selectionGone();
  return withSpans((span, hold) => shown.withSnapshot(hold, signal, span), spans, use);
}

/** With their whole values, in the order shown. */
export function withChosenRows<Value>(
  run: Run,
  chosen: ChosenRows,
  signal: AbortSignal,
  use: Use<Value>,
): Promise<Value> {
  if (run.listed) return use(run.listed());
  const { rows } = chosen;
  const columns = (typeof rows === 'object' ? rows.columns : undefined) ?? chosen.columns;
  const shaped: Use<Value> = (snapshot) =>
    use(columns ? withColumns(snapshot, columns) : withWindowColumn(snapshot, run.result.shape));
  if (typeof rows === 'object') return withSelection(run, rows, signal, shaped);
  return rows === 'all' ? run.shown.withUnfiltered(shaped, signal) : run.shown.withSnapshot(shaped, signal);
}
