import { Play, RefreshCw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { SANDBOX } from '../../../shared/connections.ts';
import { enquote } from '../../../shared/ksql/quoting.ts';
import { EVERYTHING } from '../../../shared/range.ts';
import type { CoveredPartition, ListedSnapshot } from '../../../shared/snapshots.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { formatSize } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { useConnections } from '../connections/store.ts';
import { openRunningTab } from '../tabs/actions.ts';
import { cancelRefresh, type Job, refreshSnapshot } from './store.ts';
import { describeMoment, describeNarrowing } from './wording.ts';

/** The tab gets the snapshot's own settings, and so finds it again. */
function openQuery({ name, connectionId, scope }: ListedSnapshot): void {
  const { partitions, ...range } = scope?.range ?? EVERYTHING;
  const filters = scope?.filters.length ? [...scope.filters] : undefined;
  openRunningTab({
    title: name,
    connectionId: connectionId ?? SANDBOX.id,
    language: 'sql',
    text: `SELECT * FROM ${enquote(name, '"')} LIMIT 1000;`,
    range,
    snapshots: filters || partitions ? [{ name, filters, partitions: partitions && [...partitions] }] : undefined,
  });
}

interface SnapshotCardProps {
  readonly snapshot: ListedSnapshot;
  readonly job: Job | undefined;
  readonly onClose: () => void;
}

export function SnapshotCard({ snapshot, job, onClose }: SnapshotCardProps): ReactNode {
  const { id, name, connectionId, scope, summary, incomplete } = snapshot;
  const { records, undecodable, bytes, takenAt, times, covered } = summary;
  const facts = {
    Source:
      useConnections().find((each) => each.id === connectionId)?.name ?? `A result${incomplete ? ', incomplete' : ''}`,
    Holds: scope && (describeNarrowing(scope) || 'Everything'),
    Records: groupDigits(records),
    Undecodable: undecodable > 0 ? groupDigits(undecodable) : undefined,
    Size: formatSize(bytes),
    Timestamps: times && (
      <>
        <time>{describeMoment(times.oldest)}</time> to <time>{describeMoment(times.newest)}</time>
      </>
    ),
    [scope ? 'Read at' : 'Saved at']: describeMoment(takenAt),
  };
  const query = (): void => {
    onClose();
    openQuery(snapshot);
  };
  return (
    <>
      <h3>{name}</h3>
      <dl className="figures">
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <div key={label}>
                <dt className="muted">{label}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      {covered.length > 0 && <Positions covered={covered} />}
      {job?.kind === 'failed' && (
        <Banner tone="error" {...job.error}>
          {job.error.code === 'LARGE_READ' && (
            <Button onClick={() => refreshSnapshot(id, { allowLargeRead: true })}>Read anyway</Button>
          )}
        </Banner>
      )}
      <div className="actions">
        <Button icon={Play} onClick={query}>
          Query
        </Button>
        {scope && (
          <Button
            icon={RefreshCw}
            onClick={() => (job?.kind === 'running' ? cancelRefresh(id) : void refreshSnapshot(id))}
          >
            {job?.kind === 'running' ? 'Cancel refresh' : 'Refresh'}
          </Button>
        )}
        <span className="fill" />
        <Button variant="quiet" icon={Trash2} onClick={() => window.riffle.call('snapshot.drop', { id })}>
          Drop
        </Button>
      </div>
    </>
  );
}

function Positions({ covered }: { covered: readonly CoveredPartition[] }): ReactNode {
  return (
    <div className="snapshot-positions">
      <table className="figures" aria-label="Positions covered">
        <thead>
          <tr>
            <th>Partition</th>
            <th>From offset</th>
            <th>Up to, not including</th>
          </tr>
        </thead>
        <tbody>
          {covered.map(({ partition, start, end }) => (
            <tr key={partition}>
              <td>{partition}</td>
              <td>{start}</td>
              <td>{end}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
