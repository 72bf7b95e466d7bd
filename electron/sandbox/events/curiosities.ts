import { randomUUID } from 'node:crypto';
import { ALL, categoryStream, METADATA_TYPE, metadataStream, original } from '../../../shared/events.ts';
import { DEFAULT_GROUP_SETTINGS, type GroupSettings } from '../../../shared/subscription-groups.ts';
import type { EventStore } from '../../events/store.ts';
import { scoped } from '../../system/signals.ts';
import { ABANDONED_CART } from './feed.ts';

const TRUNCATED_ACCOUNT = 'account-1013';
const PARKED_EVENTS = 5;

/** The checkpoint follows each acknowledgement, and there is time to give one by hand. */
const SETTINGS: GroupSettings = {
  ...DEFAULT_GROUP_SETTINGS,
  startFrom: 'start',
  messageTimeoutMs: 120_000,
  checkpointAfterMs: 0,
  checkpointLowerBound: 1,
};

/** A consumer that could not deal with failed payments, and then went down. */
async function addLaggingGroup(store: EventStore, signal: AbortSignal): Promise<void> {
  const name = { stream: categoryStream('order'), group: 'fulfilment' };
  await store.groups.create(name, { ...SETTINGS, resolveLinks: true }, undefined, signal);
  const { lastKnown } = await store.groups.info(name, signal);
  const consumer = await store.groups.consume(name, 1, signal);
  let parked = 0;
  for await (const { read } of consumer.deliveries) {
    const { id, revision } = original(read);
    if (parked === PARKED_EVENTS || revision === lastKnown) return;
    const failed = read.event?.type === 'PaymentFailed';
    consumer.settle([id], failed ? 'park' : 'ack', 'No handler for PaymentFailed.');
    parked += Number(failed);
  }
}

/** What a store comes to hold besides events: a truncated stream, a deleted one, and groups. */
export function addCuriosities(store: EventStore): Promise<void> {
  return scoped([], async (signal) => {
    const data = Buffer.from('{"$maxCount":5,"owner":"loyalty"}');
    const metadata = { id: randomUUID(), type: METADATA_TYPE, isJson: true, data, metadata: new Uint8Array() };
    await store.append(metadataStream(TRUNCATED_ACCOUNT), [metadata], 'any', signal);
    await store.delete(ABANDONED_CART, 'soft', 'any', signal);
    const accounts = { on: 'stream', prefixes: ['account-'] } as const;
    await store.groups.create({ stream: ALL, group: 'account-audit' }, SETTINGS, accounts, signal);
    await addLaggingGroup(store, signal);
  });
}
