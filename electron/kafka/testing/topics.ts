import { afterAll, beforeAll } from 'vitest';
import { type JavaClient, startJavaClient } from './java-client.ts';
import { BROKER, uniqueTopic } from './reading.ts';

/** A Java client for the tests of one file, usable once they run. */
export function setUpJavaClient() {
  const java = {} as JavaClient;
  beforeAll(async () => void Object.assign(java, await startJavaClient(BROKER)));
  afterAll(() => java.close());

  async function newTopic(partitions = 1, settings = {}) {
    const topic = uniqueTopic();
    await java.createTopic(topic, partitions, settings);
    return topic;
  }
  return { java, newTopic };
}

export const records = (values: readonly string[], partition = 0) => values.map((value) => ({ value, partition }));
