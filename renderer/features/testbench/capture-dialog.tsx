import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { SANDBOX } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Capture } from '../../../shared/testbench.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Spinner } from '../../ui/states.tsx';
import { useTopicConnections } from '../connections/store.ts';
import { useJob } from './use-job.ts';

const USUAL_COUNT = 20;

interface CaptureDialogProps {
  readonly connectionId: string;
  readonly statements: string;
  readonly onConnection: (connectionId: string) => void;
  readonly onCapture: (capture: Capture) => void;
  readonly onClose: () => void;
}

export function CaptureDialog({
  statements,
  onConnection,
  onCapture,
  onClose,
  ...props
}: CaptureDialogProps): ReactNode {
  const connections = useTopicConnections();
  const connectionId = connections.find(({ id }) => id === props.connectionId)?.id ?? SANDBOX.id;
  const [topic, setTopic] = useState('');
  const [count, setCount] = useState(String(USUAL_COUNT));
  const [error, setError] = useState<ErrorInfo>();
  const job = useJob('test.capture');
  const [selectId, listId] = [useId(), useId()];

  async function capture(event: FormEvent): Promise<void> {
    event.preventDefault();
    setError(undefined);
    const reply = await job.start({ connectionId, topic: topic.trim(), count: Number(count), statements });
    if (reply?.ok === false) setError(reply.error);
    if (!reply?.ok) return;
    onCapture(reply.value);
    onClose();
  }

  return (
    <Modal
      title="Capture input records"
      description="Adds a topic's newest records to the inputs, oldest first."
      onClose={onClose}
    >
      <form className="form" onSubmit={capture}>
        <div className="field">
          <label htmlFor={selectId}>Connection</label>
          <select
            id={selectId}
            className="input"
            value={connectionId}
            onChange={({ target }) => onConnection(target.value)}
          >
            {connections.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        </div>
        <Field
          label="Topic"
          required
          autoFocus
          list={listId}
          value={topic}
          onChange={({ target }) => setTopic(target.value)}
        />
        <TopicChoices key={connectionId} id={listId} connectionId={connectionId} />
        <Field
          label="Newest records"
          type="number"
          required
          min={1}
          max={LIMITS.capturedRecords.max}
          value={count}
          onChange={({ target }) => setCount(target.value)}
        />
        {error && <Banner tone="error" message={error.message} hint={error.hint} />}
        <div className="actions">
          {job.running && <Spinner />}
          <span className="fill muted">{job.running && 'Reading…'}</span>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={job.running}>
            Capture
          </Button>
        </div>
      </form>
    </Modal>
  );
}

/** Only suggestions: a connection that cannot list its topics says why when it is read. */
function TopicChoices({ id, connectionId }: { id: string; connectionId: string }): ReactNode {
  const reply = useReply('connection.topics', { connectionId });
  const topics = reply?.ok ? reply.value.filter(({ internal }) => !internal) : [];
  return (
    <datalist id={id}>
      {topics.map(({ name }) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
