import { type ComponentType, type ReactNode, useEffect } from 'react';
import { create } from 'zustand';
import type { ResultGridProps } from './grid-props.ts';

const useGrid = create<{ Grid?: ComponentType<ResultGridProps>; failure?: unknown }>(() => ({}));

/** The grid is too large to load ahead of the first paint, and too slow to load once rows are waiting for it. */
function loadGrid(): void {
  import('./result-grid.tsx').then(
    ({ ResultGrid }) => useGrid.setState({ Grid: ResultGrid }),
    (failure: unknown) => useGrid.setState({ failure }),
  );
}

export function prepareGrid(): void {
  loadGrid();
  // A grid that cannot load says so where it is needed.
  import('./rehearse.tsx').then(
    ({ rehearseGrid }) => rehearseGrid(),
    () => {},
  );
}

/** React's `lazy` would hold the first rows back, as it shows any fallback for at least 300 ms. */
export function LazyGrid(props: ResultGridProps): ReactNode {
  const { Grid, failure } = useGrid();
  useEffect(loadGrid, []);
  if (failure) throw failure;
  return Grid && <Grid {...props} />;
}
