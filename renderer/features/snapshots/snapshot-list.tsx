import './snapshots.css';
import { Camera, CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ListedSnapshot } from '../../../shared/snapshots.ts';
import { formatSize } from '../../lib/format.ts';
import { ItemName } from '../../ui/cut-in-middle.tsx';
import { Popover } from '../../ui/popover.tsx';
import { SnapshotCard } from './snapshot-card.tsx';
import { useJobs, useSnapshots } from './store.ts';
import { describeNarrowing } from './wording.ts';

export function SnapshotList(): ReactNode {
  const list = useSnapshots((state) => state.list);
  if (list.length === 0) return undefined;
  return (
    <section className="snapshot-list" aria-label="Snapshots">
      <header>
        <h2 className="fill">Snapshots</h2>
        <span className="muted figures">{formatSize(list.reduce((sum, { summary }) => sum + summary.bytes, 0))}</span>
      </header>
      <ul>
        {list.map((snapshot) => (
          <SnapshotRow key={snapshot.id} snapshot={snapshot} />
        ))}
      </ul>
    </section>
  );
}

function SnapshotRow({ snapshot }: { snapshot: ListedSnapshot }): ReactNode {
  const job = useJobs((jobs) => jobs[snapshot.id]);
  // One source can have several.
  const narrowing = snapshot.scope && describeNarrowing(snapshot.scope);
  const trigger = (
    <button type="button" className="snapshot-row">
      {job?.kind === 'failed' ? <CircleAlert aria-label="Its refresh failed" /> : <Camera />}
      <span className="fill snapshot-name" title={narrowing ? `${snapshot.name}: ${narrowing}` : snapshot.name}>
        <ItemName name={snapshot.name} /> <span className="muted truncate">{narrowing}</span>
      </span>
      <span className="muted figures">
        {job?.kind === 'running' ? `${Math.floor(job.fraction * 100)}%` : formatSize(snapshot.summary.bytes)}
      </span>
    </button>
  );
  return (
    <li>
      <Popover label={`Snapshot of ${snapshot.name}`} className="snapshot-card" side="right" trigger={trigger}>
        {(close) => <SnapshotCard snapshot={snapshot} job={job} onClose={close} />}
      </Popover>
    </li>
  );
}
