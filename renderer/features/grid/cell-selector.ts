import type { GridApi } from 'ag-grid-community';
import { type Block, type CellRange, covers, GUTTER, type Place, rangeOf } from './cell-blocks.ts';
import type { RowFeed } from './row-feed.ts';
import type { LoadedRow } from './row-pages.ts';
import { ROW_HEIGHT } from './viewport.ts';

const DRAG_SCROLL_MS = 50;
/** Keeps a probe off the scrollbars. */
const EDGE = 20;

export interface CellAt {
  readonly rowIndex: number;
  readonly column: string;
}

export function cellAt(target: EventTarget | null): CellAt | undefined {
  const cell = target instanceof Element ? target.closest('.ag-cell') : null;
  const column = cell?.getAttribute('col-id');
  const rowIndex = cell?.closest('[row-index]')?.getAttribute('row-index');
  return column && rowIndex ? { rowIndex: Number(rowIndex), column } : undefined;
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Moves the focus and selects cells, by mouse and keys. AG Grid Community has no ranges of its own. */
export class CellSelector {
  range: CellRange | undefined;
  private blocks: readonly Block[] = [];
  private readonly api: GridApi<LoadedRow>;
  private readonly feed: RowFeed;
  private readonly onChange: (range: CellRange | undefined) => void;

  constructor(api: GridApi<LoadedRow>, feed: RowFeed, onChange: (range: CellRange | undefined) => void) {
    this.api = api;
    this.feed = feed;
    this.onChange = onChange;
  }

  covers(cell: CellAt): boolean {
    return this.range !== undefined && covers(this.range, this.placeOf(cell));
  }

  mouseDown(event: MouseEvent): void {
    const cell = cellAt(event.target);
    if (!cell || (event.button !== 0 && this.covers(cell))) return;
    const place = this.placeOf(cell);
    const alone = { anchor: place, head: place };
    if (event.button === 0 && event.shiftKey) this.extend(cell);
    else if (event.button === 0 && (event.ctrlKey || event.metaKey))
      this.set([...this.blocks, { ...alone, removes: !this.range?.columns && this.covers(cell) }]);
    else this.set([alone]);
    if (event.button === 0) this.drag(event);
  }

  /** Says whether it took the key. */
  keyDown(event: KeyboardEvent, from: CellAt, allRows: readonly [first: number, last: number]): boolean {
    const mod = event.ctrlKey || event.metaKey;
    if (event.altKey) return false;
    const across = (column: string): Block => ({
      anchor: { key: allRows[0], column },
      head: { key: allRows[1], column },
    });
    if (mod && !event.shiftKey && event.key.toLowerCase() === 'a') this.set([across(GUTTER)]);
    else if (mod && event.key === ' ') this.set([across(from.column)]);
    else if (event.shiftKey && event.key === ' ') {
      const { anchor, head } = this.lastBlock(from);
      this.set([...this.blocks.slice(0, -1), { anchor: { ...anchor, column: GUTTER }, head }]);
    } else if (event.key === 'Escape' && this.range) this.choose(from);
    else {
      const to = this.destination(event.key, mod, from);
      // Up from the first row leads to the headers, which is AG Grid's to do.
      if (!to || (event.key === 'ArrowUp' && from.rowIndex === 0 && !event.shiftKey)) return false;
      if (event.shiftKey) this.extend(to, from);
      else this.choose(to);
      this.focus(to);
    }
    return true;
  }

  choose(cell: CellAt): void {
    const place = this.placeOf(cell);
    this.set([{ anchor: place, head: place }]);
  }

  focus({ rowIndex, column }: CellAt): void {
    const { viewport } = this.feed;
    viewport.reveal(rowIndex);
    this.api.ensureColumnVisible(column);
    // The browser would scroll to where the row was last drawn, which in a long result is rows away.
    const { scrollLeft, scrollTop } = viewport.element;
    this.api.setFocusedCell(rowIndex, column);
    viewport.element.scrollTo(scrollLeft, scrollTop);
  }

  /** A block lies between two columns, so it covers others once they move. */
  columnsChanged(): void {
    if (this.range) this.set(this.blocks);
  }

  private get columns(): string[] {
    return this.api.getAllDisplayedColumns().map((column) => column.getColId());
  }

  private placeOf({ rowIndex, column }: CellAt): Place {
    return { key: this.feed.keyAt(rowIndex), column };
  }

  /** The focus can also come by Tab or from the headers, and a selection then starts there. */
  private lastBlock(focused: CellAt): Block {
    const place = this.placeOf(focused);
    return (this.range && this.blocks.at(-1)) ?? { anchor: place, head: place };
  }

  private extend(to: CellAt, from?: CellAt): void {
    const last = from ? this.lastBlock(from) : (this.blocks.at(-1) ?? this.lastBlock(to));
    this.set([...this.blocks.slice(0, -1), { ...last, head: this.placeOf(to) }]);
  }

  private set(blocks: readonly Block[]): void {
    const before = this.range;
    this.blocks = blocks;
    this.range = rangeOf(blocks, this.columns);
    if (!before && !this.range) return;
    this.feed.park();
    this.api.refreshCells();
    this.onChange(this.range);
  }

  private destination(key: string, toEdge: boolean, from: CellAt): CellAt | undefined {
    const [step, all] = [toEdge ? Number.POSITIVE_INFINITY : 1, Number.POSITIVE_INFINITY];
    const page = Math.max(1, this.feed.viewport.rowsPerScreen - 1);
    const down = { ArrowUp: -step, ArrowDown: step, PageUp: -page, PageDown: page, Home: -all, End: all }[key];
    const right = { ArrowLeft: -step, ArrowRight: step }[key];
    if (down && from.rowIndex + down >= this.api.getDisplayedRowCount()) this.feed.admitNewRows();
    return down || right ? this.moved(from, down ?? 0, right ?? 0) : undefined;
  }

  private moved({ rowIndex, column }: CellAt, down: number, right: number): CellAt {
    const { columns } = this;
    const at = columns.indexOf(column);
    // Only a single step enters the gutter, since that selects whole rows.
    const first = right < -1 ? Math.min(1, at) : 0;
    return {
      rowIndex: clamp(rowIndex + down, 0, this.api.getDisplayedRowCount() - 1),
      column: columns[clamp(at + right, first, columns.length - 1)] ?? column,
    };
  }

  /** Past an edge the grid scrolls, the faster the further out the pointer is. */
  private drag(start: MouseEvent): void {
    const { element } = this.feed.viewport;
    let pointer = start;
    let head = cellAt(start.target);
    const ended = new AbortController();
    const follow = (scrolls: boolean): void => {
      if (this.api.isDestroyed() || pointer.buttons === 0) ended.abort();
      if (ended.signal.aborted || pointer === start) return;
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const { clientX, clientY } = pointer;
      const [x, y] = [
        clamp(clientX, left + 1, right - EDGE),
        clamp(clientY, top + ROW_HEIGHT + EDGE / 4, bottom - EDGE),
      ];
      let cell = cellAt(document.elementFromPoint(x, y)) ?? head;
      if (!cell) return;
      if (scrolls && (x !== clientX || y !== clientY)) {
        cell = this.moved(cell, Math.round((clientY - y) / ROW_HEIGHT), Math.sign(clientX - x));
        this.focus(cell);
      }
      if (cell.rowIndex === head?.rowIndex && cell.column === head.column) return;
      head = cell;
      this.extend(cell);
    };
    const timer = setInterval(() => follow(true), DRAG_SCROLL_MS);
    this.feed.setDragging(true);
    ended.signal.addEventListener('abort', () => {
      clearInterval(timer);
      // The click that follows names its row by index too.
      setTimeout(() => this.feed.setDragging(false), DRAG_SCROLL_MS);
    });
    const onMove = (event: MouseEvent): void => {
      pointer = event;
      follow(false);
    };
    const onUp = (): void => {
      ended.abort();
      // Keys carry on from where the drag ended.
      if (head && this.range && !this.api.isDestroyed()) this.focus(head);
    };
    window.addEventListener('mousemove', onMove, { signal: ended.signal });
    window.addEventListener('mouseup', onUp, { signal: ended.signal });
  }
}
