import { type ReactNode, useState } from 'react';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { WriteForm } from '../writes/write-form.tsx';
import type { GroupTarget } from './target.ts';

interface DeleteDialogProps {
  readonly target: GroupTarget;
  readonly onDeleted: () => void;
  readonly onClose: () => void;
}

export function DeleteDialog({ target, onDeleted, onClose }: DeleteDialogProps): ReactNode {
  const { connectionId, stream, group } = target;
  const [typed, setTyped] = useState('');
  const description = `Its consumers are dropped, and its checkpoint and its list of parked events are lost. The events of ${stream} stay. This cannot be undone.`;
  return (
    <Modal role="alertdialog" title={`Delete ${group}?`} description={description} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action="Delete group"
        variant="danger"
        ready={typed.trim() === group.trim()}
        write={() => window.riffle.call('subscription.delete', target)}
        onWritten={onDeleted}
        onCancel={onClose}
      >
        <Field label="Type its name to confirm" value={typed} onChange={(event) => setTyped(event.target.value)} />
      </WriteForm>
    </Modal>
  );
}
