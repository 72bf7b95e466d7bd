import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import type { SavedConnection } from '../../../shared/connections.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { saveConnection } from './store.ts';

const BYTES_PER_MB = 1e6;

type Outcome = ComponentProps<typeof Banner>;

async function testConnection(connection: SavedConnection): Promise<Outcome> {
  const reply = await window.riffle.call('connection.test', connection);
  if (!reply.ok) return { tone: 'error', ...reply.error };
  const check = reply.value;
  if (check.kind === 'failed') return { tone: 'error', ...check.error };
  return {
    tone: 'good',
    message: `Connected: ${counted(check.brokers, 'broker')}, ${counted(check.topics, 'topic')}.`,
  };
}

export function ConnectionDialog({
  connection,
  onClose,
}: {
  connection?: SavedConnection;
  onClose: () => void;
}): ReactNode {
  const [id] = useState(() => connection?.id ?? crypto.randomUUID());
  const [outcome, setOutcome] = useState<Outcome>();
  const form = useRef<HTMLFormElement>(null);

  const entered = (): SavedConnection => {
    const fields = new FormData(form.current ?? undefined);
    const text = (name: string): string => String(fields.get(name)).trim();
    return {
      kind: 'kafka',
      id,
      name: text('name') || text('bootstrap').slice(0, 200),
      bootstrap: text('bootstrap'),
      maxBytesPerSecond: text('cap') ? Math.round(Number(text('cap')) * BYTES_PER_MB) : undefined,
    };
  };

  const test = async (): Promise<void> => {
    if (!form.current?.reportValidity()) return;
    const testing: Outcome = { tone: 'info', message: 'Connecting…' };
    setOutcome(testing);
    const result = await testConnection(entered());
    // An edit or another test since then makes this answer stale.
    setOutcome((current) => (current === testing ? result : current));
  };

  const save = async (): Promise<void> => {
    const error = await saveConnection(entered());
    if (error) setOutcome({ tone: 'error', ...error });
    else onClose();
  };

  return (
    <Modal
      title={connection ? 'Edit connection' : 'Add a Kafka connection'}
      description="Reading joins no consumer group and commits no offset."
      onClose={onClose}
    >
      <form
        ref={form}
        className="form"
        onChange={() => setOutcome(undefined)}
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        <Field name="name" label="Name" placeholder="Staging" maxLength={200} defaultValue={connection?.name} />
        <Field
          name="bootstrap"
          label="Bootstrap servers"
          help="One or more host:port addresses, separated by commas."
          placeholder="localhost:9092"
          required
          pattern=".*\S.*"
          maxLength={4000}
          defaultValue={connection?.bootstrap}
        />
        <Field
          name="cap"
          label="Bandwidth cap (MB/s)"
          help="Optional. Keeps a large read from filling a slow link."
          placeholder="No cap"
          type="number"
          min={0.001}
          step="any"
          defaultValue={connection?.maxBytesPerSecond && connection.maxBytesPerSecond / BYTES_PER_MB}
        />
        {outcome && <Banner {...outcome} />}
        <div className="actions">
          <Button onClick={test}>Test connection</Button>
          <span className="fill" />
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit">
            Save
          </Button>
        </div>
      </form>
    </Modal>
  );
}
