import { create } from 'zustand';
import type { Selection } from '../../../shared/calls/export.ts';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';

/** What the rest of the window may ask of a run's grid. */
interface OfferedGrid {
  readonly hasSelection: boolean;
  readonly columns: ColumnRef[];
  selection(): Selection | undefined;
}

const useGrids = create<ReadonlyMap<string, OfferedGrid>>(() => new Map());

/** It names no columns where whole rows are selected. A single cell stands for its row. */
export function selectionOf(runId: string): Selection | undefined {
  return useGrids.getState().get(runId)?.selection();
}

export function useHasSelection(runId: string): boolean {
  return useGrids((grids) => grids.get(runId)?.hasSelection ?? false);
}

/** In the grid's order, with expanded fields and without hidden columns. */
export function shownColumnsOf(runId: string): ColumnRef[] | undefined {
  return useGrids.getState().get(runId)?.columns;
}

/** Returns the function that withdraws it. */
export function offerGrid(runId: string, grid: OfferedGrid): () => void {
  useGrids.setState((grids) => new Map(grids).set(runId, grid), true);
  return () => useGrids.setState((grids) => new Map([...grids].filter(([, each]) => each !== grid)), true);
}
