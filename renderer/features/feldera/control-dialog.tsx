import { type ReactNode, useState } from 'react';
import type { Reply } from '../../../shared/ipc.ts';
import { Banner } from '../../ui/banner.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';
import { ACTIONS, sendControl } from './actions.ts';
import type { PipelineControl } from './content.ts';

interface ControlDialogProps {
  readonly control: PipelineControl;
  readonly onClose: () => void;
}

export function PipelineControlDialog({ control, onClose }: ControlDialogProps): ReactNode {
  const { connectionId, name, action } = control;
  const { verb, effect, loses } = ACTIONS[action];
  const [failure, setFailure] = useState(control.failure);
  const [typed, setTyped] = useState('');
  const what = action === 'startPaused' ? `Start ${name}, paused,` : `${verb} ${name}`;
  const write = (): Promise<Reply<unknown>> => {
    setFailure(undefined);
    return sendControl(control);
  };
  return (
    <Modal
      role="alertdialog"
      title={`${what} on ${useConnectionName(connectionId)}?`}
      description={effect}
      onClose={onClose}
    >
      <WriteForm
        connectionId={connectionId}
        action={verb}
        variant={loses ? 'danger' : 'primary'}
        ready={action !== 'delete' || typed.trim() === name}
        write={write}
        onWritten={onClose}
        onCancel={onClose}
      >
        {action === 'delete' && (
          <Field label="Type its name to confirm" value={typed} onChange={(event) => setTyped(event.target.value)} />
        )}
        {failure && <Banner tone="error" {...failure} />}
      </WriteForm>
    </Modal>
  );
}
