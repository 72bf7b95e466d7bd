import { findTopic } from '../sources/lookup.ts';
import { overlay } from '../sources/overlay.ts';
import type { Source } from '../sources/source.ts';
import { FIXED_SOURCE } from './fixed.ts';
import { readSandboxTopic, sandboxTimeline } from './read.ts';
import { orders } from './topics/orders.ts';
import { pageviews } from './topics/pageviews.ts';
import { sensorReadings } from './topics/sensor-readings.ts';

const TOPICS = [orders, pageviews, sensorReadings];

/** Topics that are fixed, or computed from the clock, so they need no server and no storage. */
export function createSandboxSource(clock: () => number = Date.now): Source {
  const generated: Source = {
    listTopics: async () => TOPICS.map(({ name, partitions }) => ({ name, partitions, internal: false })),
    read: async (request, signal) => readSandboxTopic(findTopic(TOPICS, request.topic), request, clock, signal),
    timeline: async (topic, partitions) => sandboxTimeline(findTopic(TOPICS, topic), partitions, clock()),
    close: async () => {},
  };
  return overlay(FIXED_SOURCE, generated);
}
