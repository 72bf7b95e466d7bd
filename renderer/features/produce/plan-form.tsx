import './produce.css';
import { type ReactNode, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ResendPlan, TopicPlace } from '../../../shared/produce.ts';
import { counted } from '../../../shared/wording.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Spinner } from '../../ui/states.tsx';
import { useWritesAllowed } from '../writes/store.ts';
import { WriteTarget } from '../writes/write-target.tsx';
import { TYPING } from './forms.ts';
import { PlaceFields } from './place-fields.tsx';
import type { FixedSet } from './use-fixed-set.ts';

interface PlanFormProps {
  readonly set: FixedSet;
  readonly place: TopicPlace;
  readonly onPlace: (place: TopicPlace) => void;
  readonly onClose: () => void;
  /** What the set is. */
  readonly children: ReactNode;
}

function wholeNumber(text: string, least: number): number | undefined {
  return /^\d{1,9}$/.test(text.trim()) && Number(text) >= least ? Number(text) : undefined;
}

/** Where and how a fixed set is sent, with what the preview finds against that. */
export function PlanForm({ set, place, onPlace, onClose, children }: PlanFormProps): ReactNode {
  const [spread, setSpread] = useState<'keep' | 'key' | 'one'>('keep');
  const [partition, setPartition] = useState('0');
  const [timestamps, setTimestamps] = useState<ResendPlan['timestamps']>('keep');
  const [dropHeaders, setDropHeaders] = useState<string[]>([]);
  const [rate, setRate] = useState('');
  const [attempt, setAttempt] = useState(0);
  const [starting, setStarting] = useState(false);
  const [startError, setStartError] = useState<ErrorInfo>();
  const allowed = useWritesAllowed(place.connectionId);

  const summary = set.kind === 'fixed' ? set.summary : undefined;
  const canKeep = summary?.partitions.length !== 0;
  const chosenSpread = spread === 'keep' && !canKeep ? 'key' : spread;
  const partitions = chosenSpread === 'one' ? wholeNumber(partition, 0) : chosenSpread;
  const recordsPerSecond = wholeNumber(rate, 1);
  const rateIsBad = rate.trim() !== '' && recordsPerSecond === undefined;
  const input =
    set.kind === 'fixed' && place.topic !== '' && partitions !== undefined && !rateIsBad
      ? {
          setId: set.setId,
          plan: { ...place, partitions, timestamps, dropHeaders, ...(recordsPerSecond && { recordsPerSecond }) },
        }
      : undefined;
  const preview = useReply('resend.preview', input, { ...TYPING, attempt });
  const refusals = !preview ? [] : preview.ok ? preview.value.refusals : [preview.error];
  const ready = preview !== undefined && refusals.length === 0 && allowed && !starting;

  async function start(): Promise<void> {
    if (!input) return;
    setStarting(true);
    const reply = await window.riffle.call('resend.start', input);
    if (reply.ok) return onClose();
    setStarting(false);
    setStartError(reply.error);
  }

  const toggle = (name: string): void =>
    setDropHeaders(dropHeaders.includes(name) ? dropHeaders.filter((other) => other !== name) : [...dropHeaders, name]);

  return (
    <div className="produce-form">
      <div className="produce-fields">
        {children}
        <div className="produce-row">
          <PlaceFields place={place} autoFocus onChange={onPlace} />
        </div>
        <div className="produce-row even">
          <Choice
            label="Partitions"
            options={[...(canKeep ? [['keep', 'Keep'] as const] : []), ['key', 'By key'], ['one', 'One partition']]}
            value={chosenSpread}
            onChange={setSpread}
          />
          {chosenSpread === 'one' && (
            <Field
              label="Partition"
              help={partitions === undefined ? 'Give its number.' : undefined}
              value={partition}
              onChange={({ target }) => setPartition(target.value)}
            />
          )}
          <Choice
            label="Timestamps"
            options={[...(!summary || summary.times ? [['keep', 'Keep'] as const] : []), ['now', 'Now']]}
            value={summary && !summary.times ? 'now' : timestamps}
            onChange={setTimestamps}
          />
          <Field
            label="Records a second"
            placeholder="No limit"
            help={rateIsBad ? 'Give a whole number from 1.' : undefined}
            value={rate}
            onChange={({ target }) => setRate(target.value)}
          />
        </div>
        {summary && summary.headerNames.length > 0 && (
          <fieldset className="drop-headers">
            <legend>Drop headers</legend>
            {summary.headerNames.map((name) => (
              <label key={name}>
                <input type="checkbox" checked={dropHeaders.includes(name)} onChange={() => toggle(name)} />
                <span className="truncate">{name}</span>
              </label>
            ))}
          </fieldset>
        )}
      </div>
      {refusals.map(({ message, hint }) => (
        <Banner key={message} tone="error" message={message} hint={hint} />
      ))}
      {preview?.ok &&
        preview.value.warnings.map((warning) => <Banner key={warning.message} tone="warning" {...warning} />)}
      {startError && <Banner tone="error" {...startError} onDismiss={() => setStartError(undefined)} />}
      <WriteTarget connectionId={place.connectionId} />
      <div className="actions">
        {input && !preview && <Spinner />}
        <span className="fill muted truncate">
          {set.kind === 'fixed' && place.topic === '' && 'Name the topic to send them to.'}
          {input && !preview && 'Checking the destination…'}
          {preview?.ok && `${place.topic} has ${counted(preview.value.partitions, 'partition')}.`}
        </span>
        {refusals.length > 0 && <Button onClick={() => setAttempt(attempt + 1)}>Check again</Button>}
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" disabled={!ready} onClick={start}>
          {summary ? `Send ${counted(summary.count, 'record')}` : 'Send'}
        </Button>
      </div>
    </div>
  );
}
