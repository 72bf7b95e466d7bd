import './produce.css';
import { FileUp } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Decoders, Side } from '../../../shared/decoding.ts';
import { toErrorInfo } from '../../../shared/errors.ts';
import type { CallOutput, Reply } from '../../../shared/ipc.ts';
import type { HeaderDraft, Position, RecordDraft, TopicPlace } from '../../../shared/produce.ts';
import { formatTime } from '../../lib/format.ts';
import { isShortcut, shortcutLabel } from '../../lib/shortcuts.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Spinner } from '../../ui/states.tsx';
import { openTopicTab } from '../tabs/actions.ts';
import { useWritesAllowed } from '../writes/store.ts';
import { WritesOffBanner } from '../writes/writes-off-banner.tsx';
import { Suggestions } from './choice.tsx';
import { FileDialog } from './file-dialog.tsx';
import {
  defaultEncoding,
  headerDrafts,
  isUntouched,
  type Original,
  originalOf,
  originOf,
  type PayloadForm,
  parsePartition,
  parseTimestamp,
  payloadDraft,
  SIDES,
} from './forms.ts';
import { HeadersEditor } from './headers-editor.tsx';
import { PayloadEditor } from './payload-editor.tsx';
import { PlaceFields } from './place-fields.tsx';

interface ProduceDialogProps extends TopicPlace {
  /** To edit and resend. */
  readonly record?: RecordDetail;
  readonly decoders?: Decoders;
  readonly onClose: () => void;
}

interface Form extends Readonly<Record<Side, PayloadForm>> {
  readonly place: TopicPlace;
  readonly originals: Partial<Record<Side, Original>>;
  readonly headers: HeaderDraft[];
  /** Absent until it is typed in. */
  readonly partition?: string;
  readonly timestamp: string;
}

/** Each topic's latest draft outlives its dialog, so that a stray Escape loses nothing. */
const drafts = new Map<string, { readonly of: string; readonly form: Form }>();

function firstForm({ connectionId, topic, record, decoders }: ProduceDialogProps): Form {
  const common = { place: { connectionId, topic }, timestamp: '' };
  if (record) {
    const originals = {
      key: originalOf(record, 'key', decoders?.key),
      value: originalOf(record, 'value', decoders?.value),
    };
    return { ...common, ...originals, originals, headers: headerDrafts(record) };
  }
  const blank = (side: Side): PayloadForm => ({ format: defaultEncoding(topic, side, decoders?.[side]), text: '' });
  return { ...common, key: blank('key'), value: blank('value'), originals: {}, headers: [] };
}

function useForm(props: ProduceDialogProps): [Form, (change: Partial<Form>) => void] {
  const { connectionId, topic, record } = props;
  const slot = JSON.stringify([connectionId, topic, record !== undefined]);
  const of = JSON.stringify([record?.partition, record?.offset, record?.timestamp]);
  const [form, setForm] = useState(() => {
    const kept = drafts.get(slot);
    return kept?.of === of ? kept.form : firstForm(props);
  });
  const update = (change: Partial<Form>): void =>
    setForm((before) => {
      const after = { ...before, ...change };
      drafts.set(slot, { of, form: after });
      return after;
    });
  return [form, update];
}

export function ProduceDialog(props: ProduceDialogProps): ReactNode {
  const { connectionId, topic, record, decoders, onClose } = props;
  const [form, update] = useForm(props);
  const [outcome, setOutcome] = useState<'sending' | Reply<Position & TopicPlace>>();
  const [file, setFile] = useState<CallOutput<'resend.chooseFile'>>();
  const { place, originals, headers } = form;
  const allowed = useWritesAllowed(place.connectionId);
  const timesId = useId();
  // A record stays in its partition for as long as nothing that decides it has changed.
  const staysPut = place.connectionId === connectionId && place.topic === topic && isUntouched(form.key, originals.key);
  const partition = form.partition ?? (record && staysPut ? String(record.partition) : '');
  const ready = allowed && outcome !== 'sending' && place.topic !== '';

  const draft = (): RecordDraft => ({
    ...place,
    key: payloadDraft(form.key, originals.key),
    value: payloadDraft(form.value, originals.value),
    headers,
    partition: parsePartition(partition),
    timestamp: parseTimestamp(form.timestamp),
    origin: record && originOf(props, decoders),
  });

  async function send(event: FormEvent | KeyboardEvent): Promise<void> {
    event.preventDefault();
    if (!ready) return;
    setOutcome('sending');
    try {
      const reply = await window.riffle.call('produce.send', draft());
      setOutcome(reply.ok ? { ok: true, value: { ...place, ...reply.value } } : reply);
    } catch (error) {
      setOutcome({ ok: false, error: toErrorInfo(error) });
    }
  }

  async function chooseFile(): Promise<void> {
    const reply = await window.riffle.call('resend.chooseFile', {});
    if (reply.ok) setFile(reply.value);
    else setOutcome(reply);
  }

  function show({ connectionId, topic, partition, offset }: Position & TopicPlace): void {
    onClose();
    const to = { kind: 'offset', offset: String(BigInt(offset) + 1n) } as const;
    openTopicTab(connectionId, topic, { range: { from: { kind: 'offset', offset }, to, partitions: [partition] } });
  }

  if (file) return <FileDialog {...place} file={file} decoders={decoders} onClose={onClose} />;
  return (
    <Modal
      wide
      title={record ? 'Edit and resend' : 'Produce a record'}
      description={
        record
          ? `A new record, from partition ${record.partition}, offset ${record.offset} of ${topic}.`
          : 'Numbers keep every digit. No schema is ever registered.'
      }
      onClose={onClose}
    >
      <form
        className="produce-form"
        onSubmit={(event) => event.preventDefault()}
        onKeyDown={(event) => isShortcut(event.nativeEvent, 'run') && !event.repeat && send(event)}
      >
        <div className="produce-fields">
          <div className="produce-row">
            <PlaceFields place={place} onChange={(chosen) => update({ place: chosen })} />
            <Field
              label="Partition"
              placeholder="By key"
              inputMode="numeric"
              value={partition}
              onChange={({ target }) => update({ partition: target.value })}
            />
            <Field
              label="Timestamp"
              placeholder="Now"
              list={timesId}
              value={form.timestamp}
              onChange={({ target }) => update({ timestamp: target.value })}
            />
            <Suggestions id={timesId} values={record?.timestamp ? [formatTime(record.timestamp)] : []} />
          </div>
          {SIDES.map((side) => (
            <PayloadEditor
              key={side}
              side={side}
              place={place}
              form={form[side]}
              original={originals[side]}
              autoFocus={side === (record ? 'value' : 'key')}
              onChange={(changed) => update({ [side]: changed })}
            />
          ))}
          <HeadersEditor headers={headers} onChange={(changed) => update({ headers: changed })} />
        </div>
        <WritesOffBanner connectionId={place.connectionId} />
        {typeof outcome === 'object' &&
          (outcome.ok ? (
            <Banner
              tone="good"
              message={`Stored in ${outcome.value.topic}, partition ${outcome.value.partition}, offset ${outcome.value.offset}.`}
            >
              <Button onClick={() => show(outcome.value)}>Show record</Button>
            </Banner>
          ) : (
            <Banner tone="error" message={outcome.error.message} hint={outcome.error.hint} />
          ))}
        <div className="actions">
          {!record && (
            <Button variant="quiet" icon={FileUp} onClick={chooseFile}>
              Many from a file…
            </Button>
          )}
          <span className="fill" />
          {outcome === 'sending' && <Spinner />}
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" title={shortcutLabel('run')} disabled={!ready} onClick={send}>
            Send
          </Button>
        </div>
      </form>
    </Modal>
  );
}
