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
/** Making room at the top moves every row, so it waits until the view is this near. */
const NEAR_TOP_ROWS = 100;

export interface LoadedRow {
  readonly row: Row;
  /** The same for one row over time, though a table's row may move. */
  readonly id: number | string;
  readonly version: number;
  readonly generation: number;
}

export interface FetchedPage extends RowPage {
  readonly generation: number;
  readonly above: number;
}

/** A row's key is its index less `RunStatus.above`, so it stays the same when rows are added at the top. */
interface SoughtRow {
  readonly key: number;
  readonly selected: boolean;
}

/** Where the grid starts. */
export type Opening = 'tail' | 'top' | 'first selected' | SoughtRow;

export interface FeedListener {
  /** The key after the last row that the grid is held at, or `undefined` once it keeps up again. */
  onPark(end: number | undefined): void;
  onSelect(row: Row, key: number): void;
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
  private readonly viewId: number | undefined;
  private status: RunStatus;
  private visible = true;
  private shownCount = 0;
  /** The `RunStatus.above` that the grid's indexes go by. */
  private above: number;
  private sought: SoughtRow | undefined;
  private readonly newestFirst: boolean;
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
    { opening, newestFirst }: { opening: Opening; newestFirst: boolean },
    sample: FetchedPage,
    listener: FeedListener,
  ) {
    this.fromTop = opening !== 'tail';
    this.selectsFirst = opening === 'first selected';
    this.sought = typeof opening === 'object' ? opening : undefined;
    this.newestFirst = newestFirst;
    this.above = status.above ?? 0;
    this.sample = sample;
    this.viewId = status.view?.id;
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
    let rows: LoadedRow[] | undefined;
    for (let above = -1; above !== this.above; ) {
      above = this.above;
      rows = await this.fetch(startRow, endRow);
    }
    if (!rows) return failCallback();
    // The tail may have been drawn further than this reply reaches.
    const drawn = new Map(this.api.getRenderedNodes().map(({ rowIndex, data }) => [rowIndex, data]));
    const block = Array.from({ length: endRow - startRow }, (_, at) => newer(rows[at], drawn.get(startRow + at)));
    successCallback(block, this.shownCount);
  }

  /** Stops following the tail, if there is more than a screenful to lose one's place in. */
  park(): void {
    this.sought = undefined;
    if (this.parked || !this.hasTail || this.shownCount <= this.rowsPerScreen) return;
    if (this.fromTop && this.shownCount < STEADY_ROWS) return;
    this.parked = true;
    this.listener.onPark(this.keyAt(this.shownCount));
  }

  follow(): void {
    this.parked = false;
    // Keeping to a tail that loads as it is seen would page through the whole stream.
    this.fromTop = this.newestFirst || (this.status.events?.newer ?? 'ended') !== 'ended';
    this.listener.onPark(undefined);
    this.refresh();
  }

  /** The user scrolled down to the last row. Many new rows are added below it rather than skipped. */
  reachedEnd(): void {
    if (!this.newestFirst && this.status.phase.kind === 'live') this.fromTop = false;
    if (!this.parked) return;
    if (this.rowCountFrom(this.above) - this.shownCount <= this.rowsPerScreen) {
      this.follow();
      return;
    }
    this.setRowCount(this.rowCountFrom(this.above));
    this.listener.onPark(this.keyAt(this.shownCount));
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
    this.listener.onSelect(loaded.row, loaded.row.number ?? this.keyAt(rowIndex));
    // Row classes are worked out again only when a row's data is set.
    for (const node of this.api.getRenderedNodes()) if (node.data) node.updateData(node.data);
  }

  isSelected(loaded: LoadedRow | undefined): boolean {
    return loaded !== undefined && loaded.id === this.selected?.id;
  }

  keyAt(rowIndex: number): number {
    return rowIndex - this.above;
  }

  private rowCountFrom(above: number): number {
    return this.status.rowCount - (this.status.above ?? 0) + above;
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

  private isStale({ data, rowIndex }: IRowNode<LoadedRow>): boolean {
    if (typeof data?.id === 'number' && rowIndex !== null && data.id !== this.keyAt(rowIndex)) return true;
    const { shape, version, generation } = this.status;
    return !data || data.generation < generation || (shape?.kind === 'table' && data.version < version);
  }

  private async pull(): Promise<void> {
    if (!this.visible || this.failed || this.api.isDestroyed()) return;
    if (this.fromTop && !this.sought && this.api.getFirstDisplayedRowIndex() > 0) this.park();
    const { parked, following, sought } = this;
    const top = Math.round(this.api.getVerticalPixelRange().top / ROW_HEIGHT);
    const above = following || sought || top < NEAR_TOP_ROWS ? (this.status.above ?? 0) : this.above;
    const added = above - this.above;
    const rowCount = Math.min(parked ? this.shownCount + added : Number.POSITIVE_INFINITY, this.rowCountFrom(above));
    const moved = rowCount !== this.shownCount || this.resizedSincePull || this.isBehind;
    if (!moved && !this.api.getRenderedNodes().some((node) => this.isStale(node))) return;
    this.resizedSincePull = false;

    const span = this.rowsPerScreen + 2 * (ROW_BUFFER + 1);
    const keepsToHead = this.newestFirst && top === 0 && !this.selected && this.status.events?.newer === 'ended';
    const shift = keepsToHead ? 0 : added;
    const soughtTop = sought && Math.max(0, Math.min(rowCount - this.rowsPerScreen, sought.key + above - ROW_BUFFER));
    const first = soughtTop === undefined ? this.api.getFirstDisplayedRowIndex() + shift : soughtTop - ROW_BUFFER;
    const start = Math.max(0, following ? rowCount - span : first);
    const rows = await this.fetch(start, Math.min(rowCount, start + span), above);
    if (!rows) return;
    if (parked !== this.parked) return this.refresh();

    if (!parked || added > 0 || rowCount < this.shownCount) this.setRowCount(rowCount);
    if (added > 0) this.renumber(above, shift);
    if (soughtTop !== undefined) this.api.ensureIndexVisible(soughtTop, 'top');
    rows.forEach((loaded, at) => {
      const node = this.api.getDisplayedRowAtIndex(start + at);
      if (!node) return;
      // The grid rebuilds a drawn row that has no id when its block arrives, which blanks it for a frame.
      node.id ??= String(start + at);
      if (this.isStale(node)) node.updateData(loaded);
      if (loaded.row.key && this.isSelected(loaded)) this.listener.onSelect(loaded.row, start + at);
    });
    if (added > 0) this.moveFocus(added);
    if (sought) this.arrive(sought);
    if (following) this.scrollToTail();
    // A grid that has only just mounted may not have its height yet, and then cannot scroll.
    if (this.isBehind) this.refresh();
    if (this.selectsFirst && !this.selected) this.select(0);
  }

  /** Rows were added at the top, so what the grid has loaded is in the wrong places. */
  private renumber(above: number, shift: number): void {
    this.above = above;
    this.api.forEachNode((node) => {
      node.data = undefined;
    });
    const top = Math.round(this.api.getVerticalPixelRange().top / ROW_HEIGHT);
    if (shift > 0) this.api.ensureIndexVisible(Math.min(top + shift, this.shownCount - 1), 'top');
  }

  private moveFocus(added: number): void {
    const cell = this.api.getFocusedCell();
    if (cell && document.activeElement?.closest('.result-grid'))
      this.api.setFocusedCell(cell.rowIndex + added, cell.column);
  }

  private arrive({ key, selected }: SoughtRow): void {
    const rowIndex = key + this.above;
    if (rowIndex < 0 || rowIndex >= this.shownCount) return;
    this.sought = undefined;
    if (selected) this.select(rowIndex);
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
  private fromSample(start: number, end: number, above: number): Reply<RowPage> | undefined {
    const { sample, status } = this;
    const holds =
      above === sample.above &&
      start >= sample.start &&
      Math.min(end, status.rowCount) <= sample.start + sample.rows.length;
    if (!holds || status.shape?.kind !== 'log' || status.generation !== sample.generation) return undefined;
    return { ok: true, value: { ...sample, start, rows: sample.rows.slice(start - sample.start, end - sample.start) } };
  }

  private async fetch(start: number, end: number, above = this.above): Promise<LoadedRow[] | undefined> {
    const { generation } = this.status;
    const reply =
      this.fromSample(start, end, above) ??
      (await window.riffle.call('run.rows', {
        runId: this.runId,
        start,
        count: Math.max(0, end - start),
        above,
        view: this.viewId,
      }));
    if (this.api.isDestroyed()) return undefined;
    this.failed = !reply.ok;
    this.listener.onError(reply.ok ? undefined : reply.error);
    if (!reply.ok) return undefined;
    const { rows, version } = reply.value;
    return rows.map((row, at) => ({
      row,
      id: row.key ? JSON.stringify(row.key) : start + at - above,
      version,
      generation,
    }));
  }
}

function newer(fetched: LoadedRow | undefined, drawn: LoadedRow | undefined): LoadedRow | undefined {
  return fetched && (!drawn || fetched.version > drawn.version) ? fetched : drawn;
}
