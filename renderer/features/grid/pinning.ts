import type { ColDef } from 'ag-grid-community';

/** What the pinned columns must leave for those that scroll, and for the scrollbar. */
const LEAST_SCROLLING_WIDTH = 100;

/** Pinned columns that filled the grid would put the rest out of reach, so those that do not fit scroll too. */
export function pinsThatFit(defs: readonly ColDef[], gridWidth: number): number {
  let room = gridWidth - LEAST_SCROLLING_WIDTH;
  const unfit = defs.findIndex(({ pinned, hide, width = 0 }, at) => {
    if (!hide) room -= width;
    // The first is that of the row numbers.
    return pinned && at > 0 && room < 0;
  });
  return unfit < 0 ? defs.length : unfit;
}
