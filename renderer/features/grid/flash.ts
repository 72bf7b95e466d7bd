import type { GridApi } from 'ag-grid-community';
import type { Row } from '../../../shared/result.ts';
import type { GridColumn } from './columns.ts';
import type { LoadedRow } from './row-pages.ts';

const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');
const TIMING = { flashDuration: 150, fadeDuration: 450 };

/**
 * Call before a table's rows are replaced, and what it returns afterwards. Rows older than `version` were scrolled
 * in from the grid's cache, so their differences are no news.
 */
export function watchChanges(api: GridApi<LoadedRow>, version: number): (() => void) | undefined {
  if (REDUCED_MOTION.matches) return undefined;
  const before = new Map<LoadedRow['id'], Row>();
  for (const { data } of api.getRenderedNodes()) if (data && data.version >= version) before.set(data.id, data.row);
  return () => {
    const drawn = api.getAllDisplayedVirtualColumns();
    for (const node of api.getRenderedNodes()) {
      const [was, is] = [node.data && before.get(node.data.id), node.data?.row];
      if (!was || !is || was === is) continue;
      const columns = drawn.filter((each) => {
        const column: GridColumn | undefined = each.getColDef().context;
        return column && JSON.stringify(column.cell(was)) !== JSON.stringify(column.cell(is));
      });
      if (columns.length > 0) api.flashCells({ rowNodes: [node], columns, ...TIMING });
    }
  };
}
