import { expect, test, vi } from 'vitest';
import { RowFeed } from './row-feed.ts';

// It asks the window about reduced motion as it loads.
vi.mock('./flash.ts', () => ({}));

test('a row that is sought while the grid draws the last one is still gone to', async () => {
  const scrolledTo = [];
  const arrivals = [];
  const seek = (key) => feed.seek({ key, selected: false, onArrival: (rowIndex) => arrivals.push(rowIndex) });
  const gridDouble = {
    isDestroyed: () => false,
    setRowCount() {},
    getFirstDisplayedRowIndex: () => 0,
    getRenderedNodes: () => [],
    ensureIndexVisible(rowIndex) {
      if (scrolledTo.push(rowIndex) === 1) seek(1500);
    },
  };
  const feed = new RowFeed(
    gridDouble,
    { rowsPerScreen: 10, topRow: 0, shows: () => false, element: { scrollTop: 0 } },
    { fetch: async () => ({ ok: true, value: [] }) },
    { rowCount: 2000, version: 1, generation: 0, phase: { kind: 'done' } },
    { opening: 'top', newestFirst: false },
    { onPark() {}, onSelect() {}, onError() {} },
  );

  seek(600);

  await vi.waitFor(() => expect(arrivals).toEqual([1500]), 10_000);
  expect(scrolledTo).toEqual([595, 1495]);
});
