import type { Selection } from '../../../shared/calls/export.ts';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';

/** What the rest of the window may ask of a run's grid. */
interface OfferedGrid {
  readonly columns: ColumnRef[];
  selection(): Selection | undefined;
}

const grids = new Map<string, OfferedGrid>();

/** It names no columns where whole rows are selected. A single cell stands for its row. */
export function selectionOf(runId: string): Selection | undefined {
  return grids.get(runId)?.selection();
}

/** In the grid's order, with expanded fields and without hidden columns. */
export function shownColumnsOf(runId: string): ColumnRef[] | undefined {
  return grids.get(runId)?.columns;
}

/** Returns the function that withdraws it. */
export function offerGrid(runId: string, grid: OfferedGrid): () => void {
  grids.set(runId, grid);
  return () => {
    if (grids.get(runId) === grid) grids.delete(runId);
  };
}
