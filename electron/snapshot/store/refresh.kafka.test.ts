import { readdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withDatabase } from '../../duckdb/instance.ts';
import { createKafkaSource } from '../../kafka/source.ts';
import { BROKER } from '../../kafka/testing/reading.ts';
import { setUpJavaClient } from '../../kafka/testing/topics.ts';
import { testSignal } from '../../registry/testing/double.ts';
import { RunReport } from '../../results/run-report.ts';
import { openSnapshot } from './open.ts';
import { captured, storedRecords } from './testing/capturing.ts';

const { java, newTopic } = setUpJavaClient();

async function onTopic(partitions = 1) {
  const topic = await newTopic(partitions);
  const send = (numbers, partition = 0) =>
    java.send(
      topic,
      numbers.map((n) => ({ partition, value: `{"n":${n}}` })),
    );
  async function take(earlier, options) {
    const source = createKafkaSource({ kind: 'kafka', bootstrap: BROKER });
    onTestFinished(() => source.close());
    const { manifest, report } = await captured(source, { topic, previous: earlier?.manifest, ...options });
    return { manifest, counts: report.counts, notices: report.notices, numbers: await numbersIn(manifest) };
  }
  return { topic, send, take };
}

async function numbersIn(manifest) {
  return (await storedRecords(manifest)).map(({ value }) => JSON.parse(value).n);
}

describe('a refresh', () => {
  it('adds what is new, in new partitions too, and keeps what retention has taken since', async () => {
    const { topic, send, take } = await onTopic(2);
    await send([1, 2]);
    const first = await take();
    await java.growTopic(topic, 3);
    await java.deleteRecords(topic, 0, 2);
    await send([3]);
    await send([4], 1);
    await send([5.5], 2);
    const second = await take(first);
    expect(second).toMatchObject({ numbers: [1, 2, 3, 4, 5.5], counts: { read: 5 }, notices: [] });
    expect(second.manifest.summary.covered.map(({ start, end }) => `${start}-${end}`)).toEqual(['0-3', '0-1', '0-1']);
    expect((await take(second)).manifest.parts).toEqual(second.manifest.parts);
    expect(await numbersIn(first.manifest)).toEqual([1, 2]);
  });

  it('starts over, and says so, where retention has left a gap', async () => {
    const { topic, send, take } = await onTopic();
    await send([1]);
    const range = { from: { kind: 'start' }, to: { kind: 'offset', offset: '1' } };
    const [first, complete] = [await take(), await take(undefined, { range })];
    await send([2, 3]);
    await java.deleteRecords(topic, 0, 2);
    expect(await take(first)).toMatchObject({ numbers: [3], notices: [expect.stringContaining('have been deleted')] });
    expect((await take(complete, { range })).numbers).toEqual([1]);
  });

  it('starts over on a topic that was made again, and counts only its records', async () => {
    const { topic, send, take } = await onTopic();
    await send([1, 'broken', 2]);
    const first = await take();
    await java.deleteTopic(topic);
    await java.createTopic(topic);
    await send([6, 7, 8, 9]);
    expect(await take(first)).toMatchObject({
      numbers: [6, 7, 8, 9],
      counts: { read: 4, matched: 4, undecodable: 0 },
      notices: [expect.stringContaining('read again')],
    });
  });

  it('that is cancelled leaves the earlier snapshot, and nothing else', async () => {
    const { send, take } = await onTopic();
    await send([1]);
    const first = await take();
    await send([2]);
    const cancel = new AbortController();
    const report = new RunReport(() => report.counts.read > 1 && cancel.abort());
    await expect(take(first, { report, signal: cancel.signal })).rejects.toThrow('abort');
    expect([await numbersIn(first.manifest), readdirSync(first.manifest.folder).length]).toEqual([[1], 1]);
    expect((await take(first)).numbers).toEqual([1, 2]);
  });

  it('makes the values of headers bytes once one is not text', async () => {
    const { topic, take } = await onTopic();
    const signal = testSignal();
    async function headersOf({ manifest }) {
      const { select } = await openSnapshot(manifest).table({ names: ['ROWHEADERS'], allFields: false }, signal);
      const sql = `SELECT ROWHEADERS FROM (${select}) ORDER BY RIFFLE_ROW`;
      return (await withDatabase({}, (database) => database.rows(sql, { signal }))).map(([{ text }]) => text);
    }
    await java.send(topic, [
      {
        value: '{}',
        headers: [
          ['a', 'x'],
          ['a', null],
        ],
      },
      { value: '{}' },
    ]);
    const first = await take();
    expect(await headersOf(first)).toEqual(['[{"key":"a","value":"x"},{"key":"a","value":null}]', '[]']);
    await java.send(topic, [{ value: '{}', headers: [['b', Buffer.of(0xff)]] }]);
    const second = await take(first);
    expect(await headersOf(second)).toEqual([
      '[{"key":"a","value":"eA=="},{"key":"a","value":null}]',
      '[]',
      '[{"key":"b","value":"/w=="}]',
    ]);
    expect((await storedRecords(second.manifest))[2].headers).toEqual([['b', Buffer.of(0xff)]]);
  });
});
