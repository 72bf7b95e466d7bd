import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { printQueryControl, type QueryVerb } from '../../../shared/ksql/print/server.ts';
import type { ServerQuery } from '../../../shared/ksqldb.ts';
import { Banner } from '../../ui/banner.tsx';
import { Modal } from '../../ui/modal.tsx';
import { runStatements } from '../runs/run-statements.ts';
import { WriteForm } from '../topics/write-form.tsx';
import { useWritesAllowed } from '../writes/store.ts';
import { capitalized } from './marks.tsx';

interface ControlDialogProps {
  readonly connectionId: string;
  readonly verb: QueryVerb;
  readonly query: ServerQuery;
  readonly onClose: () => void;
}

function effectOf(verb: QueryVerb, { kind, sinks }: ServerQuery): string {
  if (verb === 'PAUSE') return 'It stops reading until it is resumed, and keeps its place.';
  if (verb === 'RESUME') return 'It reads on from where it was paused.';
  if (kind === 'push') return 'Whoever runs it gets no more rows.';
  return `It cannot be resumed. ${sinks.join(', ') || 'What it writes'} stays, and gets no more rows from it.`;
}

/** A pause and a resume undo each other, so they ask only if writes are off, or if they fail. */
export function ControlDialog({ connectionId, verb, query, onClose }: ControlDialogProps): ReactNode {
  const allowed = useWritesAllowed(connectionId);
  const [unasked] = useState(allowed && verb !== 'TERMINATE');
  const [failure, setFailure] = useState<ErrorInfo>();
  const write = (): Promise<Reply<unknown>> => runStatements(connectionId, printQueryControl(verb, query.id));
  const start = useEffectEvent(write);
  const finish = useEffectEvent((reply: Reply<unknown>) => (reply.ok ? onClose() : setFailure(reply.error)));
  useEffect(() => {
    let isCurrent = true;
    if (unasked) void start().then((reply) => isCurrent && finish(reply));
    return () => {
      isCurrent = false;
    };
  }, [unasked]);

  if (unasked && !failure) return null;
  const action = capitalized(verb);
  return (
    <Modal role="alertdialog" title={`${action} ${query.id}?`} description={effectOf(verb, query)} onClose={onClose}>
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
        {failure && <Banner tone="error" {...failure} onDismiss={onClose} />}
      </WriteForm>
    </Modal>
  );
}
