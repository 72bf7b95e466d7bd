import { Send } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { Connection } from '../../../shared/connections.ts';
import { topicNameProblem } from '../../../shared/topic-name.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ConnectionBand } from '../connections/colour.tsx';
import { useConnections } from '../connections/store.ts';
import { allowWrites, useWritesAllowed } from './store.ts';

type SendTo = (topic: string) => void;

export function SendButton({ connectionId, onSend }: { connectionId: string; onSend: SendTo }): ReactNode {
  const connection = useConnections().find(({ id }) => id === connectionId);
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        icon={Send}
        aria-label="Send to topic"
        title="Run the query, and write its result to a topic"
        disabled={!connection}
        onClick={() => setOpen(true)}
      >
        <span className="when-roomy">Send to topic</span>
      </Button>
      {open && connection && <SendDialog connection={connection} onSend={onSend} onClose={() => setOpen(false)} />}
    </>
  );
}

interface SendDialogProps {
  readonly connection: Connection;
  readonly onSend: SendTo;
  readonly onClose: () => void;
}

function SendDialog({ connection, onSend, onClose }: SendDialogProps): ReactNode {
  const [typed, setTyped] = useState('');
  const allowed = useWritesAllowed(connection.id);
  const topics = useReply('connection.topics', { connectionId: connection.id });
  const topic = typed.trim();
  const problem = topicNameProblem(topic);
  const exists = topics?.ok ? topics.value.some(({ name }) => name === topic) : undefined;

  const send = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    onClose();
    if (!allowed) await allowWrites(connection.id, true);
    onSend(topic);
  };
  return (
    <Modal
      title="Send to topic"
      description={`Runs the query, and writes its result to a topic on ${connection.name}, with keys and tombstones.`}
      onClose={onClose}
    >
      <form className="form" onSubmit={send}>
        <Field
          label="Topic"
          value={typed}
          aria-invalid={topic !== '' && problem !== undefined}
          help={topic === '' ? describeTopic(connection) : (problem ?? describeTopic(connection, exists))}
          onChange={(event) => setTyped(event.target.value)}
        />
        {topics?.ok === false && <Banner tone="error" {...topics.error} />}
        <ConnectionBand connectionId={connection.id} lead="This changes" />
        {!allowed && (
          <Banner tone="warning" message={`Writes are off for ${connection.name}. Sending turns them on.`} />
        )}
        <div className="actions">
          <span className="fill" />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={problem !== undefined}>
            {allowed ? 'Send' : 'Allow writes and send'}
          </Button>
        </div>
      </form>
    </Modal>
  );
}

function describeTopic({ kind }: Connection, exists?: boolean): string {
  if (exists === undefined) return 'A topic that does not exist is created.';
  if (exists) return 'This topic exists. The records are added after those that it has.';
  return `This topic will be created, ${kind === 'sandbox' ? 'and lasts until Riffle ends' : "with the broker's defaults"}.`;
}
