import type { ReactNode } from 'react';
import type { ParkedEvent } from '../../../shared/calls/subscriptions.ts';
import { placeName } from '../../../shared/related-events.ts';
import { Modal } from '../../ui/modal.tsx';
import { WriteForm } from '../writes/write-form.tsx';
import type { GroupTarget } from './target.ts';

interface ReplayDialogProps {
  readonly target: GroupTarget;
  /** The last event to replay. Without it, all are. */
  readonly through: ParkedEvent | undefined;
  readonly onReplayed: () => void;
  readonly onClose: () => void;
}

export function ReplayDialog({ target, through, onReplayed, onClose }: ReplayDialogProps): ReactNode {
  const which = through ? `${placeName(through)} and every event parked before it go` : 'Every parked event goes';
  return (
    <Modal
      role="alertdialog"
      title={through ? 'Replay up to this event?' : 'Replay all parked events?'}
      description={`${which} back to the consumers of ${target.group}, with a retry count of 0.`}
      onClose={onClose}
    >
      <WriteForm
        connectionId={target.connectionId}
        action="Replay"
        variant="primary"
        ready
        write={() => window.riffle.call('parked.replay', { ...target, through: through?.parkedRevision.toString() })}
        onWritten={onReplayed}
        onCancel={onClose}
      >
        {null}
      </WriteForm>
    </Modal>
  );
}
