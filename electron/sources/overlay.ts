import type { Source } from './source.ts';

/** The topics of both sources. One in `upper` hides one of the same name in `lower`. */
export function overlay(upper: Source, lower: Source): Source {
  async function holderOf(topic: string, signal: AbortSignal): Promise<Source> {
    return (await upper.listTopics(signal)).some(({ name }) => name === topic) ? upper : lower;
  }

  return {
    registry: upper.registry ?? lower.registry,
    noun: upper.noun === lower.noun ? lower.noun : 'topic or stream',
    clusterId: lower.clusterId,
    locate: async (name, signal) => (await upper.locate?.(name, signal)) ?? lower.locate?.(name, signal),
    async listTopics(signal) {
      const topics = [...(await lower.listTopics(signal)), ...(await upper.listTopics(signal))];
      return [...new Map(topics.map((topic) => [topic.name, topic])).values()];
    },
    read: async (request, signal) => (await holderOf(request.topic, signal)).read(request, signal),
    timeline: async (topic, partitions, signal) =>
      (await holderOf(topic, signal)).timeline?.(topic, partitions, signal),
    stamp: async (topic) => (await upper.stamp?.(topic)) ?? lower.stamp?.(topic),
    async close() {
      await Promise.all([upper.close(), lower.close()]);
    },
  };
}
