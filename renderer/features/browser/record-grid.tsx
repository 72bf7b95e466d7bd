import { History, Layers, Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { MenuAction } from '../../ui/menu.tsx';
import type { GridCell } from '../grid/grid-props.ts';
import type { Opening } from '../grid/row-feed.ts';
import { showRecordHistory } from '../history/store.ts';
import { FilteredGrid } from '../profiles/filtered-grid.tsx';
import type { Browse } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { clipboardText } from '../values/display.ts';
import { bytesCell, cellOf } from '../values/fields.ts';
import { FieldMenuItems } from './field-menu.tsx';
import { headersText, type RecordColumn, recordColumns } from './record-columns.ts';
import { changeTopicView } from './store.ts';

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
  const menuFor = ({ row, index, column }: RecordCell): ReactNode => {
    const partition = column.id === 'Partition' ? row.origin?.partition : undefined;
    return (
      <>
        <MenuAction
          icon={History}
          label="Show history"
          onSelect={() => row.origin && showRecordHistory(run, index, row.origin)}
        />
        <MenuAction icon={Send} label="Resend this record…" onSelect={() => withRecord(index, onResend)} />
        {partition !== undefined && (
          <MenuAction
            icon={Layers}
            label={`Only partition ${partition}`}
            onSelect={() => updateTab(tab.id, { range: { ...tab.range, partitions: [partition] } })}
          />
        )}
        {column.field && (
          <FieldMenuItems
            tab={tab}
            field={column.field}
            cell={column.cell(row)}
            shortened={column.isShortened?.(row)}
          />
        )}
      </>
    );
  };

  return (
    <div className="column">
      {error && <Banner tone="error" {...error} onDismiss={() => setError(undefined)} />}
      <FilteredGrid
        tabId={tab.id}
        run={run}
        columnsFor={(columns) =>
          recordColumns(columns, run.request, (change) =>
            changeTopicView(tab, (view) => ({ columns: change(view.columns) })),
          )
        }
        opening={openingOf(range)}
        onSelect={(_, index) => onSelect(index)}
        onInspect={onInspect}
        onCopy={copy}
        menuFor={menuFor}
      />
    </div>
  );
}
