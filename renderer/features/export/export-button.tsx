import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { useAnyRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { exportCsv, useExports } from './store.ts';

export function ExportButton({ tab }: { tab: Tab }): ReactNode {
  const runId = useAnyRun(tab.id, (run) => (run.status.columns.length > 0 ? run.id : undefined));
  const exporting = useExports((exports) => exports[tab.id]?.kind === 'running');
  const filtered = useAnyRun(tab.id, ({ status }) => status.view !== undefined);
  const ready = runId !== undefined && !exporting;
  const start = (): void => {
    if (ready) void exportCsv(tab.id, runId, tab.title);
  };
  useCommand('export', start, useInFront());
  return (
    <Button
      variant="quiet"
      icon={Download}
      aria-label="Export CSV"
      title={`Export ${filtered ? 'the rows that pass the filters' : 'the whole result'} (${shortcutLabel('export')})`}
      disabled={!ready}
      onClick={start}
    >
      <span className="when-roomy">Export CSV</span>
    </Button>
  );
}
