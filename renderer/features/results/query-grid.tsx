import { ChartColumn, Copy, History, PanelRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { FILES } from '../../../shared/connections.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import type { Column, Row } from '../../../shared/result.ts';
import { MenuAction } from '../../ui/menu.tsx';
import { type Point, PointMenu } from '../../ui/point-menu.tsx';
import { type GridColumn, gridColumns, refOf } from '../grid/columns.ts';
import type { GridCell } from '../grid/result-grid.tsx';
import { rowHistory } from '../history/store.ts';
import { FilteredGrid } from '../profiles/filtered-grid.tsx';
import { showProfile } from '../profiles/store.ts';
import type { Run } from '../runs/store.ts';
import { clipboardText } from '../values/display.ts';

interface QueryGridProps {
  readonly tabId: string;
  readonly run: Run;
  readonly onSelect: (row: Row) => void;
  readonly onInspect: () => void;
}

export function QueryGrid(props: QueryGridProps): ReactNode {
  const { tabId, run, onInspect } = props;
  const [menu, setMenu] = useState<GridCell & { at: Point }>();
  const showHistory = menu && rowHistory(run, menu.row);
  const onSnapshots = readsSnapshots(run.query.language);
  // A stream's newest rows are at its end. An ordered answer, like a file, is read from its top.
  const isAnswer = onSnapshots || (run.query.feldera && !run.query.feldera.listen);
  const fromTop = isAnswer || (run.connectionId === FILES.id && run.query.range.to.kind !== 'live');
  const ownColumnsFirst = (columns: readonly Column[], sample: readonly Row[]): GridColumn[] =>
    gridColumns(run.status.shape, columns, sample).toSorted(
      (one, other) => Number(!other.context) - Number(!one.context),
    );
  return (
    <>
      <FilteredGrid
        {...props}
        opening={fromTop ? 'top' : 'tail'}
        columnsFor={onSnapshots ? ownColumnsFirst : undefined}
        onMenu={(cell, at) => setMenu({ ...cell, at })}
      />
      {menu && (
        <PointMenu label="Cell" at={menu.at} onClose={() => setMenu(undefined)}>
          <MenuAction
            icon={Copy}
            label="Copy"
            onSelect={() => navigator.clipboard.writeText(clipboardText(menu.column.cell(menu.row)))}
          />
          <MenuAction icon={PanelRight} label="Inspect" onSelect={onInspect} />
          {showHistory && <MenuAction icon={History} label="Show history" onSelect={showHistory} />}
          <MenuAction
            icon={ChartColumn}
            label="Profile this column"
            onSelect={() => showProfile(tabId, refOf(menu.column, run.status.columns))}
          />
        </PointMenu>
      )}
    </>
  );
}
