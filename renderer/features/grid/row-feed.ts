import type { GridApi, IDatasource, IGetRowsParams, IRowNode } from 'ag-grid-community';
import { flushSync } from 'react-dom';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Row } from '../../../shared/result.ts';
import { isActive, type RunStatus } from '../../../shared/run.ts';
import { paced } from '../../lib/paced.ts';
import { CurrentRow } from './current-row.ts';
import { watchChanges } from './flash.ts';
import { isSorted, type LoadedRow, newer, type RowPages, rowsMove } from './row-pages.ts';
import { LONG_ROWS, ROW_BUFFER, type Viewport } from './viewport.ts';

const REST_MS = 80;
/** A live log's tail is what shows how fresh the result is. */
const TAIL_REST_MS = 10;
const RETRY_MS = 4;
/** A tail that has not rushed for this long gets its skipped rows back. */
const RUSH_MS = 400;
/** Making room at the top moves every row, so it waits until the view is this near. */
const NEAR_TOP_ROWS = 100;

/** A row's key is its index less `RunStatus.above`, so it stays the same when rows are added at the top. */
interface SoughtRow {
  readonly key: number;
  readonly selected: boolean;
  readonly onArrival?: (rowIndex: number) => void;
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
 *
 * Making a screenful of rows costs several times as much as changing their text. So while a log's tail rushes by, the grid
 * keeps its length and its rows stand for later ones, as if rows had been taken from the top. They are put back as soon as
 * the rush ends or the view is held.
 */
export class RowFeed implements IDatasource {
  readonly current: CurrentRow;
  readonly viewport: Viewport;
  private readonly api: GridApi<LoadedRow>;
  private readonly pages: RowPages;
  private readonly listener: FeedListener;
  private status: RunStatus;
  private visible = true;
  private shownCount = 0;
  /** The `RunStatus.above` that the grid's indexes go by. Below zero, it counts the rows that a rush has skipped. */
  private above: number;
  private rushedAt = Number.NEGATIVE_INFINITY;
  private dragging = false;
  private sought: SoughtRow | undefined;
  private readonly newestFirst: boolean;
  private readonly selectsFirst: boolean;
  private parked = false;
  /** The view stays on the first rows while more are added below. */
  private fromTop: boolean;
  private failed = false;
  private resizedSincePull = false;
  /** The version that the rows in view were last brought up to. */
  private drawnVersion = 0;
  private scrollTop = 0;

  /** Call when the rows in view may be out of date. */
  readonly refresh = paced(
    () => this.pull(),
    () => (this.isBehind ? RETRY_MS : this.following && !rowsMove(this.status) ? TAIL_REST_MS : REST_MS),
  );

  constructor(
    api: GridApi<LoadedRow>,
    viewport: Viewport,
    pages: RowPages,
    status: RunStatus,
    { opening, newestFirst }: { opening: Opening; newestFirst: boolean },
    listener: FeedListener,
  ) {
    this.fromTop = opening !== 'tail';
    this.selectsFirst = opening === 'first selected';
    this.sought = typeof opening === 'object' ? opening : undefined;
    this.newestFirst = newestFirst;
    this.above = status.above ?? 0;
    this.api = api;
    this.viewport = viewport;
    this.pages = pages;
    this.current = new CurrentRow(api, listener.onSelect);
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
    let above: number;
    do {
      above = this.above;
      rows = await this.fetch(startRow, endRow);
    } while (above !== this.above);
    if (!rows) return failCallback();
    // The tail may have been drawn further than this reply reaches.
    const drawn = new Map(this.api.getRenderedNodes().map(({ rowIndex, data }) => [rowIndex, data]));
    const block = Array.from({ length: endRow - startRow }, (_, at) => newer(rows[at], drawn.get(startRow + at)));
    successCallback(block, this.shownCount);
    for (const [at, loaded] of block.entries()) this.current.saw(this.keyAt(startRow + at), loaded);
  }

  /** Stops following the tail, if there is more than a screenful to lose one's place in. */
  park(): void {
    this.sought = undefined;
    if (this.parked || !this.hasTail || this.shownCount <= this.viewport.rowsPerScreen) return;
    // Only in a long result does a growing count move a view that has been scrolled.
    if (this.fromTop && this.shownCount < LONG_ROWS) return;
    this.parked = true;
    this.listener.onPark(this.keyAt(this.shownCount));
    if (this.above < 0) this.refresh();
  }

  /** A drag goes by indexes, so no rows are skipped or put back until it ends. */
  setDragging(dragging: boolean): void {
    this.dragging = dragging;
    if (this.above < 0) this.refresh();
  }

  follow(): void {
    this.parked = false;
    // Keeping to a tail that loads as it is seen would page through the whole stream.
    this.fromTop = this.newestFirst || (this.status.events?.newer ?? 'ended') !== 'ended';
    this.listener.onPark(undefined);
    this.refresh();
  }

  /** Following only ever scrolls down to the end, so a move up that leaves the end is the user's. */
  scrolled(): void {
    const { element, atEnd } = this.viewport;
    const moved = element.scrollTop - this.scrollTop;
    this.scrollTop = element.scrollTop;
    if (moved < 0 && !atEnd) this.park();
    if (moved > 0) this.pushedDown();
  }

  /** The user has scrolled down, or tried to. A view that is held at its last row cannot move until it has more. */
  pushedDown(): void {
    const { atEnd, rowsPerScreen } = this.viewport;
    if (!atEnd) return;
    if (!this.newestFirst && this.status.phase.kind === 'live') this.fromTop = false;
    if (!this.parked) return;
    // Many new rows are added below the last rather than skipped.
    if (this.rowCountFrom(this.above) - this.shownCount <= rowsPerScreen) this.follow();
    else this.admitNewRows();
  }

  /** Lengthens the grid by the rows that came while it was held. */
  admitNewRows(): void {
    this.setRowCount(this.rowCountFrom(this.above));
    if (this.parked) this.listener.onPark(this.keyAt(this.shownCount));
  }

  seek(sought: SoughtRow): void {
    this.admitNewRows();
    this.park();
    this.sought = sought;
    this.refresh();
  }

  resized(): void {
    const { viewport, current } = this;
    const { scrollTop } = viewport.element;
    viewport.resized(current.key === undefined || this.dragging ? undefined : current.key + this.above);
    // This move is not the user's, so it does not set a held view following.
    this.scrollTop += viewport.element.scrollTop - scrollTop;
    this.resizedSincePull = true;
    this.refresh();
  }

  select(rowIndex: number): void {
    const loaded = this.api.getDisplayedRowAtIndex(rowIndex)?.data;
    if (!this.current.is(loaded)) this.park();
    this.current.choose(this.keyAt(rowIndex), loaded);
  }

  keyAt(rowIndex: number): number {
    return rowIndex - this.above;
  }

  private rowCountFrom(above: number): number {
    return this.status.rowCount - (this.status.above ?? 0) + above;
  }

  private get hasTail(): boolean {
    const { shape } = this.status;
    return !isSorted(this.status) && (shape?.kind !== 'table' || shape.window !== undefined);
  }

  private get following(): boolean {
    return this.hasTail && !this.parked && !this.fromTop;
  }

  private get isBehind(): boolean {
    return this.following && !this.api.isDestroyed() && this.api.getLastDisplayedRowIndex() < this.shownCount - 1;
  }

  private isStale({ data, rowIndex }: IRowNode<LoadedRow>): boolean {
    if (typeof data?.id === 'number' && rowIndex !== null && data.id !== this.keyAt(rowIndex)) return true;
    const { version, generation } = this.status;
    return !data || data.generation < generation || (rowsMove(this.status) && data.version < version);
  }

  private nextAbove(): number {
    const { status, following, viewport } = this;
    if (this.above < 0 && this.dragging) return this.above;
    const mayRush = following && !this.dragging && isActive(status.phase) && !status.above && !rowsMove(status);
    if (mayRush && this.shownCount > 2 * viewport.rowsPerScreen && !this.isBehind) {
      const fresh = this.rowCountFrom(this.above) - this.shownCount;
      if (fresh > viewport.rowsPerScreen / 2) {
        this.rushedAt = performance.now();
        return this.above - fresh;
      }
      if (performance.now() - this.rushedAt < RUSH_MS) return this.above;
    }
    const isDue = following || this.sought || this.above < 0 || viewport.topRow < NEAR_TOP_ROWS;
    return isDue ? (status.above ?? 0) : this.above;
  }

  private async pull(): Promise<void> {
    if (!this.visible || this.failed || this.api.isDestroyed()) return;
    if (this.fromTop && !this.sought && this.api.getFirstDisplayedRowIndex() > 0) this.park();
    const { parked, following, sought, dragging, resizedSincePull: resized } = this;
    const { topRow: top, rowsPerScreen } = this.viewport;
    const { version } = this.status;
    const above = this.nextAbove();
    const wasRushing = this.above < 0;
    const added = above - this.above;
    const held = parked && !sought;
    const rowCount = Math.min(held ? this.shownCount + added : Number.POSITIVE_INFINITY, this.rowCountFrom(above));
    const moved = rowCount !== this.shownCount || added !== 0 || resized || this.isBehind || sought;
    if (!moved && !this.api.getRenderedNodes().some((node) => this.isStale(node))) return;
    this.resizedSincePull = false;

    const span = rowsPerScreen + 2 * (ROW_BUFFER + 1);
    const keepsToHead =
      this.newestFirst && top === 0 && this.current.key === undefined && this.status.events?.newer === 'ended';
    const shift = keepsToHead ? 0 : added;
    const far = sought && (added > 0 || this.shownCount === 0 || !this.viewport.shows(sought.key + above));
    const lead = Math.min(ROW_BUFFER, Math.floor(rowsPerScreen / 2));
    const soughtTop = far ? Math.max(0, Math.min(rowCount - rowsPerScreen, sought.key + above - lead)) : undefined;
    const first = soughtTop === undefined ? this.api.getFirstDisplayedRowIndex() + shift : soughtTop - ROW_BUFFER;
    const start = Math.max(0, following ? rowCount - span : first);
    const rows = await this.fetch(start, Math.min(rowCount, start + span), above);
    if (!rows) return;
    if (parked !== this.parked || sought !== this.sought || dragging !== this.dragging) return this.refresh();

    const keepsToEnd = wasRushing && added > 0 && !sought && this.viewport.atEnd;
    // Left to itself, React would draw the rows a frame or more after the view has moved to them.
    flushSync(() => {
      if (!held || added > 0 || rowCount < this.shownCount) this.setRowCount(rowCount);
      if (added !== 0) this.renumber(above, keepsToEnd ? 0 : shift);
      if (soughtTop !== undefined) this.api.ensureIndexVisible(soughtTop, 'top');
      this.draw(start, rows, version);
      if ((this.following || keepsToEnd) && (added >= 0 || resized) && this.shownCount > 0)
        this.api.ensureIndexVisible(this.shownCount - 1, 'bottom');
    });
    // This move is not the user's, so it does not set a held view following.
    if (wasRushing && added > 0) this.scrollTop = this.viewport.element.scrollTop;
    if (added > 0 && !(wasRushing && following)) this.moveFocus(added);
    // Drawing also ran React's waiting effects, and one of them may have sought another row.
    if (sought && sought === this.sought) this.arrive(sought);
    // A grid that has only just mounted may not have its height yet, and then cannot scroll.
    if (this.isBehind) this.refresh();
    if (this.selectsFirst && this.current.key === undefined) this.select(0);
  }

  private draw(start: number, rows: readonly LoadedRow[], version: number): void {
    const { shape, phase } = this.status;
    // While history is read, every row is changing.
    const flashes = shape?.kind === 'table' && phase.kind !== 'reading';
    const flash = flashes ? watchChanges(this.api, this.drawnVersion) : undefined;
    this.drawnVersion = version;
    rows.forEach((loaded, at) => {
      const node = this.api.getDisplayedRowAtIndex(start + at);
      if (!node) return;
      // The grid rebuilds a drawn row that has no id when its block arrives, which blanks it for a frame.
      node.id ??= String(start + at);
      if (this.isStale(node)) node.updateData(loaded);
      this.current.saw(this.keyAt(start + at), loaded);
    });
    flash?.();
  }

  /** Rows were added at the top, or skipped there, so what the grid has loaded is in the wrong places. */
  private renumber(above: number, shift: number): void {
    this.above = above;
    this.api.forEachNode((node) => {
      node.data = undefined;
    });
    if (shift > 0) this.api.ensureIndexVisible(Math.min(this.viewport.topRow + shift, this.shownCount - 1), 'top');
  }

  private moveFocus(added: number): void {
    const cell = this.api.getFocusedCell();
    if (cell && document.activeElement?.closest('.result-grid'))
      this.api.setFocusedCell(cell.rowIndex + added, cell.column);
  }

  private arrive({ key, selected, onArrival }: SoughtRow): void {
    const rowIndex = key + this.above;
    if (rowIndex < 0 || rowIndex >= this.shownCount) return;
    this.sought = undefined;
    if (this.parked) this.listener.onPark(this.keyAt(this.shownCount));
    if (selected) this.select(rowIndex);
    onArrival?.(rowIndex);
    // This move is not the user's, so it neither holds the view nor sets it following.
    this.scrollTop = this.viewport.element.scrollTop;
  }

  private setRowCount(rowCount: number): void {
    if (rowCount === this.shownCount) return;
    this.shownCount = rowCount;
    this.api.setRowCount(rowCount, true);
  }

  private async fetch(start: number, end: number, above = this.above): Promise<LoadedRow[] | undefined> {
    const reply = await this.pages.fetch(this.status, start, end, above);
    if (this.api.isDestroyed()) return undefined;
    this.failed = !reply.ok;
    this.listener.onError(reply.ok ? undefined : reply.error);
    return reply.ok ? reply.value : undefined;
  }
}
