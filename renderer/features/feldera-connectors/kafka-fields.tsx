import { Plus, X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import type { KafkaOption } from '../../../shared/feldera-sql/connector.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice, Suggestions } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { type FieldsProps, type KafkaConnection, withConnection } from './draft.ts';

const STARTS = [
  ['earliest', 'The first record'],
  ['latest', 'New records'],
] as const;

interface KafkaFieldsProps extends FieldsProps {
  readonly connections: readonly KafkaConnection[];
  readonly defaultTopic: string;
}

export function KafkaFields({ draft, change, connections, defaultTopic }: KafkaFieldsProps): ReactNode {
  const { connection, options } = draft;
  const topicsId = useId();
  // The cluster is not dialled until its topics are of use.
  const [wantsTopics, setWantsTopics] = useState(false);
  const topics = useReply('connection.topics', wantsTopics && connection ? { connectionId: connection.id } : undefined);
  const choose = (chosen: string): void => {
    const next = connections.find(({ id }) => id === chosen);
    change(withConnection(draft, next));
  };
  return (
    <>
      <div className="connector-row">
        <Choice
          label="Fill from"
          options={[...connections.map(({ id, name }) => [id, name] as const), ['', 'No connection']]}
          value={connection?.id ?? ''}
          onChange={choose}
        />
        <Field
          label="Topic"
          list={topicsId}
          placeholder={defaultTopic}
          value={draft.topic}
          onFocus={() => setWantsTopics(true)}
          onChange={({ target }) => change({ topic: target.value })}
        />
        {draft.kind === 'kafka_input' && (
          <Choice
            label="Start from"
            options={STARTS}
            value={draft.startFrom}
            onChange={(startFrom) => change({ startFrom })}
          />
        )}
      </div>
      <Suggestions
        id={topicsId}
        values={topics?.ok ? topics.value.filter(({ internal }) => !internal).map(({ name }) => name) : []}
      />
      <section className="connector-options" aria-label="librdkafka options">
        <div className="actions">
          <h3 className="fill">librdkafka options</h3>
          <Button variant="quiet" icon={Plus} onClick={() => change({ options: [...options, { key: '', value: '' }] })}>
            Add option
          </Button>
        </div>
        {options.map((option, index) => (
          <OptionFields
            // biome-ignore lint/suspicious/noArrayIndexKey: an option's name is being typed, so only its place is stable
            key={index}
            label={`Option ${index + 1}`}
            option={option}
            onChange={(...next) => change({ options: options.toSpliced(index, 1, ...next) })}
          />
        ))}
      </section>
    </>
  );
}

interface OptionFieldsProps {
  readonly label: string;
  readonly option: KafkaOption;
  /** With nothing, to remove it. */
  readonly onChange: (...options: KafkaOption[]) => void;
}

function OptionFields({ label, option, onChange }: OptionFieldsProps): ReactNode {
  const input = (part: keyof KafkaOption, noun: string): ReactNode => (
    <input
      className="input"
      spellCheck={false}
      aria-label={`${label} ${noun}`}
      placeholder={noun}
      // biome-ignore lint/a11y/noAutofocus: the user has just added this row
      autoFocus={part === 'key' && option.key === ''}
      value={option[part]}
      onChange={({ target }) => onChange({ ...option, [part]: target.value })}
    />
  );
  return (
    <div className="connector-option">
      {input('key', 'name')}
      {input('value', 'value')}
      <IconButton icon={X} label={`Remove ${label.toLowerCase()}`} onClick={() => onChange()} />
    </div>
  );
}
