import type { GridApi } from 'ag-grid-community';

export const ROW_HEIGHT = 24;
export const ROW_BUFFER = 5;
/** Fewer rows are under the cap on height, on any screen. */
export const LONG_ROWS = 150_000;
/** Far down a tall element, a position is off by up to this many of the screen's pixels. */
const COARSEST_STEP = 2;

/**
 * Which rows are in view. Chromium caps an element's height, so past some hundred thousand rows AG Grid lets each pixel of
 * scrolling stand for several. Left alone, a turn of the wheel would then skip rows, and a key would miss its row.
 */
export class Viewport {
  readonly element: Element;
  private readonly api: GridApi;
  private wheelRemainder = 0;
  private lastHeight = 0;

  constructor(api: GridApi, element: Element) {
    this.api = api;
    this.element = element;
  }

  get rowsPerScreen(): number {
    return Math.floor(this.height / ROW_HEIGHT);
  }

  get topRow(): number {
    return Math.round(this.top / ROW_HEIGHT);
  }

  get atEnd(): boolean {
    return this.travel - this.element.scrollTop < Math.max(COARSEST_STEP, ROW_HEIGHT / 2 / this.scale);
  }

  shows(rowIndex: number): boolean {
    const below = rowIndex * ROW_HEIGHT - this.top;
    const { slack } = this;
    return below >= slack && below + ROW_HEIGHT + slack <= this.height;
  }

  /** Scrolls no further than it must. */
  reveal(rowIndex: number): void {
    if (this.shows(rowIndex)) return;
    const { api, slack } = this;
    const margin = Math.ceil(slack / ROW_HEIGHT);
    if (rowIndex * ROW_HEIGHT < this.top + slack) api.ensureIndexVisible(Math.max(0, rowIndex - margin), 'top');
    else api.ensureIndexVisible(Math.min(api.getDisplayedRowCount() - 1, rowIndex + margin), 'bottom');
  }

  /** Call after each resize. If `rowIndex` was in view, it stays so when a scrollbar or a message takes its room. */
  resized(rowIndex: number | undefined): void {
    const { clientHeight } = this.element;
    const lost = this.lastHeight - clientHeight;
    this.lastHeight = clientHeight;
    if (rowIndex === undefined || lost <= 0 || clientHeight === 0) return;
    const below = rowIndex * ROW_HEIGHT - this.top;
    if (below > 0 && below < this.height + lost * this.scale) this.reveal(rowIndex);
  }

  /** Moves the rows as far as it would in a short result. */
  wheel(event: WheelEvent): void {
    const { element, scale } = this;
    if (scale === 1 || event.shiftKey || event.ctrlKey) return;
    event.preventDefault();
    const wanted = Math.max(0, Math.min(this.travel, element.scrollTop + this.wheelRemainder + event.deltaY / scale));
    element.scrollTo(element.scrollLeft + event.deltaX, wanted);
    this.wheelRemainder = wanted - element.scrollTop;
  }

  private get height(): number {
    const { top, bottom } = this.api.getVerticalPixelRange();
    return bottom - top;
  }

  private get top(): number {
    return this.element.scrollTop * this.scale;
  }

  /** How far the rows may lie from where `top` puts them. */
  private get slack(): number {
    const { scale } = this;
    return scale > 1 ? (COARSEST_STEP / devicePixelRatio) * scale : 0;
  }

  private get travel(): number {
    return this.element.scrollHeight - this.element.clientHeight;
  }

  /** How many pixels the rows move for each that is scrolled. */
  private get scale(): number {
    const rows = this.api.getDisplayedRowCount() * ROW_HEIGHT - this.height;
    const { travel } = this;
    // The element takes a new count's height a moment late, which is not the cap at work.
    return travel > 1_000_000 && rows > travel + ROW_HEIGHT ? rows / travel : 1;
  }
}
