import './produce.css';
import { FileUp } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type MouseEvent, type ReactNode, useId, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Decoders } from '../../../shared/decoding.ts';
import { toErrorInfo } from '../../../shared/errors.ts';
import type { CallOutput, Reply } from '../../../shared/ipc.ts';
import { type Position, type RecordDraft, SIDES, type TopicPlace } from '../../../shared/produce.ts';
import { isShortcut, shortcutLabel } from '../../lib/commands.ts';
import { formatTime } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Suggestions } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Spinner } from '../../ui/states.tsx';
import { openTopicTab } from '../tabs/actions.ts';
import { useWritesAllowed } from '../writes/store.ts';
import { WriteTarget } from '../writes/write-target.tsx';
import { FileDialog } from './file-dialog.tsx';
import { isUntouched, originOf, parsePartition, parseTimestamp, payloadDraft } from './forms.ts';
import { HeadersEditor } from './headers-editor.tsx';
import { PayloadEditor } from './payload-editor.tsx';
import { PlaceFields } from './place-fields.tsx';
import { useForm } from './use-form.ts';

interface ProduceDialogProps extends TopicPlace {
  /** To edit and resend. */
  readonly record?: RecordDetail;
  readonly decoders?: Decoders;
  readonly onClose: () => void;
}

/** A record is often stored before the second half of a double click, which lands on Send or on what took its place. */
function isFirstClick({ detail }: MouseEvent): boolean {
  return detail < 2;
}

export function ProduceDialog(props: ProduceDialogProps): ReactNode {
  const { connectionId, topic, record, decoders, onClose } = props;
  const { form, usual, guessing, update } = useForm(props);
  const [outcome, setOutcome] = useState<'sending' | Reply<Position & TopicPlace>>();
  const [file, setFile] = useState<CallOutput<'resend.chooseFile'>>();
  const { place, originals, headers } = form;
  const allowed = useWritesAllowed(place.connectionId);
  const timesId = useId();
  // A record stays in its partition for as long as nothing that decides it has changed.
  const staysPut = place.connectionId === connectionId && place.topic === topic && isUntouched(form.key, originals.key);
  const partition = form.partition ?? (record && staysPut ? String(record.partition) : '');
  const ready = allowed && !guessing && outcome !== 'sending' && place.topic !== '';

  const draft = (): RecordDraft => ({
    ...place,
    key: payloadDraft('key', form.key, originals.key),
    value: payloadDraft('value', form.value, originals.value),
    headers,
    partition: parsePartition(partition),
    timestamp: parseTimestamp(form.timestamp),
    origin: record && originOf(props, decoders, record),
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

  if (file)
    return (
      <FileDialog
        {...place}
        file={file}
        formats={{ key: form.key.format, value: form.value.format }}
        onClose={onClose}
      />
    );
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
              usual={usual?.[side]}
              autoFocus={side === (record ? 'value' : 'key')}
              onChange={(changed) => update({ [side]: changed })}
            />
          ))}
          <HeadersEditor headers={headers} onChange={(changed) => update({ headers: changed })} />
        </div>
        <WriteTarget connectionId={place.connectionId} />
        {typeof outcome === 'object' &&
          (outcome.ok ? (
            <Banner
              tone="good"
              message={`Stored in ${outcome.value.topic}, partition ${outcome.value.partition}, offset ${outcome.value.offset}.`}
            >
              <Button onClick={(event) => isFirstClick(event) && show(outcome.value)}>Show record</Button>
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
          {guessing && <span className="muted">Finding the topic's format…</span>}
          {(guessing || outcome === 'sending') && <Spinner />}
          <Button onClick={onClose}>Close</Button>
          <Button
            variant="primary"
            title={shortcutLabel('run')}
            disabled={!ready}
            onClick={(event) => isFirstClick(event) && send(event)}
          >
            Send
          </Button>
        </div>
      </form>
    </Modal>
  );
}
