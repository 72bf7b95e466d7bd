import type { ReactNode } from 'react';
import type { FoundStream, FoundStreams, StreamState } from '../../../shared/calls/streams.ts';
import { formatTime } from '../../lib/format.ts';
import { type Column, DataTable, type RowRange } from '../../ui/data-table.tsx';
import { openStreamTab } from '../events/actions.ts';
import { useStates } from './use-found.ts';

/** Only `index`, until its page has come. */
interface Row extends Partial<FoundStream> {
  readonly index: number;
  readonly state?: StreamState['kind'];
}

const MARKS = {
  gone: { label: 'Deleted', title: 'It was soft-deleted, or all its events have expired. An append would revive it.' },
  tombstoned: { label: 'Tombstoned', title: 'It was deleted for good.' },
  forbidden: { label: 'No access', title: 'This user may not read it.' },
};

function Name({ name, state }: Row): ReactNode {
  const mark = state && state !== 'readable' ? MARKS[state] : undefined;
  return (
    <span className="stream-name" data-state={state}>
      <span className="truncate" title={name}>
        {name}
      </span>
      {mark && <small title={mark.title}>{mark.label}</small>}
    </span>
  );
}

const COLUMNS: readonly Column<Row>[] = [
  { title: 'Stream', cell: Name },
  { title: 'Last event', width: 220, cell: ({ last }) => last?.type },
  { title: 'Revision', width: 110, numeric: true, cell: ({ last }) => last?.revision?.toString() },
  { title: 'Changed', width: 200, numeric: true, cell: ({ last }) => last && formatTime(last.created) },
];

interface StreamTableProps {
  readonly connectionId: string;
  readonly found: FoundStreams;
  readonly range: RowRange;
  readonly onRange: (range: RowRange) => void;
  readonly empty: string;
}

export function StreamTable({ connectionId, found, range, onRange, empty }: StreamTableProps): ReactNode {
  const within = (start: number, end: number): (FoundStream | undefined)[] =>
    Array.from({ length: end - start }, (_, offset) => found.streams[start + offset - found.start]);
  const states = useStates(
    connectionId,
    within(range.start, range.end).flatMap((stream) => stream?.name ?? []),
  );
  const slice = (start: number, end: number): Row[] =>
    within(start, end).map((stream, offset) => {
      const state = stream && states.get(stream.name);
      const last = stream?.last ?? (state?.kind === 'readable' ? state.last : undefined);
      return { index: start + offset, name: stream?.name, last, state: state?.kind };
    });
  return (
    <DataTable
      label="Streams"
      columns={COLUMNS}
      rows={{ length: found.total, slice, onRange }}
      rowKey={({ index }) => index}
      empty={empty}
      onOpen={({ name }) => name !== undefined && openStreamTab(connectionId, name)}
    />
  );
}
