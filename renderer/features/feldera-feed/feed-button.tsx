import { Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Tab } from '../../../shared/workspace.ts';
import { IconButton } from '../../ui/button.tsx';
import { useConnections } from '../connections/store.ts';
import { useExports } from '../export/store.ts';
import { useAnyRun } from '../runs/store.ts';
import { FeedDialog } from './feed-dialog.tsx';

/** Among a result's actions, once there is a Feldera connection. */
export function FeedResultButton({ tab }: { tab: Tab }): ReactNode {
  const hasServer = useConnections().some(({ kind }) => kind === 'feldera');
  const hasColumns = useAnyRun(tab.id, ({ status }) => status.columns.length > 0);
  const exporting = useExports((exports) => exports[tab.id]?.kind === 'running');
  const [open, setOpen] = useState(false);
  if (!hasServer) return null;
  return (
    <>
      <IconButton
        icon={Upload}
        label="Feed to a Feldera table"
        disabled={!hasColumns || exporting}
        onClick={() => setOpen(true)}
      />
      {open && <FeedDialog tabId={tab.id} onClose={() => setOpen(false)} />}
    </>
  );
}
