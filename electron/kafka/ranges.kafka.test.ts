import { beforeAll, describe, expect, it } from 'vitest';
import { startProxy } from './testing/proxy.ts';
import { kcat, numbered, openRead, type ReadOptions, readAll } from './testing/reading.ts';
import { records, setUpJavaClient } from './testing/topics.ts';

const { java, newTopic } = setUpJavaClient();
const newest = (count: number) => ({ kind: 'newest', count }) as const;
const offset = (value: number) => ({ kind: 'offset', offset: String(value) }) as const;
const time = (value: number) => ({ kind: 'time', time: value }) as const;
const live = { kind: 'live' } as const;

describe('a bounded read', () => {
  let topic: string;
  // Each value is its timestamp. Partition 2 is empty.
  const times = [
    [10, 30, 50, 70, 90],
    [20, 40, 45],
  ];
  beforeAll(async () => {
    topic = await newTopic(3);
    await java.send(
      topic,
      times.flatMap((list, partition) => list.map((timestamp) => ({ partition, timestamp, value: String(timestamp) }))),
    );
  });

  it.each<[string, ReadOptions, number[]]>([
    ['everything', {}, times.flat()],
    ['the end', { from: { kind: 'end' } }, []],
    ['chosen partitions', { partitions: [1, 2, 1] }, [20, 40, 45]],
    ['offsets', { from: offset(1), to: offset(3) }, [30, 50, 40, 45]],
    ['an offset past one end', { from: offset(4), to: offset(99) }, [90]],
    ['offsets the wrong way round', { from: offset(3), to: offset(1) }, []],
    ['the largest offset', { from: { kind: 'offset', offset: '9'.repeat(19) } }, []],
    ["a time past one partition's last", { from: time(50) }, [50, 70, 90]],
    ['a time before 1970', { from: time(-1) }, times.flat()],
    ['an end time, which is left to the reader', { to: time(30) }, times.flat()],
    ['the last minute', { from: { kind: 'last', millis: 60_000 } }, []],
    ['the newest 4', { from: newest(4) }, [50, 70, 90, 45]],
    ['more of the newest than there are', { from: newest(100) }, times.flat()],
    ['the newest of one partition', { from: newest(2), partitions: [1] }, [40, 45]],
    ['the newest before an offset', { from: newest(3), to: offset(2) }, [30, 20, 40]],
    ['the newest before a time', { from: newest(2), to: time(45) }, [30, 40]],
    ['a seek within the newest', { from: newest(4), seek: { partitions: [1, 7] } }, [45]],
    ['a seek wider than the range', { from: offset(2), seek: { fromOffset: -5n, toOffset: 4n } }, [50, 70, 45]],
    ['a seek by time and offset', { seek: { fromTime: 41, fromOffset: 1n, toOffset: 3n } }, [50, 45]],
    ['a seek that rules out everything', { seek: { partitions: [] } }, []],
  ])('covers %s', async (_, options, expected) => {
    const { values, read, atEnd, notices } = await readAll(topic, options);
    expect(values().map(Number)).toEqual(expected);
    expect(read.partitions.filter((partition) => !atEnd.get(partition))).toEqual([]);
    expect(read.fraction()).toBe(1);
    expect(notices).toEqual([]);
  });

  it('refuses a partition that does not exist', async () => {
    await expect(readAll(topic, { partitions: [3] })).rejects.toMatchObject({ code: 'INVALID_RANGE' });
  });

  it('stops at the end that it fixed at the start', async () => {
    const growing = await newTopic();
    await java.send(growing, records(['a']));
    const reading = await openRead(growing);
    await java.send(growing, records(['b']));
    await reading.until();
    expect(reading.values()).toEqual(['a']);
  });

  it('says which of the offsets asked for are gone', async () => {
    const trimmed = await newTopic();
    await java.send(trimmed, records(numbered(6)));
    await java.deleteRecords(trimmed, 0, 4);
    const { values, notices } = await readAll(trimmed, { from: offset(1) });
    expect(values()).toEqual(['4', '5']);
    expect(notices).toEqual([expect.stringContaining('partition 0, offsets 1 to 3')]);
    expect((await readAll(trimmed)).notices).toEqual([]);
  });
});

describe('the newest N', () => {
  it('come from the partitions that have them, however unevenly', async () => {
    const topic = await newTopic(8);
    const partitionOf = (index: number) => (index < 1000 ? index % 8 : index % 50 === 0 ? 1 : 5);
    const all = numbered(1400).map((value, index) => ({ value, partition: partitionOf(index), timestamp: 1 + index }));
    await java.send(topic, all);
    for (const count of [1, 100, 403, 1399]) {
      const values = (await readAll(topic, { from: newest(count) })).values().map(Number);
      expect(values.sort((a, b) => a - b)).toEqual(all.slice(-count).map(({ value }) => Number(value)));
    }
  });

  it('are exactly N when timestamps tie or go backwards', async () => {
    const topic = await newTopic(3);
    await java.send(
      topic,
      numbered(300).map((value, index) => ({ value, partition: index % 3, timestamp: index % 7 === 0 ? 5 : 9 })),
    );
    for (const count of [1, 10, 150])
      expect((await readAll(topic, { from: newest(count) })).records).toHaveLength(count);
  });
});

describe('a large topic', () => {
  let topic: string;
  const lines = numbered(60_000, '', 200);
  beforeAll(async () => {
    topic = await newTopic(2);
    for (const partition of ['0', '1']) kcat(topic, lines, '-p', partition, '-X', 'batch.size=16384');
  });

  it('gives its newest 100 for little', async () => {
    const proxy = await startProxy();
    expect((await readAll(topic, { from: newest(100), bootstrap: proxy.address })).values()).toEqual(lines.slice(-100));
    expect(proxy.fetchedBytes).toBeLessThan(200_000);
  });

  it('reports its progress and size from the first batch on', async () => {
    const { read, until, records: got } = await openRead(topic);
    expect(read.fraction()).toBe(0);
    await until(() => got.length > 0);
    expect(read.estimatedBytes() / (120_000 * 209)).toBeCloseTo(1, 1);
    await until(() => got.length > 50_000);
    expect(read.fraction()).toBeCloseTo(got.length / 120_000, 2);
  });

  it('fetches no more for a paused partition, and loses nothing of it', async () => {
    const proxy = await startProxy();
    const reading = await openRead(topic, { bootstrap: proxy.address });
    await reading.until(() => reading.atEnd.get(1) === true, [0]);
    expect(reading.records).toHaveLength(lines.length);
    expect(proxy.fetchedBytes).toBeLessThan(14_000_000);
    await reading.until();
    expect(reading.values()).toEqual([...lines, ...lines]);
  });

  it('fetches no faster than the connection allows', async () => {
    const proxy = await startProxy();
    const started = performance.now();
    const reading = await openRead(topic, { bootstrap: proxy.address, maxBytesPerSecond: 1_000_000 });
    await reading.until(() => reading.records.length > 3000);
    // A slow machine only loosens this. The first fetch is paid for afterwards.
    expect(proxy.fetchedBytes).toBeLessThan((performance.now() - started) * 1000 + 260_000);
  });
});

describe('a live read', () => {
  it('goes on from the newest records with no gap or repeat', async () => {
    const topic = await newTopic(2);
    await java.send(topic, records(numbered(10, 'old')));
    const reading = await openRead(topic, { from: newest(2), to: live });
    const expected = ['old8', 'old9'];
    for (let round = 0; round < 20; round++) {
      const values = numbered(round + 1, `round ${round}:`);
      expected.push(...values);
      await java.send(topic, records(values));
      if (round % 3 === 0) await reading.until(() => reading.records.length >= expected.length);
    }
    await reading.until(() => reading.records.length >= expected.length);
    expect(reading.values()).toEqual(expected);
    expect(Object.fromEntries(reading.atEnd)).toEqual({ 0: true, 1: true });
    expect(await reading.read.poll(new Set())).toEqual([]);
  });

  it('waits for offsets that are yet to come', async () => {
    const topic = await newTopic();
    const reading = await openRead(topic, { from: offset(2), to: live, seek: { toOffset: 4n } });
    await reading.untilCaughtUp();
    await java.send(topic, records(numbered(6)));
    await reading.until(() => reading.records.length >= 2);
    expect(reading.values()).toEqual(['2', '3']);
  });

  it('reads an added partition from its start, unless partitions were chosen', async () => {
    const topic = await newTopic();
    const chosen = await openRead(topic, { to: live, partitions: [0] });
    const all = await openRead(topic, { from: { kind: 'end' }, to: live });
    await java.growTopic(topic, 2);
    kcat(topic, ['new'], '-p', '1');
    await all.until(() => all.records.length > 0);
    expect(all.records).toMatchObject([{ partition: 1, offset: 0n, value: 'new' }]);

    kcat(topic, ['old'], '-p', '0');
    await chosen.until(() => chosen.records.length > 0);
    expect(chosen.values()).toEqual(['old']);
  });
});
