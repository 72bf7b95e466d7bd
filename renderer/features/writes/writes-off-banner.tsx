import { LockOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { allowWrites, useWritesAllowed } from './store.ts';

/** For a dialog that writes. */
export function WritesOffBanner({ connectionId }: { connectionId: string }): ReactNode {
  if (useWritesAllowed(connectionId)) return null;
  return (
    <Banner tone="warning" message="Writes are off for this connection.">
      <Button icon={LockOpen} onClick={() => allowWrites(connectionId, true)}>
        Allow writes
      </Button>
    </Banner>
  );
}
