import './writes.css';
import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SavedConnection } from '../../../shared/connections.ts';
import { Button } from '../../ui/button.tsx';
import { MenuToggle } from '../../ui/menu.tsx';
import { type Run, startRun } from '../runs/store.ts';
import { allowWrites, useWritesAllowed } from './store.ts';

export function WritesMenuItem({ connectionId }: { connectionId: string }): ReactNode {
  const allowed = useWritesAllowed(connectionId);
  return <MenuToggle label="Allow writes" checked={allowed} onSelect={() => allowWrites(connectionId, !allowed)} />;
}

export function WritesBadge({ connection: { id, name } }: { connection: SavedConnection }): ReactNode {
  if (!useWritesAllowed(id)) return null;
  return (
    <button
      type="button"
      className="writes-badge"
      aria-label={`Writes on for ${name}`}
      title="Click to turn writes off. They go off by themselves after 15 minutes without a write."
      onClick={() => allowWrites(id, false)}
    >
      Writes on
    </button>
  );
}

/** The way on from a run that failed because writes were off. */
export function AllowAndRun({ tabId, run }: { tabId: string; run: Run }): ReactNode {
  const { connectionId, query } = run;
  const allowAndRun = async (): Promise<void> => {
    await allowWrites(connectionId, true);
    await startRun(tabId, connectionId, query);
  };
  return (
    <Button icon={LockOpen} onClick={allowAndRun}>
      Allow writes and run again
    </Button>
  );
}
