import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Tab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { useAnyRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { ResultDialog } from './result-dialog.tsx';
import { useExports } from './store.ts';

export function ExportButton({ tab }: { tab: Tab }): ReactNode {
  const hasColumns = useAnyRun(tab.id, ({ status }) => status.columns.length > 0);
  const exporting = useExports((exports) => exports[tab.id]?.kind === 'running');
  const [open, setOpen] = useState(false);
  const ready = hasColumns === true && !exporting;
  useCommand('export', () => setOpen(true), useInFront() && ready);
  return (
    <>
      <Button
        variant="quiet"
        icon={Download}
        aria-label="Export…"
        title={`Export as CSV, NDJSON or Parquet (${shortcutLabel('export')})`}
        disabled={!ready}
        onClick={() => setOpen(true)}
      >
        <span className="when-roomy">Export…</span>
      </Button>
      {open && <ResultDialog tab={tab} onClose={() => setOpen(false)} />}
    </>
  );
}
