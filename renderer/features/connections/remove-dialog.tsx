import type { ReactNode } from 'react';
import type { SavedConnection } from '../../../shared/connections.ts';
import { counted } from '../../../shared/wording.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { labelOf, useDeclarations } from '../declarations/store.ts';
import { removeConnection } from './store.ts';

export function RemoveDialog({ connection, onClose }: { connection: SavedConnection; onClose: () => void }): ReactNode {
  const declared = useDeclarations(connection.id).map(labelOf);
  return (
    <ConfirmDialog
      title={`Remove "${connection.name}"?`}
      description="Its tabs stop reading and keep their text, and nothing changes on the cluster."
      action="Remove"
      onConfirm={() => removeConnection(connection.id)}
      onClose={onClose}
    >
      {declared.length > 0 && (
        <p className="prose">
          This also drops its {counted(declared.length, 'declaration')}: {declared.join(', ')}.
        </p>
      )}
    </ConfirmDialog>
  );
}
