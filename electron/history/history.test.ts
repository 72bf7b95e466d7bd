import { expect, it, onTestFinished } from 'vitest';
import { memorySource } from '../engine/testing/memory-source.ts';
import { NEVER } from '../events/testing/events.ts';
import { RunReport } from '../results/run-report.ts';
import { History } from './history.ts';

async function historyOf(records, request, reach = (source) => source) {
  const history = new History({ topic: 't', partition: 0, ...request }, new RunReport());
  onTestFinished(() => history.close());
  const { source } = memorySource(records, { batchSize: 2 });
  await history.run(reach(source), undefined, NEVER, NEVER);
  const { status } = history;
  const versions = await history.versions(0, 100, false);
  return { status, versions, positions: versions.map(({ position }) => position.replace(/\D+/g, ' ').trim()) };
}

it("finds a key's bytes in every partition, and keeps each partition's order", async () => {
  const key = Buffer.of(0xff, 1);
  const { status, versions, positions } = await historyOf(
    [
      { key, value: '{"n":1}', timestamp: 10 },
      { key: Buffer.of(0xfe, 1), value: '{}', timestamp: 99 },
      { key, value: '{"n":3}', timestamp: 30 },
      { key, value: null, timestamp: 5 },
      { key: Buffer.of(0xff, 1, 0), value: '{}' },
      { key, value: '{"n":2}', timestamp: 20, partition: 1 },
    ],
    { topic: 'T', offset: '2' },
  );
  expect(positions).toEqual(['0 0', '1 0', '0 2', '0 3']);
  expect(versions.map(({ tombstone }) => tombstone)).toEqual([false, false, false, true]);
  expect(status).toMatchObject({ versions: 4, own: 2, needsField: false });
});

it('asks for a field where there is no key, and matches its value exactly', async () => {
  const ids = ['9007199254740993', '9007199254740992', '"9007199254740993"', '9007199254740993'];
  const records = ids.map((id) => ({ value: `{"id":${id}}` }));
  expect((await historyOf(records, { offset: '3' })).status).toMatchObject({ needsField: true, versions: 0 });
  const field = { in: 'value', path: ['id'] };
  expect((await historyOf(records, { offset: '3', field })).positions).toEqual(['0 0', '0 3']);
});

it('reads a name on another connection there, and says when the record has gone', async () => {
  const reach = (source) => ({ ...memorySource([]).source, locate: async () => ({ source, topic: 't' }) });
  const records = [{ key: '', value: '1' }, { value: '2' }, { key: '', value: '3' }];
  expect((await historyOf(records, { topic: 'Other/t', offset: '0' }, reach)).positions).toEqual(['0 0', '0 2']);
  await expect(historyOf(records, { offset: '7' })).rejects.toThrow('offset 7 is no longer there');
});
