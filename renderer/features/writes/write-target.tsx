import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { ConnectionBand } from '../connections/colour.tsx';
import { allowWrites, useWritesAllowed } from './store.ts';

/** For a dialog that writes: where to, and whether it may. */
export function WriteTarget({ connectionId }: { connectionId: string }): ReactNode {
  const allowed = useWritesAllowed(connectionId);
  return (
    <>
      <ConnectionBand connectionId={connectionId} lead="This changes" />
      {!allowed && (
        <Banner tone="warning" message="Writes are off for this connection.">
          <Button icon={LockOpen} onClick={() => allowWrites(connectionId, true)}>
            Allow writes
          </Button>
        </Banner>
      )}
    </>
  );
}
