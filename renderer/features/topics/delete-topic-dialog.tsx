import { type ReactNode, useState } from 'react';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';

interface DeleteTopicDialogProps {
  readonly connectionId: string;
  readonly topic: string;
  readonly onClose: () => void;
}

export function DeleteTopicDialog({ connectionId, topic, onClose }: DeleteTopicDialogProps): ReactNode {
  const [typed, setTyped] = useState('');
  const description = `The topic and all its records are removed from ${useConnectionName(connectionId)}. This cannot be undone.`;
  return (
    <Modal role="alertdialog" title={`Delete ${topic}?`} description={description} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action="Delete topic"
        variant="danger"
        ready={typed.trim() === topic}
        write={() => window.riffle.call('topic.delete', { connectionId, topic })}
        onWritten={onClose}
        onCancel={onClose}
      >
        <Field label="Type its name to confirm" value={typed} onChange={(event) => setTyped(event.target.value)} />
      </WriteForm>
    </Modal>
  );
}
