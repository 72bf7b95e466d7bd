import './grid.css';
import type { IDatasource } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { createRoot } from 'react-dom/client';
import type { Column, Row } from '../../../shared/result.ts';
import { arrange } from './arrange.ts';
import { columnDef, fittedWidth, gutterDef, gutterWidth } from './column-defs.tsx';
import { gridColumns } from './columns.ts';
import type { LoadedRow } from './row-pages.ts';
import { GRID_MODULES, gridTheme } from './setup.ts';

const COLUMNS: Column[] = [
  { name: 'text', type: { kind: 'STRING' } },
  { name: 'number', type: { kind: 'BIGINT' } },
];
const ROWS = Array.from(
  { length: 12 },
  (_, at): Row => ({
    cells: ['text', at],
    origin: { partition: 0, offset: String(at), timestamp: at, key: 'key', headers: [], tombstone: false },
  }),
);
const LOADED = ROWS.map((row, id): LoadedRow => ({ row, id, version: 0, generation: 0 }));
const DATASOURCE: IDatasource = { getRows: ({ successCallback }) => successCallback(LOADED, LOADED.length) };

/** A window's first grid takes several times as long as the others to draw, so one is drawn unseen while nobody waits. */
export function rehearseGrid(): void {
  const stage = document.body.appendChild(document.createElement('div'));
  stage.className = 'grid-rehearsal';
  const root = createRoot(stage);
  const finish = (): void => {
    root.unmount();
    stage.remove();
  };
  const columns = arrange(gridColumns({ kind: 'log' }, COLUMNS, ROWS), COLUMNS, ROWS, undefined);
  root.render(
    <AgGridReact<LoadedRow>
      modules={GRID_MODULES}
      theme={gridTheme}
      columnDefs={[
        gutterDef(gutterWidth(ROWS.length)),
        ...columns.map((each) => columnDef(each, fittedWidth(each, ROWS))),
      ]}
      rowModelType="infinite"
      datasource={DATASOURCE}
      onFirstDataRendered={() => requestIdleCallback(finish)}
    />,
  );
}
