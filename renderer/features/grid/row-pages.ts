import type { Reply } from '../../../shared/ipc.ts';
import type { Row, RowPage } from '../../../shared/result.ts';
import type { RunStatus } from '../../../shared/run.ts';

export interface LoadedRow {
  readonly row: Row;
  /** The same for one row over time. A number where rows keep their places, and is then the row's key. */
  readonly id: number | string;
  readonly version: number;
  readonly generation: number;
  /** How many rows the grid leaves out above it. */
  readonly skipped?: number;
}

export interface FetchedPage extends RowPage {
  readonly generation: number;
  readonly above: number;
}

export function isSorted({ view }: RunStatus): boolean {
  return view !== undefined && view.sort.length > 0;
}

/** What lies at an index may differ from one version to the next. */
export function rowsMove(status: RunStatus): boolean {
  return status.shape?.kind === 'table' || isSorted(status);
}

export function newer(fetched: LoadedRow | undefined, drawn: LoadedRow | undefined): LoadedRow | undefined {
  return fetched && (!drawn || fetched.version > drawn.version) ? fetched : drawn;
}

/** Fetches the rows of one run, as one view shows them. */
export class RowPages {
  private readonly runId: string;
  private readonly viewId: number | undefined;
  private readonly sample: FetchedPage;

  constructor(runId: string, viewId: number | undefined, sample: FetchedPage) {
    this.runId = runId;
    this.viewId = viewId;
    this.sample = sample;
  }

  async fetch(status: RunStatus, start: number, end: number, above: number): Promise<Reply<LoadedRow[]>> {
    if (above < 0) {
      const later = await this.fetch(status, start - above, end - above, 0);
      return later.ok ? { ok: true, value: later.value.map((row) => ({ ...row, skipped: -above })) } : later;
    }
    const { runId, viewId: view } = this;
    const reply =
      this.fromSample(status, start, end, above) ??
      (await window.riffle.call('run.rows', { runId, start, count: Math.max(0, end - start), above, view }));
    if (!reply.ok) return reply;
    const { rows, version } = reply.value;
    const idOf = ({ key, number }: Row, at: number): LoadedRow['id'] =>
      key ? JSON.stringify(key) : isSorted(status) ? String(number) : start + at - above;
    const { generation } = status;
    return { ok: true, value: rows.map((row, at) => ({ row, id: idOf(row, at), version, generation })) };
  }

  /** Where rows stay as they are, those that sized the columns need not be fetched again. */
  private fromSample(status: RunStatus, start: number, end: number, above: number): Reply<RowPage> | undefined {
    const { sample } = this;
    const holds =
      above === sample.above &&
      start >= sample.start &&
      Math.min(end, status.rowCount) <= sample.start + sample.rows.length;
    if (!holds || !status.shape || rowsMove(status) || status.generation !== sample.generation) return undefined;
    return { ok: true, value: { ...sample, start, rows: sample.rows.slice(start - sample.start, end - sample.start) } };
  }
}
