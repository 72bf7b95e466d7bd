import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NONE_PAUSED } from '../sources/source.ts';
import { readToEnd, recordsIn, startRead } from '../sources/testing/records.ts';
import { REGIONS } from './incident.ts';
import { createSandboxSource } from './source.ts';

const NOW = Date.parse('2026-03-14T12:34:56.789Z');
const MINUTE = 60_000;
const LAST_MINUTE = { from: { kind: 'last', millis: MINUTE } };

async function read(topic, range = {}, now = NOW) {
  const source = createSandboxSource(() => now);
  return readToEnd(await startRead(source, topic, range));
}

const place = ({ partition, offset }) => `${partition}/${offset}`;
const places = (records) => records.map(place).sort();

describe('the Sandbox', () => {
  it.each(['orders', 'pageviews', 'sensor_readings'])('keeps an hour of keyed JSON in %s', async (topic) => {
    const records = await read(topic);
    const times = records.map((record) => record.timestamp).sort((a, b) => a - b);
    expect(times[0] - Date.parse('2026-03-14T11:34:00Z')).toSatisfy((gap) => gap >= 0 && gap < 200);
    expect(NOW - times.at(-1)).toSatisfy((gap) => gap > 0 && gap < 500);
    expect(records.filter(({ key, value }) => Object.values(JSON.parse(value))[0] !== key)).toEqual([]);

    const first = records.filter((record) => record.partition === 0);
    expect(first.at(-1).offset - first[0].offset).toBe(first.length - 1);
    expect(first.some((record, index) => record.timestamp < first[index - 1]?.timestamp)).toBe(true);
  });

  it('writes orders with exact money, 64-bit ids, headers and their time as text', async () => {
    for (const { value, timestamp, headers } of await read('orders', LAST_MINUTE)) {
      const order = JSON.parse(value);
      const cents = order.items.reduce((sum, item) => sum + item.quantity * Math.round(item.price * 100), 0);
      expect(value).toContain(`"total":${(cents / 100).toFixed(2)},`);
      expect(BigInt(/"transaction_id":(\d+)/.exec(value)[1])).toSatisfy((id) => id > 2n ** 53n && id < 2n ** 63n);
      expect(Date.parse(order.placed_at)).toBe(timestamp);
      expect(headers.map(([name]) => name)).toEqual(['trace-id', 'channel']);
    }
  });

  it('gives the same record for an offset whenever and however it is read', async () => {
    const later = await read('pageviews', { from: { kind: 'last', millis: 3 * MINUTE } }, NOW + 77_777);
    const byPlace = new Map(later.map((record) => [place(record), record]));
    const earlier = await read('pageviews', LAST_MINUTE);
    expect(earlier.length).toBeGreaterThan(1000);
    expect(earlier.map((record) => byPlace.get(place(record)))).toEqual(earlier);
  });

  it('has a spike of failed payments in one region in any last hour', async () => {
    const moments = fc.integer({ min: NOW, max: NOW + 1000 * 24 * 60 * MINUTE });
    const property = fc.asyncProperty(moments, async (now) => {
      const failures = new Map(REGIONS.map((region) => [region, new Map()]));
      for (const { value, timestamp } of await read('orders', {}, now)) {
        if (!value.includes('"status":"failed"')) continue;
        const perMinute = failures.get(JSON.parse(value).region);
        const minute = Math.floor(timestamp / MINUTE);
        perMinute.set(minute, (perMinute.get(minute) ?? 0) + 1);
      }
      const spikes = [...failures.values()].filter((perMinute) => {
        const counts = [...perMinute.values()].sort((a, b) => b - a);
        return counts[2] > 5 * counts[30];
      });
      expect(spikes.length).toBeGreaterThan(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 4 });
  });

  it.each([1, 2, 7, 100])('gives the newest %i records of the whole topic', async (count) => {
    const sequence = ({ partition, offset }) => offset * 4 + partition;
    const recent = (await read('orders', LAST_MINUTE)).sort((a, b) => sequence(a) - sequence(b));
    const from = { kind: 'newest', count };
    expect(places(await read('orders', { from }))).toEqual(places(recent.slice(-count)));

    const chosen = recent.filter(({ partition }) => partition !== 2 && partition !== 0);
    expect(places(await read('orders', { from, partitions: [3, 1] }))).toEqual(places(chosen.slice(-count)));

    const before = await read('orders', { from, to: { kind: 'time', time: NOW - MINUTE } });
    expect(before.filter(({ timestamp }) => timestamp < NOW - MINUTE)).toHaveLength(count);
  });

  it('misses no record between two times', async () => {
    const recent = await read('orders', { from: { kind: 'last', millis: 5 * MINUTE } });
    const property = fc.asyncProperty(fc.nat(4 * MINUTE), fc.nat(20_000), async (ago, length) => {
      const [start, end] = [NOW - ago, NOW - ago + length];
      const inside = ({ timestamp }) => timestamp >= start && timestamp < end;
      const records = await read('orders', { from: { kind: 'time', time: start }, to: { kind: 'time', time: end } });
      expect(places(records.filter(inside))).toEqual(places(recent.filter(inside)));
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('reads from an offset up to, but not including, another', async () => {
    const [{ offset }] = await read('orders', LAST_MINUTE);
    const records = await read('orders', {
      from: { kind: 'offset', offset: String(offset) },
      to: { kind: 'offset', offset: String(offset + 2) },
      partitions: [1],
    });
    expect(places(records)).toEqual([`1/${offset}`, `1/${offset + 1}`]);
  });

  it('goes on live without a gap or a repeat, holds paused partitions back, and stops when told', async () => {
    let now = NOW;
    const stop = new AbortController();
    const source = createSandboxSource(() => now);
    const live = await startRead(source, 'orders', { from: { kind: 'end' }, to: { kind: 'live' } }, stop.signal);
    expect((await live.poll(NONE_PAUSED)).map(({ count, atEnd }) => [count, atEnd])).toEqual(Array(4).fill([0, true]));

    now += 5000;
    const first = recordsIn(await live.poll(new Set([0])));
    expect(new Set(first.map((record) => record.partition))).toEqual(new Set([1, 2, 3]));
    now += 5000;
    const second = recordsIn(await live.poll(NONE_PAUSED));
    const expected = await read('orders', { from: { kind: 'time', time: NOW } }, now);
    expect(places([...first, ...second])).toEqual(places(expected));

    const pending = live.poll(NONE_PAUSED);
    stop.abort();
    await expect(pending).rejects.toThrow(/abort/);
  });

  it('reads the same records again after the clock has moved on', async () => {
    let now = NOW;
    const source = createSandboxSource(() => now);
    const first = await startRead(source, 'orders', { from: { kind: 'newest', count: 5 } });
    now += MINUTE;
    expect(await readToEnd(await first.again(new AbortController().signal))).toEqual(await readToEnd(first));
  });

  it('names an unknown topic or partition', async () => {
    await expect(read('ordrs')).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC', hint: 'Did you mean "orders"?' });
    await expect(read('orders', { partitions: [4] })).rejects.toMatchObject({ hint: 'Its partitions are 0 to 3.' });
  });
});
