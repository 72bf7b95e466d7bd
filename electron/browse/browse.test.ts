import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { memorySource } from '../engine/testing/memory-source.ts';
import { ALL_AS_CSV } from '../runs/testing/results.ts';
import { createSandboxSource } from '../sandbox/source.ts';
import { asBuffer } from '../sources/packed-records.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { unpackKept } from './kept-records.ts';
import { AUTO, browseAll, searchFor, startBrowse } from './testing/browsing.ts';

it('merges partitions by time, and leaves out what lies beyond the range', async () => {
  const times = [
    [10, 30, 5, 50],
    [20, 40, 99],
  ];
  const records = times.flatMap((each, partition) =>
    each.map((timestamp) => ({ partition, timestamp, value: `${timestamp}` })),
  );
  const range = { from: { kind: 'time', time: 10 }, to: { kind: 'time', time: 99 } };
  const { values, status } = await browseAll(memorySource(records, { batchSize: 2 }).source, { range });
  expect(await values()).toEqual(['10', '20', '30', '40', '50']);
  expect(status().counts).toMatchObject({ read: 5, matched: 5 });
});

it('shows what it found with other columns and decoders, without reading again', async () => {
  const { source, requests } = memorySource([{ key: 'abcd', value: '{"a":{"b":1.10}}', timestamp: 7 }]);
  const { host, rows, status, until } = await browseAll(source);
  const columns = [
    { in: 'value', path: ['a', 'b'] },
    { in: 'header', name: 'h' },
  ];
  await host.show({ columns, decoders: { ...AUTO, key: { kind: 'int32' } } });
  await until(({ generation }) => generation === 1);
  expect(
    status()
      .columns.map(({ name }) => name)
      .slice(3),
  ).toEqual(['Key', 'a.b', 'header h', 'Value', 'Headers']);
  expect((await rows())[0].cells.slice(0, 6)).toEqual([
    7,
    0,
    0,
    0x61626364,
    { kind: 'number', text: '1.10' },
    undefined,
  ]);
  expect(status().browse.guessed).toEqual({ key: 'text', value: 'json' });
  expect(requests).toHaveLength(1);
});

it('shortens a long value for the grid alone', async () => {
  const long = 'é'.repeat(3_000_000);
  const { source } = memorySource(['a', long, 'b'].map((value) => ({ value })));
  const { host, rows } = await browseAll(source);
  expect((await rows()).map(({ cells, shortened }) => [cells[4].length, shortened])).toEqual([
    [1, undefined],
    [16_384, [4]],
    [1, undefined],
  ]);
  const { value } = await host.record(1);
  expect([value.cell === long, asBuffer(value.bytes).equals(Buffer.from(long))]).toEqual([true, true]);
  expect(unpackKept(asBuffer(host.records(0, 3))).map((record) => record.value.length)).toEqual([1, 6_000_000]);

  const path = join(tempFolder(), 'out.csv');
  writeFileSync(path, '');
  expect(await host.export(path, path, ALL_AS_CSV)).toBe(3);
  const expected = `Timestamp,Partition,Offset,Key,Value,Headers\r\n0,0,0,,a,\r\n0,0,1,,${long},\r\n0,0,2,,b,\r\n`;
  expect(readFileSync(path, 'utf8') === expected).toBe(true);
});

it('goes on after a pause with no gap, and says how far it came when stopped', async () => {
  let now = Date.UTC(2026, 0, 1);
  const range = { from: { kind: 'newest', count: 10 }, to: { kind: 'live' } };
  const { host, rows, status, until } = startBrowse(
    createSandboxSource(() => now),
    { topic: 'orders', range },
  );
  await until(({ phase }) => phase.kind === 'live');
  host.pause(true);
  await sleep(250);
  now += 60_000;
  await sleep(250);
  expect(status()).toMatchObject({ rowCount: 10, browse: { paused: true } });
  host.pause(false);
  await until(({ rowCount }) => rowCount > 500);
  await host.stop();

  expect(status().phase).toEqual({ kind: 'stopped' });
  const origins = (await rows()).map(({ origin }) => origin);
  for (const { partition, start, position, matched } of status().browse.partitions) {
    const offsets = origins.filter((origin) => origin.partition === partition).map(({ offset }) => Number(offset));
    expect(offsets).toEqual(Array.from({ length: position - start }, (_, index) => Number(start) + index));
    expect(matched).toBe(offsets.length);
  }
});

it("searches and filters the Sandbox's headers", async () => {
  const source = createSandboxSource(() => Date.UTC(2026, 0, 1));
  const request = { topic: 'orders', range: { from: { kind: 'newest', count: 200 } } };
  const field = { in: 'header', name: 'channel' };
  const all = await (await browseAll(source, request)).rows();
  const expected = all.filter(({ origin }) => origin.headers[1][1] === 'android');
  expect(expected.length).toBeGreaterThan(0);
  for (const condition of [
    { search: searchFor('android') },
    { filters: [{ field, test: 'equals', operand: 'android' }] },
  ]) {
    const found = await (await browseAll(source, { ...request, ...condition })).rows();
    expect(new Set(found)).toEqual(new Set(expected));
  }
});
