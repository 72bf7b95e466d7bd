import './snapshots.css';
import { Camera, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive } from '../../../shared/run.ts';
import { choiceFor } from '../../../shared/snapshots.ts';
import { counted } from '../../../shared/wording.ts';
import { Button } from '../../ui/button.tsx';
import { type Run, startRun } from '../runs/store.ts';
import { describeLatest, describeMoment, describeNarrowing } from './wording.ts';

/** Says what an answer rests on, and how old that is. */
export function UsedSnapshots({ tabId, run }: { tabId: string; run: Run }): ReactNode {
  const { snapshots, phase } = run.status;
  if (!snapshots?.length) return undefined;
  return (
    <section className="used-snapshots" aria-label="Snapshots read">
      <ul className="fill figures">
        {snapshots.map(({ name, summary, scope }) => {
          const { latest } = choiceFor(run.query.snapshots, name);
          const facts = [
            `${counted(summary.records, 'record')}, ${scope ? 'read' : 'saved'} at ${describeMoment(summary.takenAt)}`,
            scope && describeNarrowing(scope),
            latest && describeLatest(latest),
          ];
          return (
            <li key={name}>
              <Camera className="muted" />
              <strong className="truncate" title={name}>
                {name}
              </strong>{' '}
              <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
            </li>
          );
        })}
      </ul>
      {snapshots.some(({ scope }) => scope) && (
        <Button
          variant="quiet"
          icon={RefreshCw}
          title="Read what is new, and run the query again"
          disabled={isActive(phase)}
          onClick={() => startRun(tabId, run.connectionId, { ...run.query, refresh: true })}
        >
          Refresh and run
        </Button>
      )}
    </section>
  );
}
