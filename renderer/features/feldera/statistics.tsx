import { Activity, CircleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ConnectorStats, PipelineStats, PipelineStatus } from '../../../shared/feldera.ts';
import { isUp } from '../../../shared/feldera-status.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { formatBytes } from '../../lib/format.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Facts } from '../../ui/facts.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';

const EVERY_MS = 1000;

function stateOfConnector({ fatalError, ended, paused }: ConnectorStats): ReactNode {
  if (fatalError !== undefined) return <span className="pipeline-fault">Failed</span>;
  return ended ? 'Ended' : paused ? 'Paused' : 'Active';
}

function figure(
  title: string,
  width: number,
  of: (connector: ConnectorStats) => number,
  show: (count: number) => ReactNode = groupDigits,
): Column<ConnectorStats> {
  return { title, width, numeric: true, cell: (connector) => show(of(connector)), sortBy: of };
}

function faults(count: number): ReactNode {
  return <span className={count > 0 ? 'pipeline-fault' : 'muted'}>{groupDigits(count)}</span>;
}

/** The server puts the table or view first, and that has its own column. */
function ownName({ name, relation }: ConnectorStats): string {
  return name.startsWith(`${relation}.`) ? name.slice(relation.length + 1) : name;
}

const COLUMNS: readonly Column<ConnectorStats>[] = [
  { title: 'Connector', cell: ownName, sortBy: ownName },
  {
    title: 'Table or view',
    cell: ({ direction, relation }) => (
      <>
        <span className="muted">{direction === 'input' ? 'into' : 'from'}</span> {relation}
      </>
    ),
    sortBy: ({ relation }) => relation,
  },
  { title: 'State', width: 66, cell: stateOfConnector },
  figure('Records', 92, ({ records }) => records),
  figure('Size', 88, ({ bytes }) => bytes, formatBytes),
  figure('Buffered', 76, ({ buffered }) => buffered),
  figure('Format errors', 104, ({ formatErrors }) => formatErrors, faults),
  figure('Transport errors', 122, ({ transportErrors }) => transportErrors, faults),
];

function ConnectorErrors({ connectors }: Pick<PipelineStats, 'connectors'>): ReactNode {
  const items = connectors.flatMap(({ direction, name, fatalError, recentErrors }) =>
    [...new Set([fatalError ?? [], recentErrors].flat())].map((message) => (
      <li key={`${direction} ${name} ${message}`}>
        <CircleAlert />
        <span className="muted">{name}</span>
        <pre>{message}</pre>
      </li>
    )),
  );
  if (items.length === 0) return null;
  return (
    <ul className="pipeline-messages connector-errors" aria-label="Recent errors">
      {items}
    </ul>
  );
}

function Figures({ stats, rate }: { stats: PipelineStats; rate?: number }): ReactNode {
  const { received, processed, completed, buffered, connectors } = stats;
  const facts = {
    Received: groupDigits(received),
    Processed: groupDigits(processed),
    Completed: groupDigits(completed),
    Buffered: groupDigits(buffered),
    'Per second': rate === undefined ? '–' : groupDigits(Math.round(rate)),
  };
  return (
    <>
      <div className="server-head">
        <Facts facts={facts} />
      </div>
      <div className="fill">
        <DataTable
          label="Connectors"
          columns={COLUMNS}
          rows={connectors}
          rowKey={({ direction, name }) => `${direction} ${name}`}
          empty="No connectors. Feed a table, or add a connector to the program."
        />
      </div>
      <ConnectorErrors connectors={connectors} />
    </>
  );
}

function LiveStatistics({ connectionId, name }: { connectionId: string; name: string }): ReactNode {
  const [last, setLast] = useState<{ at: number; processed: number; rate?: number }>();
  const onValue = ({ processed }: PipelineStats): void => {
    const at = performance.now();
    const rate =
      last && processed >= last.processed ? ((processed - last.processed) * 1000) / (at - last.at) : undefined;
    setLast({ at, processed, rate });
  };
  const polled = usePolled('feldera.stats', { connectionId, name }, { everyMs: EVERY_MS, onValue });
  return (
    <PolledView connectionId={connectionId} polled={polled} subject="statistics">
      {(stats) => <Figures stats={stats} rate={last?.rate} />}
    </PolledView>
  );
}

export function Statistics({ connectionId, status }: { connectionId: string; status: PipelineStatus }): ReactNode {
  if (isUp(status)) return <LiveStatistics connectionId={connectionId} name={status.name} />;
  return (
    <EmptyState icon={Activity} title="Not running" hint="Statistics show while the pipeline is running or paused." />
  );
}
