import { type Cell, cellText } from '../../../shared/cell.ts';
import { ALL } from '../../../shared/events.ts';
import type { Column, Row } from '../../../shared/result.ts';
import { EVENT_COLUMNS, type EventColumn } from '../../../shared/stream-view.ts';
import { formatTime } from '../../lib/format.ts';
import { type Flag, type GridColumn, oneLine } from '../grid/columns.ts';

export function eventCell(row: Row, column: EventColumn): Cell {
  return row.cells[EVENT_COLUMNS.indexOf(column)];
}

export function eventText(row: Row, column: EventColumn): string {
  return cellText(eventCell(row, column) ?? '');
}

export function linkFlags(row: Row): Flag[] {
  const target = eventText(row, 'Link target');
  const link = eventCell(row, 'Link');
  if (link === undefined) return [];
  if (link === 'resolved') return [{ label: 'link', cause: `Links to ${target}` }];
  return [{ label: 'dead link', cause: `Links to ${target || 'an event'}, which has been deleted or truncated away` }];
}

/** What tells events apart, then the data's fields, then the rest. */
export function eventGridColumns(stream: string, columns: readonly Column[], sample: readonly Row[]): GridColumn[] {
  const column = (index: number): GridColumn => ({
    id: String(index),
    index,
    name: columns[index]?.name ?? '',
    detail: '',
    cell: (row) => row.cells[index],
    isShortened: (row) => row.shortened?.includes(index) ?? false,
    display: (row) => oneLine(row.cells[index], row.shortened?.includes(index)),
  });
  const fixed = (name: EventColumn, more?: Partial<GridColumn>): GridColumn => ({
    ...column(EVENT_COLUMNS.indexOf(name)),
    context: true,
    ...more,
  });
  const hasLinks = sample.some((row) => eventCell(row, 'Link') !== undefined);
  return [
    ...(stream === ALL ? [fixed('Stream')] : []),
    fixed('Revision', { numeric: true }),
    fixed('Time', {
      isTime: true,
      display: (row) => ({ kind: 'time', text: formatTime(Number(eventCell(row, 'Time'))) }),
    }),
    fixed('Type', { context: false, flags: linkFlags, minLength: 18 }),
    ...(hasLinks ? [fixed('Link target')] : []),
    ...columns.flatMap(({ discovered }, index) => (discovered ? column(index) : [])),
    fixed('Data', { context: false, fills: true }),
    fixed('Metadata'),
    fixed('Position'),
    fixed('Id'),
  ];
}
