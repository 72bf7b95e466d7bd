import type { ReactNode } from 'react';
import type { SavedMetadata } from '../../../shared/calls/stream-admin.ts';
import type { CallOutput, Reply } from '../../../shared/ipc.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';
import { MetadataChanges } from './metadata-changes.tsx';

interface SaveMetadataDialogProps {
  readonly connectionId: string;
  readonly stream: string;
  readonly saved: SavedMetadata;
  readonly json: string;
  readonly onOutcome: (outcome: CallOutput<'stream.setMetadata'>) => void;
  readonly onClose: () => void;
}

export function SaveMetadataDialog(props: SaveMetadataDialogProps): ReactNode {
  const { connectionId, stream, saved, json, onOutcome, onClose } = props;
  const preview = useReply('stream.previewMetadata', { connectionId, stream, before: saved.json, json });
  const hiding = preview?.ok ? preview.value : [];
  const write = async (): Promise<Reply<unknown>> => {
    const reply = await window.riffle.call('stream.setMetadata', {
      connectionId,
      stream,
      json,
      revision: saved.revision,
    });
    if (reply.ok) onOutcome(reply.value);
    return reply;
  };
  const description = `It applies at once on ${useConnectionName(connectionId)}.`;
  return (
    <Modal role="alertdialog" title={`Change the metadata of ${stream}?`} description={description} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action={hiding.length > 0 ? 'Save and hide events' : 'Save metadata'}
        variant={hiding.length > 0 ? 'danger' : 'primary'}
        ready={preview?.ok === true}
        write={write}
        onWritten={onClose}
        onCancel={onClose}
      >
        <MetadataChanges before={['Now', saved.json]} after={['After saving', json]} />
        {preview?.ok === false && <Banner tone="error" {...preview.error} />}
        {hiding.length > 0 && (
          <Banner
            tone="warning"
            message={hiding.join('\n')}
            hint={'\nThe next scavenge erases hidden events for good.'}
          />
        )}
      </WriteForm>
    </Modal>
  );
}
