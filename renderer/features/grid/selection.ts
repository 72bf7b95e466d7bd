import { create } from 'zustand';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';

/** Rows from `start` up to, but without, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface GridSelection {
  /** Indexes as shown: ascending, apart from each other, and never empty. */
  readonly spans: Span[];
  /** The `RunStatus.above` that the indexes go by. */
  readonly above: number;
  /** The id of the view whose rows they are. */
  readonly view?: number;
  /** In the grid's order. Absent where whole rows are selected. */
  readonly columns?: ColumnRef[];
}

const useSelections = create<ReadonlyMap<string, () => GridSelection | undefined>>(() => new Map());

export function selectionOf(runId: string): GridSelection | undefined {
  return useSelections.getState().get(runId)?.();
}

export function useHasSelection(runId: string): boolean {
  return useSelections((selections) => selections.has(runId));
}

/** A grid says how to read its selection, for as long as it has one. Returns the function that withdraws it. */
export function offerSelection(runId: string, read: () => GridSelection | undefined): () => void {
  useSelections.setState((selections) => new Map(selections).set(runId, read), true);
  return () =>
    useSelections.setState((selections) => new Map([...selections].filter(([, each]) => each !== read)), true);
}
