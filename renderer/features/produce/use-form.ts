import { useEffect, useState } from 'react';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Decoders, Side } from '../../../shared/decoding.ts';
import { defaultEncoding, type Encoding, type HeaderDraft, SIDES, type TopicPlace } from '../../../shared/produce.ts';
import { useReply } from '../../lib/use-reply.ts';
import { headerDrafts, type Original, originalOf, type PayloadForm } from './forms.ts';

interface Start extends TopicPlace {
  readonly record?: RecordDetail;
  readonly decoders?: Decoders;
}

interface Form extends Readonly<Record<Side, PayloadForm>> {
  readonly place: TopicPlace;
  readonly originals: Partial<Record<Side, Original>>;
  readonly headers: HeaderDraft[];
  /** Absent until it is typed in. */
  readonly partition?: string;
  readonly timestamp: string;
}

/** A side that was typed in before the topic's format was known has none of its own. */
type Changes = Partial<Omit<Form, Side> & Record<Side, Partial<PayloadForm>>>;

/** Each topic's latest draft outlives its dialog, so that a stray Escape loses nothing. */
const drafts = new Map<string, { readonly of: string; readonly changes: Changes }>();

function firstForm({ connectionId, topic, record, decoders }: Start): Form {
  const common = { place: { connectionId, topic }, timestamp: '' };
  if (record) {
    const key = originalOf(record, 'key', decoders?.key);
    const value = originalOf(record, 'value', decoders?.value);
    return { ...common, key, value, originals: { key, value }, headers: headerDrafts(record) };
  }
  const blank = (side: Side): PayloadForm => ({ format: defaultEncoding(topic, side, decoders?.[side]), text: '' });
  return { ...common, key: blank('key'), value: blank('value'), originals: {}, headers: [] };
}

/** `usual` is how the topic's newest records are written. A side takes that when it arrives, unless one was chosen. */
export function useForm(start: Start): {
  form: Form;
  usual: Record<Side, Encoding> | undefined;
  /** A side's format may yet change, so nothing must be sent. */
  guessing: boolean;
  update: (change: Partial<Form>) => void;
} {
  const { connectionId, topic, record, decoders } = start;
  const slot = JSON.stringify([connectionId, topic, record !== undefined]);
  const of = record ? JSON.stringify([record.partition, record.offset, record.timestamp, decoders]) : '';
  const [first] = useState(() => firstForm(start));
  const [changes, setChanges] = useState<Changes>(
    () => (drafts.get(slot)?.of === of && drafts.get(slot)?.changes) || {},
  );
  useEffect(() => {
    // Producing to a topic starts at that topic, wherever its draft was last sent.
    const { place: _, ...content } = changes;
    drafts.set(slot, { of, changes: of ? changes : content });
  }, [slot, of, changes]);

  const reply = useReply('produce.encodings', record ? undefined : { connectionId, topic, decoders });
  const usual = reply?.ok ? reply.value : undefined;
  const sideOf = (side: Side): PayloadForm => ({
    ...first[side],
    ...(usual && { format: usual[side] }),
    ...changes[side],
  });
  const form = { ...first, ...changes, key: sideOf('key'), value: sideOf('value') };
  const asked = !record && !reply;

  function update(change: Partial<Form>): void {
    const made: Changes = { ...change };
    for (const side of SIDES) {
      if (asked && change[side]?.format === first[side].format) made[side] = { text: change[side].text };
    }
    // The originals go along, as a side is known to be untouched by its format being theirs.
    setChanges((before) => ({ ...(record && first), ...before, ...made }));
  }
  const isOpen = (side: Side): boolean => !changes[side]?.format && (side === 'value' || form.key.text !== '');
  return { form, usual, guessing: asked && SIDES.some(isOpen), update };
}
