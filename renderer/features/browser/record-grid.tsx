import { ChartColumn, Copy, History, Layers, PanelRight, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { MenuAction } from '../../ui/menu.tsx';
import { type Point, PointMenu } from '../../ui/point-menu.tsx';
import { refOf } from '../grid/columns.ts';
import type { GridCell } from '../grid/result-grid.tsx';
import type { Opening } from '../grid/row-feed.ts';
import { showRecordHistory } from '../history/store.ts';
import { FilteredGrid } from '../profiles/filtered-grid.tsx';
import { showProfile } from '../profiles/store.ts';
import type { Browse } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { clipboardText } from '../values/display.ts';
import { bytesCell, cellOf } from '../values/fields.ts';
import { FieldMenuItems } from './field-menu.tsx';
import { headersText, type RecordColumn, recordColumns } from './record-columns.ts';
import { toggleColumn } from './store.ts';

type RecordCell = GridCell & { readonly column: RecordColumn };

interface RecordGridProps {
  readonly tab: TopicTab;
  readonly run: Browse;
  readonly onSelect: (row: number) => void;
  readonly onInspect: () => void;
  readonly onResend: (record: RecordDetail) => void;
}

/** An offset in one partition names a record, which is what the user came for. */
function openingOf({ from, partitions }: ReadRange): Opening {
  if (from.kind === 'newest' || from.kind === 'end') return 'tail';
  return from.kind === 'offset' && partitions?.length === 1 ? 'first selected' : 'top';
}

export function RecordGrid({ tab, run, onSelect, onInspect, onResend }: RecordGridProps): ReactNode {
  const [menu, setMenu] = useState<RecordCell & { at: Point }>();
  const [error, setError] = useState<ErrorInfo>();
  const { range } = run.request;

  const withRecord = async (row: number, use: (record: RecordDetail) => void): Promise<void> => {
    const reply = await window.riffle.call('browse.record', { runId: run.id, row });
    setError(reply.ok ? undefined : reply.error);
    if (reply.ok) use(reply.value);
  };
  const copy = ({ row, index, column }: RecordCell): void => {
    const write = (cell: Cell): void => void navigator.clipboard.writeText(clipboardText(cell));
    if (!column.isShortened?.(row)) write(column.cell(row));
    else
      void withRecord(index, (record) =>
        write(
          column.field
            ? cellOf(record, column.field)
            : headersText(record.headers.map(([name, bytes]) => [name, bytesCell(bytes)])),
        ),
      );
  };
  const partition = menu?.column.id === 'Partition' ? menu.row.origin?.partition : undefined;

  return (
    <div className="column">
      {error && <Banner tone="error" {...error} onDismiss={() => setError(undefined)} />}
      <FilteredGrid
        tabId={tab.id}
        run={run}
        columnsFor={(columns) => recordColumns(columns, run.request, (field) => toggleColumn(tab, field))}
        opening={openingOf(range)}
        onSelect={(_, index) => onSelect(index)}
        onInspect={onInspect}
        onCopy={copy}
        onMenu={(cell, at) => setMenu({ ...cell, at })}
      />
      {menu && (
        <PointMenu label="Cell" at={menu.at} onClose={() => setMenu(undefined)}>
          <MenuAction icon={Copy} label="Copy" onSelect={() => copy(menu)} />
          <MenuAction icon={PanelRight} label="Inspect" onSelect={onInspect} />
          <MenuAction
            icon={History}
            label="Show history"
            onSelect={() => menu.row.origin && showRecordHistory(run, menu.index, menu.row.origin)}
          />
          <MenuAction
            icon={ChartColumn}
            label="Profile this column"
            onSelect={() => showProfile(tab.id, refOf(menu.column, run.status.columns))}
          />
          <MenuAction icon={Send} label="Resend this record…" onSelect={() => withRecord(menu.index, onResend)} />
          {partition !== undefined && (
            <MenuAction
              icon={Layers}
              label={`Only partition ${partition}`}
              onSelect={() => updateTab(tab.id, { range: { ...tab.range, partitions: [partition] } })}
            />
          )}
          {menu.column.field && (
            <FieldMenuItems
              tab={tab}
              field={menu.column.field}
              cell={menu.column.cell(menu.row)}
              shortened={menu.column.isShortened?.(menu.row)}
            />
          )}
        </PointMenu>
      )}
    </div>
  );
}
