import { expect, it } from 'vitest';
import { BROKER, readAll, uniqueTopic } from '../kafka/testing/reading.ts';
import { fileOption, riffleQuery } from './testing/riffle.ts';

it("sends a file's result to a cluster, but only with --allow-writes", async () => {
  const topic = uniqueTopic();
  const options = ['--kafka', BROKER, '--to-topic', topic, ...fileOption('f', ['{"n":1}', '{"n":9007199254740993}'])];
  const refused = await riffleQuery(...options, 'SELECT n FROM f;');
  expect(refused).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('Add --allow-writes.') });
  await expect(readAll(topic)).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });

  const allowed = await riffleQuery(...options, '--allow-writes', 'SELECT n FROM f;');
  expect(allowed).toMatchObject({ status: 0, stderr: expect.stringContaining(`2 records written to ${topic}\n`) });
  expect((await readAll(topic)).values()).toEqual(['{"n":1}', '{"n":9007199254740993}']);
});
