import { deferred } from '../../lib/deferred.tsx';

export const LazyGrid = deferred(async () => (await import('./result-grid.tsx')).ResultGrid);

export function prepareGrid(): void {
  // A grid that cannot load says so where it is needed.
  import('./rehearse.tsx').then(
    ({ rehearseGrid }) => rehearseGrid(),
    () => {},
  );
}
