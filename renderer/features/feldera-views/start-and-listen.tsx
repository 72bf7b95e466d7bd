import { LockOpen, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { type Run, startRun } from '../runs/store.ts';
import { allowWrites, useWritesAllowed } from '../writes/store.ts';

/** The way on from a view whose pipeline is stopped. */
export function StartAndListen({ tabId, run: { connectionId, query } }: { tabId: string; run: Run }): ReactNode {
  const allowed = useWritesAllowed(connectionId);
  const { pipeline, listen } = query.feldera ?? {};
  if (!listen) return null;
  const start = async (): Promise<void> => {
    if (!allowed) await allowWrites(connectionId, true);
    await startRun(tabId, connectionId, { ...query, feldera: { pipeline, listen: { ...listen, start: true } } });
  };
  return (
    <Button variant="primary" icon={allowed ? Play : LockOpen} onClick={start}>
      {allowed ? 'Start and listen' : 'Allow writes, start and listen'}
    </Button>
  );
}
