import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { FILES } from '../../../shared/connections.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import type { Column, Row } from '../../../shared/result.ts';
import { MenuAction } from '../../ui/menu.tsx';
import { type GridColumn, gridColumns } from '../grid/columns.ts';
import { rowHistory } from '../history/store.ts';
import { FilteredGrid } from '../profiles/filtered-grid.tsx';
import type { Run } from '../runs/store.ts';

interface QueryGridProps {
  readonly tabId: string;
  readonly run: Run;
  readonly onSelect: (row: Row) => void;
  readonly onInspect: () => void;
}

export function QueryGrid(props: QueryGridProps): ReactNode {
  const { run } = props;
  const onSnapshots = readsSnapshots(run.query.language);
  // A stream's newest rows are at its end. An ordered answer, like a file, is read from its top.
  const isAnswer = onSnapshots || (run.query.feldera && !run.query.feldera.listen);
  const fromTop = isAnswer || (run.connectionId === FILES.id && run.query.range.to.kind !== 'live');
  const ownColumnsFirst = (columns: readonly Column[], sample: readonly Row[]): GridColumn[] =>
    gridColumns(run.status.shape, columns, sample).toSorted(
      (one, other) => Number(!other.context) - Number(!one.context),
    );
  return (
    <FilteredGrid
      {...props}
      opening={fromTop ? 'top' : 'tail'}
      columnsFor={onSnapshots ? ownColumnsFirst : undefined}
      menuFor={({ row }) => {
        const showHistory = rowHistory(run, row);
        return showHistory && <MenuAction icon={History} label="Show history" onSelect={showHistory} />;
      }}
    />
  );
}
