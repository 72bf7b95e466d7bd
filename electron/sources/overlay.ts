import type { Source } from './source.ts';

/** The topics of both sources. One in `upper` hides one of the same name in `lower`. */
export function overlay(upper: Source, lower: Source): Source {
  return {
    async listTopics(signal) {
      const topics = [...(await lower.listTopics(signal)), ...(await upper.listTopics(signal))];
      return [...new Map(topics.map((topic) => [topic.name, topic])).values()];
    },
    async read(request, signal) {
      const isUpper = (await upper.listTopics(signal)).some(({ name }) => name === request.topic);
      return (isUpper ? upper : lower).read(request, signal);
    },
    async close() {
      await Promise.all([upper.close(), lower.close()]);
    },
  };
}
