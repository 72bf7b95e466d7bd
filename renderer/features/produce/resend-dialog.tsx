import { type ReactNode, useState } from 'react';
import type { Decoders } from '../../../shared/decoding.ts';
import type { TopicPlace } from '../../../shared/produce.ts';
import { Modal } from '../../ui/modal.tsx';
import { originOf } from './forms.ts';
import { PlanForm } from './plan-form.tsx';
import { SetOverview } from './set-overview.tsx';
import { useFixedSet } from './use-fixed-set.ts';

interface ResendDialogProps extends TopicPlace {
  readonly runId: string;
  readonly decoders?: Decoders;
  readonly onClose: () => void;
}

export function ResendDialog({ connectionId, topic, runId, decoders, onClose }: ResendDialogProps): ReactNode {
  const [place, setPlace] = useState({ connectionId, topic: '' });
  const origin = originOf({ connectionId, topic }, decoders);
  const set = useFixedSet((setId) => window.riffle.call('resend.fixResult', { setId, runId, origin }));
  return (
    <Modal
      wide
      title="Resend records"
      description={`Every record that was found in ${topic}, with its key, value and headers byte for byte.`}
      onClose={onClose}
    >
      <PlanForm set={set} place={place} onPlace={setPlace} onClose={onClose}>
        <SetOverview set={set} busyLabel="Copying the records…" />
      </PlanForm>
    </Modal>
  );
}
