import './grid.css';
import type { IDatasource } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { createRoot } from 'react-dom/client';
import { GRID_MODULES, gridTheme } from './setup.ts';

const ONE_ROW: IDatasource = { getRows: ({ successCallback }) => successCallback([{ cell: '' }], 1) };

/** A window's first grid takes several times as long as the others to draw, so one is drawn unseen while nobody waits. */
export function rehearseGrid(): void {
  const stage = document.body.appendChild(document.createElement('div'));
  stage.className = 'grid-rehearsal';
  const root = createRoot(stage);
  const finish = (): void => {
    root.unmount();
    stage.remove();
  };
  root.render(
    <AgGridReact
      modules={GRID_MODULES}
      theme={gridTheme}
      columnDefs={[{ field: 'cell' }]}
      rowModelType="infinite"
      datasource={ONE_ROW}
      onFirstDataRendered={() => requestIdleCallback(finish)}
    />,
  );
}
