import { expect, it } from 'vitest';
import { EXAMPLES } from '../../shared/examples.ts';
import { riffleQuery } from '../cli/testing/riffle.ts';
import { BROKER, kcat, uniqueTopic } from '../kafka/testing/reading.ts';

it("runs the welcome tab's example for a cluster", async () => {
  const topic = uniqueTopic();
  kcat(topic, ['{}']);
  const { text } = Object.values(EXAMPLES)
    .flat()
    .find(({ on }) => on === 'kafka');
  expect(await riffleQuery('--kafka', BROKER, text)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(topic),
  });
});
