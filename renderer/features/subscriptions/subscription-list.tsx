import { Plus, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GroupState } from '../../../shared/calls/subscriptions.ts';
import type { GroupName } from '../../../shared/subscription-groups.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Button } from '../../ui/button.tsx';
import { type Column, DataTable, matchesFilter, TableFilter } from '../../ui/data-table.tsx';
import { EmptyState, Spinner } from '../../ui/states.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { CreateDialog } from './create-dialog.tsx';
import { Count, LAG_HELP, LagLabel, lagOrder, StatusLabel } from './figures.tsx';

const REFRESH_MS = 5000;

function countColumn(title: string, countOf: (row: GroupState) => number, warns?: boolean): Column<GroupState> {
  const cell = (row: GroupState): ReactNode => <Count value={countOf(row)} warns={warns} />;
  return { title, width: 104, numeric: true, cell, sortBy: countOf };
}

const COLUMNS: readonly Column<GroupState>[] = [
  { title: 'Group', cell: ({ group }) => group, sortBy: ({ group }) => group },
  { title: 'Stream', cell: ({ stream }) => stream, sortBy: ({ stream }) => stream },
  { title: 'State', width: 90, cell: StatusLabel, sortBy: ({ status }) => status },
  { title: 'Lag', help: LAG_HELP, width: 150, numeric: true, cell: LagLabel, sortBy: ({ lag }) => lagOrder(lag) },
  countColumn('In flight', ({ inFlight }) => inFlight),
  countColumn('Parked', ({ parked }) => parked, true),
  countColumn('Consumers', ({ consumers }) => consumers.length),
  { title: 'Strategy', width: 150, cell: ({ settings }) => <span className="muted">{settings.strategy}</span> },
];

interface SubscriptionListProps {
  readonly connectionId: string;
  readonly stream: string | undefined;
  readonly onOpen: (name: GroupName) => void;
}

export function SubscriptionList({ connectionId, stream, onOpen }: SubscriptionListProps): ReactNode {
  const [filter, setFilter] = useState('');
  const [creating, setCreating] = useState(false);
  const measured = usePolled('subscriptions.list', { connectionId, stream, lag: true }, { everyMs: REFRESH_MS });
  // The groups come at once, and fill the list while their streams are being read.
  const listed = usePolled('subscriptions.list', measured.value ? undefined : { connectionId, stream, lag: false });
  const create = (
    <Button icon={Plus} onClick={() => setCreating(true)}>
      Create group…
    </Button>
  );
  const table = (groups: readonly GroupState[]): ReactNode => {
    const shown = groups
      .filter((row) => matchesFilter(filter, row.group, row.stream))
      .sort((a, b) => a.stream.localeCompare(b.stream) || a.group.localeCompare(b.group));
    return (
      <>
        <div className="bar admin-bar">
          <TableFilter label="Filter by group or stream" value={filter} onChange={setFilter} />
          <span className="muted truncate">
            {shown.length < groups.length && `${groupDigits(shown.length)} of `}
            {counted(groups.length, 'group')}
          </span>
          {!measured.value && !measured.error && <Spinner />}
          <span className="fill" />
          {create}
        </div>
        <div className="fill">
          <DataTable
            label="Persistent subscriptions"
            columns={COLUMNS}
            rows={shown}
            rowKey={(row) => JSON.stringify([row.stream, row.group])}
            empty="No group matches the filter."
            onOpen={onOpen}
          />
        </div>
      </>
    );
  };
  return (
    <>
      <PolledView
        connectionId={connectionId}
        polled={{ ...measured, value: measured.value ?? listed.value }}
        subject="persistent subscriptions"
      >
        {(groups) =>
          groups.length > 0 ? (
            table(groups)
          ) : (
            <EmptyState
              icon={Users}
              title={stream === undefined ? 'No persistent subscriptions' : `No group reads ${stream}`}
              hint="A group shares a stream's events among its consumers, and the server keeps its place."
            >
              {create}
            </EmptyState>
          )
        }
      </PolledView>
      {creating && (
        <CreateDialog
          connectionId={connectionId}
          stream={stream}
          onCreated={(name) => {
            setCreating(false);
            onOpen(name);
          }}
          onClose={() => setCreating(false)}
        />
      )}
    </>
  );
}
