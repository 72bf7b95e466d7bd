import { History } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { DecodedEvent, PreviousEvent } from '../../../shared/calls/related-events.ts';
import type { StoredEvent } from '../../../shared/events.ts';
import type { CallInput, Reply } from '../../../shared/ipc.ts';
import { formatTime } from '../../lib/format.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { Comparison } from '../inspector/comparison.tsx';
import type { Subject } from '../inspector/subject.ts';
import { payloadParts } from './event-subject.ts';

interface EventChangesProps {
  readonly connectionId: string;
  readonly event: StoredEvent;
  readonly decoded: DecodedEvent;
}

function askPrevious(input: CallInput<'event.previous'>): Promise<Reply<PreviousEvent>> {
  return window.riffle.call('event.previous', input);
}

/** A comparison lists the last part first. */
function subjectOf(event: StoredEvent, decoded: DecodedEvent): Subject {
  return {
    name: `Revision ${event.revision}, ${formatTime(event.created)}`,
    parts: payloadParts(event, decoded).reverse(),
  };
}

/** What changed since the previous event of the same type in the same stream. */
export function EventChanges({ connectionId, event, decoded }: EventChangesProps): ReactNode {
  const [resumed, setResumed] = useState<{ event: StoredEvent; before: bigint }>();
  const question = useMemo(() => {
    const before = resumed?.event === event ? resumed.before : event.revision;
    return { connectionId, stream: event.stream, type: event.type, before };
  }, [connectionId, event, resumed]);
  const loaded = useLatest(question, askPrevious);
  const reply = loaded?.question === question ? loaded.answer : undefined;
  const selected = useMemo(() => subjectOf(event, decoded), [event, decoded]);
  const earlier = useMemo(
    () => reply?.ok && reply.value.kind === 'found' && subjectOf(reply.value.event, reply.value.decoded),
    [reply],
  );

  if (!reply) return <LoadingState label={`Looking for the previous ${event.type}…`} />;
  if (!reply.ok) {
    return (
      <ErrorState error={reply.error}>
        <Button onClick={() => setResumed({ event, before: question.before })}>Try again</Button>
      </ErrorState>
    );
  }
  if (reply.value.kind === 'found') return earlier && <Comparison pinned={earlier} selected={selected} />;
  const { kind, reached } = reply.value;
  if (kind === 'gaveUp') {
    return (
      <EmptyState
        icon={History}
        title={`No earlier ${event.type} so far`}
        hint={`Looked back to revision ${reached}, and stopped there.`}
      >
        <Button onClick={() => setResumed({ event, before: reached })}>Look further back</Button>
      </EmptyState>
    );
  }
  const [title, hint] =
    reached === 0n
      ? [`The first ${event.type} of its stream`, 'To compare it with any other event, pin it and select that one.']
      : [`No earlier ${event.type} is left`, `The revisions below ${reached} have been deleted or have expired.`];
  return <EmptyState icon={History} title={title} hint={hint} />;
}
