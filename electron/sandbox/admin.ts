import type { PartitionDetail } from '../../shared/admin.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { Admin } from '../kafka/admin/admin.ts';
import { findTopic } from '../sources/lookup.ts';
import type { Source } from '../sources/source.ts';
import { checkTopicName } from '../sources/writing.ts';
import type { WrittenStore } from './written-store.ts';

/** `source` has all of the Sandbox's topics, and `written` those that the user made. */
export function createSandboxAdmin(source: Source, written: WrittenStore): Admin {
  const { signal } = new AbortController();

  async function firstOffset(topic: string, partition: number, from: ReadRange['from']): Promise<bigint | undefined> {
    const read = await source.read(
      { topic, range: { from, to: { kind: 'present' }, partitions: [partition] } },
      signal,
    );
    const [batch] = (await read.poll(new Set())) ?? [];
    return batch?.count ? batch.offset(0) : undefined;
  }

  async function describePartition(topic: string, partition: number): Promise<PartitionDetail> {
    const first = String((await firstOffset(topic, partition, { kind: 'start' })) ?? 0n);
    const end = String(((await firstOffset(topic, partition, { kind: 'newest', count: 1 })) ?? -1n) + 1n);
    return {
      partition,
      replicas: [],
      inSync: [],
      offline: [],
      offsets: { first, lastStable: end, highWatermark: end },
    };
  }

  const noGroups = async (): Promise<never> => {
    throw new RiffleError('UNSUPPORTED', 'The Sandbox has no consumer groups.', {
      hint: 'Add a Kafka connection to see groups and their lag.',
    });
  };

  return {
    async partitions(topic) {
      const { partitions } = findTopic(await source.listTopics(signal), topic);
      return Promise.all(Array.from({ length: partitions }, (_, partition) => describePartition(topic, partition)));
    },
    async configuration() {
      throw new RiffleError('UNSUPPORTED', "The Sandbox's topics have no configuration.", {
        hint: "Add a Kafka connection to see a topic's retention, compaction and other settings.",
      });
    },
    async createTopic({ topic, partitions = 1, replicas = 1, configs }) {
      checkTopicName(topic);
      if (partitions !== 1 || replicas !== 1 || configs.length > 0) {
        throw new RiffleError('UNSUPPORTED', 'A new Sandbox topic has one partition, and no replicas or settings.');
      }
      if ((await source.listTopics(signal)).some(({ name }) => name === topic)) {
        throw new RiffleError('WRITE_REFUSED', `The Sandbox already has a topic "${topic}".`, {
          hint: 'Choose another name.',
        });
      }
      written.create(topic);
    },
    async deleteTopic(topic) {
      findTopic(await source.listTopics(signal), topic);
      if (!(await written.names()).includes(topic)) {
        throw new RiffleError('WRITE_REFUSED', `"${topic}" is built into the Sandbox.`, {
          hint: 'Only the topics that you made there can be deleted.',
        });
      }
      written.delete(topic);
    },
    listGroups: noGroups,
    summarizeGroups: noGroups,
    describeGroup: noGroups,
    previewReset: noGroups,
    reset: noGroups,
  };
}
