import { randomUUID } from 'node:crypto';
import { RiffleError } from '../../shared/errors.ts';
import type { Destination, Lane, PlacedRecord } from '../sources/destination.ts';
import { findTopic } from '../sources/lookup.ts';
import type { TopicWriter } from '../sources/writer.ts';
import { checkTopicName, stamp } from '../sources/writing.ts';
import { createSandboxSource } from './source.ts';
import { createWrittenSource } from './written-source.ts';
import type { WrittenStore } from './written-store.ts';

/** What was written goes when the process ends, so the next one's Sandbox is another place. */
const SANDBOX_ID = `sandbox-${randomUUID()}`;

async function checkWritable(topic: string, signal: AbortSignal): Promise<void> {
  checkTopicName(topic);
  const builtIn = await createSandboxSource().listTopics(signal);
  if (!builtIn.some(({ name }) => name === topic)) return;
  throw new RiffleError('WRITE_REFUSED', `The Sandbox makes the records of "${topic}" itself, and takes no others.`, {
    hint: 'Write to a topic with a new name.',
  });
}

export function createSandboxWriter(store: WrittenStore, signal: AbortSignal): TopicWriter {
  async function prepare(topic: string, create?: 'stream' | 'table'): Promise<void> {
    await checkWritable(topic, signal);
    if (create) store.create(topic);
    else findTopic(await createWrittenSource(store).listTopics(signal), topic);
  }
  return {
    prepare,
    async write(topic, records) {
      await prepare(topic);
      store.append(topic, stamp(records));
    },
  };
}

/** The topic is made by the first write. */
export async function openSandboxDestination(
  store: WrittenStore,
  topic: string,
  onCreate: () => void,
  signal: AbortSignal,
): Promise<Destination> {
  await checkWritable(topic, signal);
  const lanes: Lane[] = [];
  const write = async (records: readonly PlacedRecord[]): Promise<void> => {
    store.create(topic);
    if (lanes.length === 0) onCreate();
    store.append(topic, records);
    const floor = String(await store.offsetAt(topic));
    lanes[0] = { partition: 0, producerId: '0', epoch: 0, sequence: 0, floor, stored: 0, inFlight: 0, unverified: 0 };
  };
  return { clusterId: SANDBOX_ID, partitions: 1, rules: async () => ({}), producer: async () => ({ lanes, write }) };
}
