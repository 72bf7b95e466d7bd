import { describe, expect, it } from 'vitest';
import { createSandboxSource } from '../sandbox/source.ts';
import { batchOf } from '../sources/batch-of.ts';
import { readToEnd, startRead } from '../sources/testing/records.ts';
import { capture } from './capture.ts';

const { signal } = new AbortController();
const bytes = (content) => (content === null ? null : Buffer.from(content));

/** Captures from a double of a source, given each partition's records as [key, value, timestamp]. */
function captureOf(statements, ...partitions) {
  const polls = [
    partitions.map((records, partition) =>
      batchOf(
        partition,
        0n,
        records.map(([key, value, timestamp = 0]) => ({ key: bytes(key), value: bytes(value), timestamp })),
      ),
    ),
  ];
  const read = async () => ({ poll: async () => polls.pop(), describePosition: (_, offset) => `offset ${offset}` });
  return capture({ topic: 't', count: 10, statements }, { read }, signal);
}

describe('capturing records', () => {
  it("takes a topic's newest, with every digit and their headers", async () => {
    const source = createSandboxSource(() => Date.parse('2026-03-14T12:00:00Z'));
    const { lines, notices } = await capture({ topic: 'orders', count: 7, statements: 'SELECT half' }, source, signal);
    const records = await readToEnd(await startRead(source, 'orders', { from: { kind: 'newest', count: 7 } }));
    expect([lines.length, records.length, notices]).toEqual([7, 7, []]);
    for (const { key, value, timestamp } of records) {
      const start = `{"topic":"orders","key":"${key}","value":${value},"timestamp":${timestamp},"headers":[{"KEY":"trace-id"`;
      expect(lines.filter((line) => line.startsWith(start))).toHaveLength(1);
    }
  });

  it('reads keys and values in their declared formats', async () => {
    const declaration = "CREATE STREAM s (k INT KEY, n INT) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='DELIMITED');";
    const { lines } = await captureOf(declaration, [[[0, 0, 1, 2], '12']]);
    expect(lines).toEqual(['{"topic":"t","key":258,"value":"12","timestamp":0}']);
  });

  it('puts partitions in order of time, and each in its own order', async () => {
    const { lines } = await captureOf(
      '',
      [
        ['a', '{\n "n": 1.0\n}', 5],
        ['b', null, 1],
      ],
      [['7', '{}', 3]],
    );
    expect(lines).toEqual([
      '{"topic":"t","key":"7","value":{},"timestamp":3}',
      '{"topic":"t","key":"a","value":{"n":1.0},"timestamp":5}',
      '{"topic":"t","key":"b","value":null,"timestamp":1}',
    ]);
  });

  it('says which records it cannot state, instead of altering them', async () => {
    const { lines, notices } = await captureOf('', [
      ['a', '{}'],
      ['a', '{oops'],
      ['a', ''],
      ['a', 'null'],
      ['a', [34, 255, 34]],
      [[255], '{}'],
    ]);
    expect(lines).toHaveLength(1);
    expect(notices).toEqual([expect.stringMatching(/^Left out 5 records .* such as offset 1\./)]);
  });
});

it('refuses a capture that is past the limit on test size', async () => {
  await expect(captureOf('', [[null, `"${'a'.repeat(8 * 2 ** 20)}"`]])).rejects.toThrow('limit on test size');
});
