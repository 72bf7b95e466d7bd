import { expect, it } from 'vitest';
import { createSandboxSource } from '../sandbox/source.ts';
import { createWrittenSource } from '../sandbox/written-source.ts';
import { WrittenStore } from '../sandbox/written-store.ts';
import { readToEnd, startRead } from '../sources/testing/records.ts';
import { findVolume } from './volume.ts';

const START = Date.UTC(2024, 0, 1, 12);
const NOW = Date.UTC(2026, 5, 1, 12, 0, 30);
const sum = (counts) => counts.reduce((total, count) => total + count, 0);

async function volumeOf(timestamps, chart) {
  const store = new WrittenStore();
  store.create('t');
  store.append(
    't',
    timestamps.map((timestamp) => ({ key: null, value: null, timestamp })),
  );
  const timeline = await createWrittenSource(store).timeline('t');
  const asked = [];
  const firstAt = (time) => asked.push(time) && timeline.firstAt(time);
  return { ...(await findVolume({ ...timeline, firstAt }, chart, NOW)), lookUps: asked.length };
}

const seconds = (...all) => all.map((second) => START + second * 1000);

it('spans the records of a topic that has long been quiet, in round buckets', async () => {
  const { edges, counts, lookUps } = await volumeOf(seconds(3, 4, 12, 31, 31, 47), { buckets: 6 });
  expect(edges.slice(0, 6)).toEqual(seconds(0, 10, 20, 30, 40, 50));
  expect(counts.slice(0, 5)).toEqual([2, 1, 0, 2, 1]);
  expect(lookUps).toBeLessThan(40);
});

it('counts a record whose time goes backwards with its neighbours', async () => {
  const times = { from: START, to: START + 30_000 };
  expect((await volumeOf(seconds(1, 11, 2, 12, 21, 35), { times, buckets: 3 })).counts).toEqual([1, 3, 1]);
});

it('ends at the present, with the records from the future in its last bucket', async () => {
  const { edges, counts } = await volumeOf([NOW - 25_000, NOW - 15_000, NOW * 2], { buckets: 3 });
  expect([edges.at(-1), counts]).toEqual([NOW, [1, 1, 1]]);
});

it.each([[[]], [[START]], [[NOW + 5000, NOW + 9000]], [[0, START]]])('loses none of %j', async (timestamps) => {
  const { edges, counts } = await volumeOf(timestamps, { buckets: 40 });
  expect([sum(counts), edges.length]).toEqual([timestamps.length, counts.length && counts.length + 1]);
  expect(counts.length).toBeLessThanOrEqual(40);
});

it('adds up to what the Sandbox holds', async () => {
  const source = createSandboxSource(() => NOW);
  const { counts } = await findVolume(await source.timeline('orders', [1]), { buckets: 70 }, NOW);
  expect(counts).toHaveLength(61);
  expect(sum(counts)).toBe((await readToEnd(await startRead(source, 'orders', { partitions: [1] }))).length);
});
