import '../produce/produce.css';
import './append.css';
import { Plus } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Appended } from '../../../shared/calls/append.ts';
import { ALL, type NewEvent } from '../../../shared/events.ts';
import { isShortcut, shortcutLabel } from '../../lib/commands.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Spinner } from '../../ui/states.tsx';
import { openStreamTab } from '../events/actions.ts';
import { TYPING } from '../produce/forms.ts';
import { useWritesAllowed } from '../writes/store.ts';
import { WriteTarget } from '../writes/write-target.tsx';
import {
  blankEvent,
  type Draft,
  type Expectation,
  edited,
  eventLike,
  expectationOf,
  expectedState,
  isEditable,
  isStored,
  useDrafts,
  withNewIds,
} from './drafts.ts';
import { EventEditor } from './event-editor.tsx';
import { OutcomeBanner } from './outcome-banner.tsx';

const EXPECTATIONS = [
  ['revision', 'At revision'],
  ['noStream', 'No stream'],
  ['streamExists', 'Stream exists'],
  ['any', 'Any'],
] as const;

interface AppendDialogProps {
  readonly connectionId: string;
  readonly stream?: string;
  /** The last revision of `stream` on screen. Without one, the stream is expected not to exist. */
  readonly shownRevision?: bigint;
  /** An event to start from. */
  readonly like?: NewEvent;
  /** The dialog stays open. */
  readonly onAppended?: (appended: Appended) => void;
  readonly onClose: () => void;
}

export function AppendDialog(props: AppendDialogProps): ReactNode {
  const { connectionId, like, onAppended, onClose } = props;
  const shownStream = props.stream === ALL ? undefined : props.stream;
  // What arrives behind the dialog has not been seen, so it must still be a conflict.
  const [shownRevision] = useState(props.shownRevision);
  const [slot] = useState(() => JSON.stringify([connectionId, shownStream, like?.id]));
  const [first] = useState<Draft>(() => ({
    stream: shownStream ?? '',
    events: [like ? eventLike(like) : blankEvent()],
    addTraceIds: false,
  }));
  const draft = useDrafts((drafts) => drafts[slot]) ?? first;
  const { stream, events, addTraceIds, outcome } = draft;
  const onScreen: Expectation = stream === shownStream ? expectationOf(shownRevision) : { kind: 'any', revision: '' };
  const expectation = draft.expectation ?? onScreen;
  const expected = expectedState(expectation);
  const [tried, setTried] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const check = useReply('append.check', { events, addTraceIds }, TYPING);
  const [refused, setRefused] = useState<{ of: Draft['events']; check: typeof check }>();
  const checked = check ?? (refused?.of === events ? refused.check : undefined);
  // What has not been filled in yet is no fault until the user tries to send it.
  const faults = (checked?.ok ? checked.value : []).filter(({ event, field }) => {
    const value = events[event]?.[field];
    return tried || (typeof value === 'string' ? value : value?.text) !== '';
  });
  const sending = outcome === 'sending';
  const ready = useWritesAllowed(connectionId) && !sending && stream !== '' && stream !== ALL && expected !== undefined;

  const keep = (next: Draft | undefined): void => useDrafts.setState({ [slot]: next });
  // An answer is about the draft as it was sent, so that cannot change meanwhile.
  const edit = (change: Partial<Draft>): void => keep(sending ? draft : edited(draft, change));

  async function send(): Promise<void> {
    if (!ready) return;
    keep({ ...draft, outcome: 'sending' });
    const reply = await window.riffle.call('append.send', { connectionId, stream, events, addTraceIds, expected });
    const result = reply.ok ? reply.value : undefined;
    if (result?.kind === 'appended' || result?.kind === 'alreadyStored') {
      const isExact = expectation.kind === 'revision' || expectation.kind === 'noStream';
      keep({ ...draft, outcome: reply, expectation: isExact ? expectationOf(result.revision) : expectation });
      setTried(false);
      onAppended?.(result);
    } else if (result?.kind === 'invalid') {
      flushSync(() => {
        keep({ ...draft, outcome: undefined });
        setTried(true);
        setRefused({ of: events, check: { ok: true, value: result.faults } });
      });
      const field = form.current?.querySelector<HTMLTextAreaElement>('.append-event [aria-invalid="true"]');
      const at = result.faults[0]?.span?.start;
      if (at !== undefined) field?.setSelectionRange(at, at);
      field?.focus();
    } else keep({ ...draft, outcome: reply });
  }

  function close(): void {
    if (isStored(draft)) keep(undefined);
    onClose();
  }

  return (
    <Modal
      wide
      title="Append events"
      description={
        like && !isEditable(like)
          ? 'That event is too large to edit here, so only its type was copied.'
          : 'Sent byte for byte as typed. A batch is written whole or not at all.'
      }
      onClose={close}
    >
      <form
        ref={form}
        className="produce-form"
        onSubmit={(event) => event.preventDefault()}
        onKeyDown={(event) => isShortcut(event.nativeEvent, 'run') && !event.repeat && send()}
      >
        <div className="produce-fields" aria-busy={sending}>
          <div className="append-place">
            <Field
              label="Stream"
              placeholder="order-1042"
              value={stream}
              aria-invalid={stream === ALL}
              help={stream === ALL ? 'Nothing can be appended to $all.' : undefined}
              onChange={({ target }) => edit({ stream: target.value })}
            />
            <Choice
              label="Expected state"
              options={EXPECTATIONS}
              value={expectation.kind}
              onChange={(kind) => edit({ expectation: { ...expectation, kind } })}
            />
            <Field
              label="Revision"
              inputMode="numeric"
              disabled={expectation.kind !== 'revision'}
              value={expectation.kind === 'revision' ? expectation.revision : ''}
              aria-invalid={expected === undefined}
              help={expected === undefined ? 'A whole number, from 0.' : undefined}
              onChange={({ target }) => edit({ expectation: { kind: 'revision', revision: target.value } })}
            />
          </div>
          {events.map((event, index) => (
            <EventEditor
              // biome-ignore lint/suspicious/noArrayIndexKey: an id can be edited, and the editors hold no state
              key={index}
              number={index + 1}
              isOnly={events.length === 1}
              autoFocus={index > 0 || stream !== ''}
              event={event}
              faults={faults.filter((fault) => fault.event === index)}
              onReplace={(others) => edit({ events: events.toSpliced(index, 1, ...others) })}
            />
          ))}
        </div>
        <WriteTarget connectionId={connectionId} />
        {typeof outcome === 'object' && (
          <OutcomeBanner
            outcome={outcome}
            onExpect={(revision) => edit({ expectation: expectationOf(revision), outcome: undefined })}
            onNewIds={() => edit({ events: withNewIds(events), outcome: undefined })}
            onSubscribe={(to, followAfter) => {
              close();
              openStreamTab(connectionId, to, { followAfter });
            }}
          />
        )}
        <div className="actions">
          <Button variant="quiet" icon={Plus} onClick={() => edit({ events: [...events, blankEvent()] })}>
            Add event
          </Button>
          <label className="append-option" title="Sets $traceId and $spanId in each event's metadata">
            <input type="checkbox" checked={addTraceIds} onChange={() => edit({ addTraceIds: !addTraceIds })} />
            Add trace ids
          </label>
          <span className="fill" />
          {sending && <Spinner />}
          <Button onClick={close}>Close</Button>
          <Button variant="primary" title={shortcutLabel('run')} disabled={!ready} onClick={send}>
            {events.length === 1 ? 'Append' : `Append ${events.length} events`}
          </Button>
        </div>
      </form>
    </Modal>
  );
}
