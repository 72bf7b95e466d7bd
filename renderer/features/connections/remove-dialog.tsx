import { type ReactNode, useState } from 'react';
import type { SavedConnection } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { removeConnection } from './store.ts';

export function RemoveDialog({ connection, onClose }: { connection: SavedConnection; onClose: () => void }): ReactNode {
  const [error, setError] = useState<ErrorInfo>();
  const remove = async (): Promise<void> => {
    const failure = await removeConnection(connection.id);
    if (failure) setError(failure);
    else onClose();
  };
  return (
    <Modal
      role="alertdialog"
      title={`Remove "${connection.name}"?`}
      description="Its tabs keep their text, and nothing changes on the cluster."
      onClose={onClose}
    >
      {error && <Banner tone="error" {...error} />}
      <div className="actions">
        <span className="fill" />
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" onClick={remove}>
          Remove
        </Button>
      </div>
    </Modal>
  );
}
