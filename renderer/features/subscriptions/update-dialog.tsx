import { type ReactNode, useState } from 'react';
import type { GroupInfo } from '../../../shared/subscription-groups.ts';
import { Banner } from '../../ui/banner.tsx';
import { Modal } from '../../ui/modal.tsx';
import { WriteForm } from '../writes/write-form.tsx';
import { type Edits, readEdits } from './settings.ts';
import { SettingsFields } from './settings-fields.tsx';
import type { GroupTarget } from './target.ts';

interface UpdateDialogProps {
  readonly target: GroupTarget;
  readonly state: GroupInfo;
  readonly onUpdated: () => void;
  readonly onClose: () => void;
}

export function UpdateDialog({ target, state, onUpdated, onClose }: UpdateDialogProps): ReactNode {
  const { connectionId, stream, group } = target;
  const { settings, consumers, checkpoint } = state;
  const [edits, setEdits] = useState<Edits>({});
  const { changes, problems } = readEdits(settings, edits, stream);
  return (
    <Modal
      wide
      title={`Edit ${group}`}
      description={`On ${stream}. What you leave alone stays as it is.`}
      onClose={onClose}
    >
      <WriteForm
        connectionId={connectionId}
        action="Update group"
        variant="primary"
        ready={Object.keys(changes).length > 0 && Object.keys(problems).length === 0}
        write={() => window.riffle.call('subscription.update', { ...target, changes })}
        onWritten={onUpdated}
        onCancel={onClose}
      >
        <SettingsFields stream={stream} settings={settings} edits={edits} problems={problems} onChange={setEdits} />
        {changes.startFrom !== undefined && checkpoint !== undefined && (
          <Banner
            tone="info"
            message="This group has a checkpoint, so a new start will not move it."
            hint="To start over, delete the group and create it again."
          />
        )}
        {checkpoint === undefined && (changes.startFrom ?? settings.startFrom) === 'end' && (
          <Banner
            tone="warning"
            message="This group has no checkpoint, so it starts from the end again and passes over any events that wait."
            hint="To keep them, choose an earlier start."
          />
        )}
        <Banner
          tone="warning"
          message={`An update drops the group's consumers (${consumers.length} now).`}
          hint="They must reconnect, and may get the events since the checkpoint again."
        />
      </WriteForm>
    </Modal>
  );
}
