import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { InferredSource, SourceDraft } from '../../../shared/calls/promote.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ErrorState, LoadingState } from '../../ui/states.tsx';
import { FieldError, StatementForm } from './statement-form.tsx';
import { useSamplingId } from './use-sampling-id.ts';

type ColumnDraft = SourceDraft['columns'][number];

const KINDS = [
  ['STREAM', 'Stream'],
  ['TABLE', 'Table'],
] as const;
const FORMATS = ['JSON', 'AVRO', 'PROTOBUF', 'PROTOBUF_NOSR', 'JSON_SR', 'DELIMITED', 'KAFKA'];
const asOptions = (values: readonly string[]): [string, string][] => values.map((value) => [value, value]);

interface CreateSourceProps {
  readonly connectionId: string;
  readonly topic: string;
  readonly onClose: () => void;
}

export function CreateSourceDialog(props: CreateSourceProps): ReactNode {
  const { connectionId, topic, onClose } = props;
  const runId = useSamplingId();
  const [attempt, setAttempt] = useState(0);
  const reply = useReply('promote.inferSource', { runId, serverId: connectionId, topic }, { attempt });
  return (
    <Modal wide title="Create a stream or table" description={`Over the topic ${topic}.`} onClose={onClose}>
      {!reply && <LoadingState label="Sampling the topic…" />}
      {reply?.ok === false && (
        <ErrorState error={reply.error}>
          <Button onClick={() => setAttempt(attempt + 1)}>Try again</Button>
        </ErrorState>
      )}
      {reply?.ok && <SourceForm {...props} inferred={reply.value} />}
    </Modal>
  );
}

function SourceForm({ connectionId, inferred, onClose }: CreateSourceProps & { inferred: InferredSource }): ReactNode {
  const [draft, setDraft] = useState(inferred.draft);
  const change = (part: Partial<SourceDraft>): void => setDraft({ ...draft, ...part });
  const reply = useReply('promote.createStatement', draft);
  const { columns } = draft;
  const names = [...new Set([...columns.map(({ name }) => name), draft.timestamp])].filter(Boolean);
  const chooseTime = (timestamp: string): void =>
    change({ timestamp, timestampFormat: inferred.times.find(({ column }) => column === timestamp)?.format ?? '' });
  return (
    <StatementForm connectionId={connectionId} action="Create" reply={reply} onWritten={onClose} onCancel={onClose}>
      {(errors) => (
        <>
          <div className="promote-options">
            <Field label="Name" value={draft.name} onChange={({ target }) => change({ name: target.value })} />
            <Choice label="Kind" options={KINDS} value={draft.kind} onChange={(kind) => change({ kind })} />
            <Choice
              label="Key format"
              options={asOptions([...FORMATS, 'NONE'])}
              value={draft.keyFormat}
              onChange={(keyFormat) => change({ keyFormat })}
            />
            <Choice
              label="Value format"
              options={asOptions(FORMATS)}
              value={draft.valueFormat}
              onChange={(valueFormat) => change({ valueFormat })}
            />
            <Choice
              label="Event time"
              options={[['', "Record's timestamp"], ...asOptions(names)]}
              value={draft.timestamp}
              onChange={chooseTime}
            />
          </div>
          {draft.timestamp && (
            <Field
              label="Time pattern"
              placeholder="None: the column is a TIMESTAMP, or epoch milliseconds"
              value={draft.timestampFormat}
              onChange={({ target }) => change({ timestampFormat: target.value })}
            />
          )}
          <div className="column-fields">
            {columns.map((column, index) => (
              <ColumnFields
                // biome-ignore lint/suspicious/noArrayIndexKey: a column's name is being typed, so only its place is stable
                key={index}
                number={index + 1}
                column={column}
                error={errors[index]}
                onChange={(next) => change({ columns: next ? columns.with(index, next) : columns.toSpliced(index, 1) })}
              />
            ))}
          </div>
          <div className="actions">
            <Button
              icon={Plus}
              onClick={() => change({ columns: [...columns, { name: '', type: 'STRING', isKey: false }] })}
            >
              Add a column
            </Button>
            <p className="muted fill">{inferred.notes.join(' ')}</p>
          </div>
        </>
      )}
    </StatementForm>
  );
}

interface ColumnFieldsProps {
  readonly number: number;
  readonly column: ColumnDraft;
  readonly error: string | undefined;
  /** With nothing, to remove it. */
  readonly onChange: (column?: ColumnDraft) => void;
}

function ColumnFields({ number, column, error, onChange }: ColumnFieldsProps): ReactNode {
  const errorId = useId();
  const input = (part: 'name' | 'type'): ReactNode => (
    <input
      className="input"
      spellCheck={false}
      aria-label={`Column ${number} ${part}`}
      aria-describedby={error && errorId}
      placeholder={part}
      value={column[part]}
      onChange={({ target }) => onChange({ ...column, [part]: target.value })}
    />
  );
  return (
    <>
      {input('name')}
      {input('type')}
      <Button
        variant="quiet"
        aria-label={`Column ${number} is in the key`}
        aria-pressed={column.isKey}
        onClick={() => onChange({ ...column, isKey: !column.isKey })}
      >
        Key
      </Button>
      <IconButton icon={X} label={`Remove column ${number}`} onClick={() => onChange()} />
      <FieldError id={errorId} error={error} />
    </>
  );
}
