import { type ReactNode, useState } from 'react';
import type { Reply } from '../../../shared/ipc.ts';
import type { QueryVerb } from '../../../shared/ksql/print/server.ts';
import type { ServerQuery } from '../../../shared/ksqldb.ts';
import { Banner } from '../../ui/banner.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';
import { sendControl } from './actions.ts';
import type { QueryControl } from './content.ts';
import { capitalized } from './marks.tsx';

function effectOf(verb: QueryVerb, { kind, sinks }: ServerQuery): string {
  if (verb === 'PAUSE') return 'It stops reading until it is resumed, and keeps its place.';
  if (verb === 'RESUME') return 'It reads on from where it was paused.';
  if (kind === 'push') return 'Whoever runs it gets no more rows.';
  return `It cannot be resumed. ${sinks.join(', ') || 'What it writes'} stays, and gets no more rows from it.`;
}

export function ControlDialog({ control, onClose }: { control: QueryControl; onClose: () => void }): ReactNode {
  const { connectionId, verb, query } = control;
  const [failure, setFailure] = useState(control.failure);
  const action = capitalized(verb);
  const title = `${action} ${query.id} on ${useConnectionName(connectionId)}?`;
  const write = (): Promise<Reply<unknown>> => {
    setFailure(undefined);
    return sendControl(control);
  };
  return (
    <Modal role="alertdialog" title={title} description={effectOf(verb, query)} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action={action}
        variant={verb === 'TERMINATE' ? 'danger' : 'primary'}
        ready
        write={write}
        onWritten={onClose}
        onCancel={onClose}
      >
        <pre className="code-block">{query.text}</pre>
        {failure && <Banner tone="error" {...failure} />}
      </WriteForm>
    </Modal>
  );
}
