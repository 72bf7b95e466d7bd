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

/** A pinned column that scrolls for now keeps its place, which it has by its pin and not by the saved order. */
export function unpinned<Def extends ColDef>(def: Def): Def {
  return def.pinned ? { ...def, pinned: null, lockPosition: 'left' } : def;
}
