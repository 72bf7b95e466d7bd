import type { ReactNode } from 'react';
import type { AppendResult } from '../../../shared/calls/append.ts';
import { assertNever } from '../../../shared/errors.ts';
import { ALL, type ExpectedState, type LogPosition, printPosition } from '../../../shared/events.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';

const STATES = { any: 'any state', noStream: 'no stream', streamExists: 'the stream to exist' };

function describeState(state: ExpectedState): string {
  return typeof state === 'bigint' ? `revision ${state}` : STATES[state];
}

interface OutcomeBannerProps {
  readonly outcome: Reply<AppendResult>;
  readonly onSubscribe: (stream: string, after: bigint | LogPosition) => void;
  readonly onExpect: (revision: bigint | undefined) => void;
  readonly onNewIds: () => void;
}

export function OutcomeBanner({ outcome, onSubscribe, onExpect, onNewIds }: OutcomeBannerProps): ReactNode {
  if (!outcome.ok) {
    const { code, message, hint = '' } = outcome.error;
    const mayBeWritten = code === 'UNREACHABLE' || code === 'INTERRUPTED';
    const retry = 'Append again to retry: the ids stay, so nothing is written twice.';
    // The gate's own hint is for runs, which do write again.
    if (code === 'WRITES_OFF') return <Banner tone="error" message={message} hint={retry} />;
    return <Banner tone="error" message={message} hint={mayBeWritten ? `${hint} ${retry}` : hint} />;
  }
  const result = outcome.value;
  const newIds = <Button onClick={onNewIds}>Use new ids</Button>;
  switch (result.kind) {
    case 'appended':
    case 'alreadyStored': {
      const { kind, stream, revision, position } = result;
      const place = `${stream} at revision ${revision}${position ? `, position ${printPosition(position)}` : ''}`;
      return (
        <Banner
          tone={kind === 'appended' ? 'good' : 'info'}
          message={kind === 'appended' ? `Appended to ${place}.` : `Already in ${place}. Nothing was written again.`}
        >
          {kind === 'alreadyStored' && newIds}
          <Button title="Follow the stream's later events" onClick={() => onSubscribe(stream, revision)}>
            Subscribe from here
          </Button>
          {position && (
            <Button title="Follow the later events of every stream" onClick={() => onSubscribe(ALL, position)}>
              Subscribe to $all
            </Button>
          )}
        </Banner>
      );
    }
    case 'conflict': {
      const { expected, actual } = result;
      const found = actual === undefined ? 'the stream does not exist' : `the stream is at revision ${actual}`;
      return (
        <Banner tone="error" message={`Expected ${describeState(expected)}, but ${found}.`} hint="Nothing was written.">
          <Button onClick={() => onExpect(actual)}>Expect {describeState(actual ?? 'noStream')}</Button>
        </Banner>
      );
    }
    case 'idTaken':
      return (
        <Banner
          tone="error"
          message={`The event at revision ${result.revision} has an id of this draft, but what is stored differs.`}
          hint="Nothing was written. With new ids, the draft is appended as well."
        >
          {newIds}
        </Banner>
      );
    case 'unverifiable':
      return (
        <Banner
          tone="warning"
          message="These ids were sent before, and the stream cannot be read far enough to tell whether they were stored."
          hint="Nothing was written now. With new ids, the draft is appended either way."
        >
          {newIds}
        </Banner>
      );
    case 'invalid':
      return <Banner tone="error" message="Nothing was sent." hint="Correct what is marked." />;
    default:
      return assertNever(result);
  }
}
