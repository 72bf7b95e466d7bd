import { choosePartitions } from '../../sources/lookup.ts';
import type { Timeline } from '../../sources/source.ts';
import { LATEST, type TopicClient } from './topic-client.ts';

export async function openTimeline(topic: TopicClient, wanted: readonly number[] | undefined): Promise<Timeline> {
  const { name, signal } = topic.context;
  const partitions = choosePartitions(name, topic.partitions, wanted);
  const latest = await topic.persist(() => topic.lookUp(partitions, LATEST, 'uncommitted', signal, new Map()));
  const reached = [...latest.keys()];
  return {
    ends: new Map([...latest].map(([partition, { offset }]) => [partition, offset])),
    async firstAt(time) {
      const found = await topic.persist(() => topic.lookUp(reached, Math.floor(time), 'uncommitted', signal));
      return new Map([...found].filter(([, { offset }]) => offset >= 0n));
    },
  };
}
