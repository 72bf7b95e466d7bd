import { expect, it, onTestFinished, vi } from 'vitest';
import { Shape } from '../../../shared/ksql/check/shape.ts';
import { BaseDecoder } from '../../decoding/base-decoder.ts';
import { framed } from '../../decoding/testing/decoding.ts';
import { registryForTest, testSignal } from '../../registry/testing/double.ts';
import { batchOf } from '../../sources/batch-of.ts';
import { NONE_PAUSED } from '../../sources/source.ts';
import { TopicDecoding } from './topic-decoding.ts';

const FORMATS = { keyFormat: { decoder: 'auto' }, valueFormat: { decoder: 'schema' } };

/** A live read with the schemas 1 to 3, whose `poll` gives one record and resolves to the text of its value. */
async function liveRead() {
  const { double, registry } = await registryForTest();
  for (const [index, type] of ['"int"', '"long"', '"boolean"'].entries())
    double.register(`s${index}`, type, { id: index + 1 });
  const waits = [];
  let next;
  const settings = { topic: 't', formats: FORMATS, registry, shape: new Shape(), signal: testSignal() };
  const decoding = new TopicDecoding(settings);
  const read = decoding.apply({ poll: async () => [next] }, FORMATS, { waiting: (reason) => waits.push(reason) });
  async function poll(key, value) {
    next = batchOf(0, 0n, [{ key, value }]);
    const [batch] = await read.poll(NONE_PAUSED);
    return batch.value(0).toString();
  }
  await poll(framed(1, '02'), framed(1, '02'));
  return { double, decoding, waits, poll };
}

it('decodes each value once when an outage is over', async () => {
  const { double, waits, poll } = await liveRead();
  double.misbehave({ status: 401 }, 1);
  expect([await poll(null, framed(2, '04')), waits[0], waits.at(-1)]).toEqual(['2', expect.any(String), undefined]);
  const transcode = vi.spyOn(BaseDecoder.prototype, 'transcode');
  onTestFinished(() => transcode.mockRestore());
  expect(await poll(null, framed(1, '06'))).toBe('3');
  expect(transcode).toHaveBeenCalledOnce();
});

it("waits for a value's schema in an outage that a key's lookup met first", async () => {
  const { double, decoding, waits, poll } = await liveRead();
  double.misbehave({ status: 401 }, 1);
  await decoding.keys.prepare(batchOf(0, 0n, [{ key: framed(2, '02'), value: null }]));
  expect([await poll(null, framed(3, '01')), waits[0], waits.at(-1)]).toEqual(['true', expect.any(String), undefined]);
});
