import type { GridApi, IDatasource, IGetRowsParams, IRowNode } from 'ag-grid-community';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { Row, RowPage } from '../../../shared/result.ts';
import type { RunStatus } from '../../../shared/run.ts';
import { paced } from '../../lib/paced.ts';

export const ROW_HEIGHT = 24;
export const ROW_BUFFER = 5;
const REST_MS = 80;
const RETRY_MS = 4;
/** Not far past this, a growing count moves a view that has been scrolled. */
const STEADY_ROWS = 1_000_000;

export interface LoadedRow {
  readonly row: Row;
  /** The same for one row over time, though a table's row may move. */
  readonly id: number | string;
  readonly version: number;
  readonly generation: number;
}

export interface FetchedPage extends RowPage {
  readonly generation: number;
}

/** Where the grid starts. */
export type Opening = 'tail' | 'top' | 'first selected';

export interface FeedListener {
  /** The row count that the grid is held at, or `undefined` once it keeps up again. */
  onPark(rowCount: number | undefined): void;
  onSelect(row: Row, index: number): void;
  onError(error: ErrorInfo | undefined): void;
}

/**
 * Keeps a grid's visible rows up to date. The grid loads blocks as it scrolls. Live changes are fetched first and then
 * applied in one step with the new count and position, because refreshing the grid's cache would show blank rows.
 */
export class RowFeed implements IDatasource {
  private readonly api: GridApi<LoadedRow>;
  private readonly runId: string;
  private readonly listener: FeedListener;
  private readonly sample: FetchedPage;
  private status: RunStatus;
  private visible = true;
  private shownCount = 0;
  private readonly selectsFirst: boolean;
  private parked = false;
  /** The view stays on the first rows while more are added below. */
  private fromTop: boolean;
  private failed = false;
  private resizedSincePull = false;
  private selected?: LoadedRow;

  /** Call when the rows in view may be out of date. */
  readonly refresh = paced(
    () => this.pull(),
    () => (this.isBehind ? RETRY_MS : REST_MS),
  );

  constructor(
    api: GridApi<LoadedRow>,
    runId: string,
    status: RunStatus,
    opening: Opening,
    sample: FetchedPage,
    listener: FeedListener,
  ) {
    this.fromTop = opening !== 'tail';
    this.selectsFirst = opening === 'first selected';
    this.sample = sample;
    this.api = api;
    this.runId = runId;
    this.status = status;
    this.listener = listener;
  }

  update(status: RunStatus, visible: boolean): void {
    this.status = status;
    this.visible = visible;
    this.failed = false;
    this.refresh();
  }

  async getRows({ startRow, endRow, successCallback, failCallback }: IGetRowsParams): Promise<void> {
    const rows = await this.fetch(startRow, endRow);
    if (!rows) return failCallback();
    // The tail may have been drawn further than this reply reaches.
    const drawn = new Map(this.api.getRenderedNodes().map(({ rowIndex, data }) => [rowIndex, data]));
    const block = Array.from({ length: endRow - startRow }, (_, at) => newer(rows[at], drawn.get(startRow + at)));
    successCallback(block, this.shownCount);
  }

  /** Stops following the tail, if there is more than a screenful to lose one's place in. */
  park(): void {
    if (this.parked || !this.hasTail || this.shownCount <= this.rowsPerScreen) return;
    if (this.fromTop && this.shownCount < STEADY_ROWS) return;
    this.parked = true;
    this.listener.onPark(this.shownCount);
  }

  follow(): void {
    this.parked = false;
    this.fromTop = false;
    this.listener.onPark(undefined);
    this.refresh();
  }

  /** The user scrolled down to the last row. Many new rows are added below it rather than skipped. */
  reachedEnd(): void {
    if (this.fromTop && this.status.phase.kind === 'live') this.fromTop = false;
    if (!this.parked) return;
    if (this.status.rowCount - this.shownCount <= this.rowsPerScreen) {
      this.follow();
      return;
    }
    this.setRowCount(this.status.rowCount);
    this.listener.onPark(this.shownCount);
  }

  resized(): void {
    this.resizedSincePull = true;
    this.refresh();
  }

  select(rowIndex: number): void {
    const loaded = this.api.getDisplayedRowAtIndex(rowIndex)?.data;
    if (!loaded || loaded.id === this.selected?.id) return;
    this.selected = loaded;
    this.park();
    this.listener.onSelect(loaded.row, rowIndex);
    // Row classes are worked out again only when a row's data is set.
    for (const node of this.api.getRenderedNodes()) if (node.data) node.updateData(node.data);
  }

  isSelected(loaded: LoadedRow | undefined): boolean {
    return loaded !== undefined && loaded.id === this.selected?.id;
  }

  private get hasTail(): boolean {
    const { shape } = this.status;
    return shape?.kind !== 'table' || shape.window !== undefined;
  }

  private get following(): boolean {
    return this.hasTail && !this.parked && !this.fromTop;
  }

  private get isBehind(): boolean {
    return this.following && !this.api.isDestroyed() && this.api.getLastDisplayedRowIndex() < this.shownCount - 1;
  }

  private get rowsPerScreen(): number {
    const { top, bottom } = this.api.getVerticalPixelRange();
    return Math.floor((bottom - top) / ROW_HEIGHT);
  }

  private isStale({ data }: IRowNode<LoadedRow>): boolean {
    const { shape, version, generation } = this.status;
    return !data || data.generation < generation || (shape?.kind === 'table' && data.version < version);
  }

  private async pull(): Promise<void> {
    if (!this.visible || this.failed || this.api.isDestroyed()) return;
    if (this.fromTop && this.api.getFirstDisplayedRowIndex() > 0) this.park();
    const { parked, following } = this;
    const rowCount = parked ? Math.min(this.shownCount, this.status.rowCount) : this.status.rowCount;
    const moved = rowCount !== this.shownCount || this.resizedSincePull || this.isBehind;
    if (!moved && !this.api.getRenderedNodes().some((node) => this.isStale(node))) return;
    this.resizedSincePull = false;

    const span = this.rowsPerScreen + 2 * (ROW_BUFFER + 1);
    const start = Math.max(0, following ? rowCount - span : this.api.getFirstDisplayedRowIndex());
    const rows = await this.fetch(start, Math.min(rowCount, start + span));
    if (!rows) return;
    if (parked !== this.parked) return this.refresh();

    if (!parked || rowCount < this.shownCount) this.setRowCount(rowCount);
    rows.forEach((loaded, at) => {
      const node = this.api.getDisplayedRowAtIndex(start + at);
      if (!node) return;
      // The grid rebuilds a drawn row that has no id when its block arrives, which blanks it for a frame.
      node.id ??= String(start + at);
      if (this.isStale(node)) node.updateData(loaded);
      if (loaded.row.key && this.isSelected(loaded)) this.listener.onSelect(loaded.row, start + at);
    });
    if (following) this.scrollToTail();
    // A grid that has only just mounted may not have its height yet, and then cannot scroll.
    if (this.isBehind) this.refresh();
    if (this.selectsFirst && !this.selected) this.select(0);
  }

  private setRowCount(rowCount: number): void {
    if (rowCount === this.shownCount) return;
    this.shownCount = rowCount;
    this.api.setRowCount(rowCount, true);
  }

  private scrollToTail(): void {
    if (this.shownCount > 0) this.api.ensureIndexVisible(this.shownCount - 1, 'bottom');
  }

  /** A log's rows stay as they are, so those that sized the columns need not be fetched again. */
  private fromSample(start: number, end: number): Reply<RowPage> | undefined {
    const { sample, status } = this;
    const holds = start >= sample.start && Math.min(end, status.rowCount) <= sample.start + sample.rows.length;
    if (!holds || status.shape?.kind !== 'log' || status.generation !== sample.generation) return undefined;
    return { ok: true, value: { ...sample, start, rows: sample.rows.slice(start - sample.start, end - sample.start) } };
  }

  private async fetch(start: number, end: number): Promise<LoadedRow[] | undefined> {
    const { generation } = this.status;
    const reply =
      this.fromSample(start, end) ??
      (await window.riffle.call('run.rows', { runId: this.runId, start, count: Math.max(0, end - start) }));
    if (this.api.isDestroyed()) return undefined;
    this.failed = !reply.ok;
    this.listener.onError(reply.ok ? undefined : reply.error);
    if (!reply.ok) return undefined;
    const { rows, version } = reply.value;
    return rows.map((row, at) => ({ row, id: row.key ? JSON.stringify(row.key) : start + at, version, generation }));
  }
}

function newer(fetched: LoadedRow | undefined, drawn: LoadedRow | undefined): LoadedRow | undefined {
  return fetched && (!drawn || fetched.version > drawn.version) ? fetched : drawn;
}
