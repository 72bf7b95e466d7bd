import { memo, type ReactNode } from 'react';
import type { Column, Row } from '../../../shared/result.ts';
import { EVENT_COLUMNS } from '../../../shared/stream-view.ts';
import { formatTime, useTimeZone } from '../../lib/format.ts';
import { oneLine } from '../grid/columns.ts';
import { withSymbols } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import { eventCell, eventText, linkFlags } from './event-columns.ts';
import { formatGap } from './gap.ts';

const SERIES = 12;
const SHOWN_FIELDS = 12;
const LONG_GAP_MS = 60_000;

function colourOf(type: string): string {
  let hash = 0;
  for (const character of type) hash = (hash * 31 + character.charCodeAt(0)) % 9973;
  return `var(--series-${hash % SERIES})`;
}

function DataLine({ row, columns }: { row: Row; columns: readonly Column[] }): ReactNode {
  const fields = columns.flatMap(({ name, discovered }, index) =>
    discovered && row.cells[index] !== undefined ? { name, index } : [],
  );
  const value = (index: number): ReactNode => <Value {...oneLine(row.cells[index], row.shortened?.includes(index))} />;
  if (fields.length === 0) return value(EVENT_COLUMNS.indexOf('Data'));
  return fields.slice(0, SHOWN_FIELDS).map(({ name, index }) => (
    <span key={index} className="timeline-field">
      <span className="timeline-name">{name}</span> {value(index)}{' '}
    </span>
  ));
}

/** Where the event lies, if that is not the stream on show. */
export function homeOf(row: Row, stream: string): string {
  const own = eventText(row, 'Stream');
  return eventText(row, 'Link target').replace(/^\d+@/, '') || (own === stream ? '' : own);
}

interface TimelineRowProps {
  readonly row: Row;
  /** The event before it in the stream. */
  readonly previous: Row | undefined;
  readonly stream: string;
  readonly columns: readonly Column[];
}

export const TimelineRow = memo(function TimelineRow({ row, previous, stream, columns }: TimelineRowProps): ReactNode {
  useTimeZone();
  const time = Number(eventCell(row, 'Time'));
  const before = previous && Number(eventCell(previous, 'Time'));
  const gap = before === undefined ? undefined : time - before;
  const [day = '', clock] = formatTime(time).split(' ');
  const type = eventText(row, 'Type');
  const home = homeOf(row, stream);
  const isDead = eventCell(row, 'Link') === 'dead';
  return (
    <>
      <span className="timeline-time">
        <span data-same={before !== undefined && formatTime(before).startsWith(day)}>{day}</span> {clock}
      </span>
      <span className="timeline-gap" data-long={gap !== undefined && Math.abs(gap) >= LONG_GAP_MS}>
        {gap !== undefined && formatGap(gap)}
      </span>
      <span className="timeline-dot" data-dead={isDead} style={isDead ? undefined : { color: colourOf(type) }} />
      <span className="timeline-revision">{eventText(row, 'Revision')}</span>
      <span className="timeline-type truncate" title={type}>
        {linkFlags(row).map(({ label, cause }) => (
          <span key={label} className="flag" data-flag={label} title={cause}>
            {label}
          </span>
        ))}
        {!isDead && withSymbols(type)}
      </span>
      <span className="timeline-home truncate" title={home}>
        {withSymbols(home)}
      </span>
      <span className="timeline-data truncate">
        <DataLine row={row} columns={columns} />
      </span>
    </>
  );
});
