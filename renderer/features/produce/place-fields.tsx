import { type ReactNode, useId } from 'react';
import { SANDBOX } from '../../../shared/connections.ts';
import type { TopicPlace } from '../../../shared/produce.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Choice, Suggestions } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { useTopicConnections } from '../connections/store.ts';

const SUGGESTED_TOPICS = 50;

interface PlaceFieldsProps {
  readonly place: TopicPlace;
  readonly autoFocus?: boolean;
  readonly onChange: (place: TopicPlace) => void;
}

export function PlaceFields({ place, autoFocus, onChange }: PlaceFieldsProps): ReactNode {
  const { connectionId, topic } = place;
  const listId = useId();
  // Only suggestions: a connection that cannot list its topics says why when it is written to.
  const topics = useReply('connection.topics', { connectionId });
  const matching = topics?.ok ? topics.value.filter(({ name, internal }) => !internal && name.includes(topic)) : [];
  return (
    <>
      <Choice
        label="Connection"
        options={useTopicConnections().map(({ id, name }) => [id, name])}
        value={connectionId}
        onChange={(chosen) => onChange({ connectionId: chosen, topic })}
      />
      <Field
        label="Topic"
        list={listId}
        autoFocus={autoFocus}
        placeholder={connectionId === SANDBOX.id ? 'A new name makes a topic' : undefined}
        value={topic}
        onChange={({ target }) => onChange({ connectionId, topic: target.value.trim() })}
      />
      <Suggestions id={listId} values={matching.slice(0, SUGGESTED_TOPICS).map(({ name }) => name)} />
    </>
  );
}
