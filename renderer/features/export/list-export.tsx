import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { formatOf } from './choices.ts';
import { ExportDialog } from './export-dialog.tsx';
import { type ExportedList, exportList, useExports } from './store.ts';

interface ListExportProps {
  /** Absent while there is nothing to export. */
  readonly list: ExportedList | undefined;
  readonly description: string;
  readonly takesCommand?: boolean;
}

/** For what a run has found and shows in no grid. An `ExportBanner` for the run's id tells how it went. */
export function ListExport({ list, description, takesCommand = false }: ListExportProps): ReactNode {
  const exporting = useExports((exports) => list !== undefined && exports[list.runId]?.kind === 'running');
  const [open, setOpen] = useState(false);
  const ready = list !== undefined && !exporting;
  useCommand('export', () => setOpen(true), takesCommand && ready);
  return (
    <>
      <Button variant="quiet" icon={Download} disabled={!ready} onClick={() => setOpen(true)}>
        Export…
      </Button>
      {open && list && (
        <ExportDialog
          description={description}
          hasTimes
          shortfalls={list.shortfalls}
          onExport={(choices) => exportList(list, formatOf(choices))}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
