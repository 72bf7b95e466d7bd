import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Tab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { selectionOf, shownColumnsOf } from '../grid/selection.ts';
import { useAnyRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { type GridState, ResultDialog } from './result-dialog.tsx';
import { useExports } from './store.ts';

export function ExportButton({ tab }: { tab: Tab }): ReactNode {
  const runId = useAnyRun(tab.id, ({ id, status }) => (status.columns.length > 0 ? id : undefined));
  const exporting = useExports((exports) => exports[tab.id]?.kind === 'running');
  const [grid, setGrid] = useState<GridState>();
  const ready = runId !== undefined && !exporting;
  const open = (): void => {
    if (ready) setGrid({ runId, selection: selectionOf(runId), gridColumns: shownColumnsOf(runId) });
  };
  useCommand('export', open, useInFront() && ready);
  return (
    <>
      <Button
        variant="quiet"
        icon={Download}
        aria-label="Export…"
        title={`Export as CSV, NDJSON or Parquet (${shortcutLabel('export')})`}
        disabled={!ready}
        onClick={open}
      >
        <span className="when-roomy">Export…</span>
      </Button>
      {grid && <ResultDialog tab={tab} {...grid} onClose={() => setGrid(undefined)} />}
    </>
  );
}
