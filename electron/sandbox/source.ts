import { findTopic } from '../sources/lookup.ts';
import type { Source } from '../sources/source.ts';
import { FIXED_TOPICS, readFixedTopic } from './fixed.ts';
import { readSandboxTopic } from './read.ts';
import { orders } from './topics/orders.ts';
import { pageviews } from './topics/pageviews.ts';
import { sensorReadings } from './topics/sensor-readings.ts';

const TOPICS = [...FIXED_TOPICS, orders, pageviews, sensorReadings];

/** Topics that are computed from the clock, so they need no server and no storage. */
export function createSandboxSource(clock: () => number = Date.now): Source {
  return {
    listTopics: async () => TOPICS.map(({ name, partitions }) => ({ name, partitions, internal: false })),
    async read(request, signal) {
      const topic = findTopic(TOPICS, request.topic);
      return 'records' in topic
        ? readFixedTopic(topic, request, clock(), signal)
        : readSandboxTopic(topic, request, clock, signal);
    },
    close: async () => {},
  };
}
