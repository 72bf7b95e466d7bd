import './groups.css';
import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GroupSummary } from '../../../shared/admin.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { type Column, DataTable, matchesFilter, TableFilter } from '../../ui/data-table.tsx';
import { EmptyState, Spinner } from '../../ui/states.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { describeHeldBack, describeLag, describeState, describeType } from './wording.ts';

const REFRESH_MS = 10_000;

export function StateLabel({ state }: { state?: string }): ReactNode {
  return (
    <span className="group-state" data-state={state}>
      {describeState(state)}
    </span>
  );
}

const COLUMNS: readonly Column<GroupSummary>[] = [
  { title: 'Group', cell: ({ group }) => group, sortBy: ({ group }) => group },
  { title: 'State', width: 116, cell: StateLabel, sortBy: ({ state }) => describeState(state) },
  { title: 'Type', width: 80, cell: ({ type }) => describeType(type), sortBy: ({ type }) => type },
  {
    title: 'Members',
    width: 94,
    numeric: true,
    cell: ({ members }) => members ?? '–',
    sortBy: ({ members }) => members ?? -1,
  },
  {
    title: 'Lag',
    width: 124,
    numeric: true,
    cell: ({ lag, problem }) => (
      <span className={lag?.count ? undefined : 'muted'}>
        {describeLag(lag)}
        {lag && problem && '+'}
      </span>
    ),
    sortBy: ({ lag }) => lag?.count ?? -1,
  },
  {
    title: 'Status',
    cell: ({ problem, lag }) => (
      <span className={problem ? 'tone-danger' : 'tone-warning'}>{problem ?? describeHeldBack(lag)}</span>
    ),
  },
];

interface GroupListProps {
  readonly connectionId: string;
  readonly topic?: string;
  readonly onOpen: (group: string) => void;
}

export function GroupList({ connectionId, topic, onOpen }: GroupListProps): ReactNode {
  const [filter, setFilter] = useState('');
  const summaries = usePolled('groups.summarize', { connectionId, topic }, { everyMs: REFRESH_MS });
  // The names come at once, and fill the list while lag is being counted.
  const names = usePolled('groups.list', topic === undefined && !summaries.value ? { connectionId } : undefined);
  return (
    <PolledView
      connectionId={connectionId}
      polled={{ ...summaries, value: summaries.value ?? names.value }}
      subject="consumer groups"
    >
      {({ groups, problems }) => {
        const shown = groups.filter(({ group, state, type }) =>
          matchesFilter(filter, group, describeState(state), describeType(type)),
        );
        return (
          <>
            {problems.map((problem) => (
              <Banner key={problem.message} tone="warning" {...problem} />
            ))}
            {groups.length === 0 ? (
              <EmptyState
                icon={Users}
                title={topic === undefined ? 'No consumer groups' : `No group reads ${topic}`}
                hint="A group appears here once a consumer joins it or commits an offset, if you may describe it."
              />
            ) : (
              <>
                <div className="bar admin-bar">
                  <TableFilter label="Filter groups" value={filter} onChange={setFilter} />
                  <span className="muted truncate">
                    {shown.length < groups.length && `${groupDigits(shown.length)} of `}
                    {counted(groups.length, 'group')}
                    {topic !== undefined && ', with lag on this topic alone'}
                  </span>
                  {!summaries.value && !summaries.error && <Spinner />}
                </div>
                <div className="fill">
                  <DataTable
                    label="Consumer groups"
                    columns={COLUMNS}
                    rows={shown}
                    rowKey={({ group }) => group}
                    empty="No group matches the filter."
                    onOpen={({ group }) => onOpen(group)}
                  />
                </div>
              </>
            )}
          </>
        );
      }}
    </PolledView>
  );
}
