import type { ReactNode } from 'react';
import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { labelOf } from './store.ts';

export function DropDialog({
  declaration,
  onClose,
}: {
  declaration: WorkspaceDeclaration;
  onClose: () => void;
}): ReactNode {
  return (
    <ConfirmDialog
      title={`Drop ${labelOf(declaration)}?`}
      description="Only this statement goes. Nothing changes on the cluster."
      action="Drop"
      onConfirm={async () => {
        const reply = await window.riffle.call('declaration.drop', declaration);
        return reply.ok ? undefined : reply.error;
      }}
      onClose={onClose}
    >
      <pre className="code-block">{declaration.text}</pre>
    </ConfirmDialog>
  );
}
