import './stream-admin.css';
import { type ReactNode, useState } from 'react';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';

const WAYS = {
  soft: {
    name: 'Soft delete',
    effect:
      'The name can be used again: a later append revives the stream, and numbers on from its last revision. Its metadata is replaced, access list included.',
  },
  tombstone: {
    name: 'Tombstone',
    effect: 'The name can never be used again: every later read or append fails. This cannot be undone.',
  },
} as const;

interface DeleteStreamDialogProps {
  readonly connectionId: string;
  readonly stream: string;
  /** Comes before `onClose`. */
  readonly onDeleted?: () => void;
  readonly onClose: () => void;
}

export function DeleteStreamDialog({ connectionId, stream, onDeleted, onClose }: DeleteStreamDialogProps): ReactNode {
  const [how, setHow] = useState<keyof typeof WAYS>('soft');
  const [typed, setTyped] = useState('');
  const description = `Either way its events can no longer be read from it on ${useConnectionName(connectionId)}. They stay in $all until a scavenge erases them.`;
  return (
    <Modal role="alertdialog" title={`Delete ${stream}?`} description={description} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action={`${WAYS[how].name} stream`}
        variant="danger"
        ready={typed.trim() === stream.trim()}
        write={() => window.riffle.call('stream.delete', { connectionId, stream, how })}
        onWritten={() => {
          onDeleted?.();
          onClose();
        }}
        onCancel={onClose}
      >
        <fieldset className="ways-to-delete" aria-label="How to delete">
          {(['soft', 'tombstone'] as const).map((way) => (
            <label key={way}>
              <input type="radio" name="how" checked={way === how} onChange={() => setHow(way)} />
              <strong>{WAYS[way].name}</strong>
              <span className="muted">{WAYS[way].effect}</span>
            </label>
          ))}
        </fieldset>
        <Field label="Type its name to confirm" value={typed} onChange={(event) => setTyped(event.target.value)} />
      </WriteForm>
    </Modal>
  );
}
