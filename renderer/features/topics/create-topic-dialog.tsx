import './topics.css';
import { type ReactNode, useId, useState } from 'react';
import { SANDBOX } from '../../../shared/connections.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { topicNameProblem } from '../../../shared/topic-name.ts';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { WriteForm } from '../writes/write-form.tsx';
import { parseConfigLines } from './config-text.ts';

const COUNT = { type: 'number', min: 1, placeholder: "Broker's default" };

export function CreateTopicDialog({ connectionId, onClose }: { connectionId: string; onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [partitions, setPartitions] = useState('');
  const [replicas, setReplicas] = useState('');
  const [lines, setLines] = useState('');
  const linesId = useId();
  const connection = useConnectionName(connectionId);
  const inSandbox = connectionId === SANDBOX.id;
  const topic = name.trim();
  const nameProblem = topicNameProblem(topic);

  const create = async (): Promise<Reply<unknown>> => {
    const parsed = parseConfigLines(lines);
    if ('problem' in parsed) return { ok: false, error: { code: 'INVALID_SETTINGS', message: parsed.problem } };
    const counts = { partitions: Number(partitions) || undefined, replicas: Number(replicas) || undefined };
    return window.riffle.call('topic.create', { connectionId, topic, ...counts, ...parsed });
  };

  const description = inSandbox
    ? 'In the Sandbox it has one partition, and lasts until Riffle ends.'
    : `On ${connection}.`;
  return (
    <Modal title="Create a topic" description={description} onClose={onClose}>
      <WriteForm
        connectionId={connectionId}
        action="Create"
        variant="primary"
        ready={!nameProblem}
        write={create}
        onWritten={onClose}
        onCancel={onClose}
      >
        <Field
          label="Name"
          help={topic ? nameProblem : undefined}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        {!inSandbox && (
          <>
            <div className="field-pair">
              <Field
                label="Partitions"
                {...COUNT}
                max={2 ** 31 - 1}
                value={partitions}
                onChange={(event) => setPartitions(event.target.value)}
              />
              <Field
                label="Replication factor"
                {...COUNT}
                max={2 ** 15 - 1}
                value={replicas}
                onChange={(event) => setReplicas(event.target.value)}
              />
            </div>
            <div className="field">
              <label htmlFor={linesId}>Configuration</label>
              <textarea
                id={linesId}
                className="input config-lines"
                rows={4}
                spellCheck={false}
                placeholder={'cleanup.policy=compact\nretention.ms=604800000'}
                value={lines}
                onChange={(event) => setLines(event.target.value)}
              />
              <p>One name=value to a line. The rest follow the broker.</p>
            </div>
          </>
        )}
      </WriteForm>
    </Modal>
  );
}
