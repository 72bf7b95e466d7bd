import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { chartOf } from '../charts/testing/charts.ts';
import { EventResult } from '../events/browse/event-result.ts';
import { MemoryEventStore } from '../events/memory/memory-store.ts';
import { NEVER, newEvents, readEvents } from '../events/testing/events.ts';
import { ValueCounts } from '../profiles/value-counts.ts';
import { allRows } from '../results/log-scan.ts';
import { ShownResult } from './shown-result.ts';
import { StoredResult } from './stored-result.ts';
import { WINDOWED } from './testing/results.ts';

const A = { name: 'a', nth: 0 };
const B = { name: 'b', nth: 0 };
const digits = (text: string) => ({ kind: 'number', text });
const is = (column, cell) => ({ column, test: 'is', value: { cell } });
const range = (length: number) => Array.from({ length }, (_, at) => at);

function showing(result) {
  const shown = new ShownResult(
    () => result,
    () => {},
  );
  onTestFinished(() => {
    shown.close();
    return result.close();
  });
  const exported = () =>
    shown.withSnapshot(async ({ batches, rowCount }) => {
      const cells = [];
      for await (const rows of batches) cells.push(...rows.map((row) => row.cells));
      expect(cells).toHaveLength(rowCount);
      return cells;
    }, NEVER);
  const rows = async () => {
    await exported();
    const { id, above } = shown.status.view;
    return (await shown.rows(id, 0, 1e6, above)).rows;
  };
  return { shown, exported, rows };
}

function stored(values = [], shape = { kind: 'log' }) {
  let follow = () => {};
  const result = new StoredResult(() => follow());
  const columns = ['a', 'b'].map((name) => ({ name, type: { kind: 'JSON' } }));
  result.begin(shape, columns);
  result.append(values.map((value, at) => ({ cells: [value, at % 2] })));
  const parts = showing(result);
  follow = () => parts.shown.follow();
  return { result, columns, ...parts };
}

describe('a profile', () => {
  it('tells values apart by kind and by every digit, and each filters by itself', async () => {
    const long = 'x'.repeat(5000);
    const once = ['5', 'null', '', true, 'true', digits('9007199254740993'), digits('9007199254740992')];
    once.push({ kind: 'json', text: '{}' }, '{}', { kind: 'bytes', hex: 'ff' }, `${long}\ud800`, `${long}\ud801`);
    const { shown, exported } = stored([null, undefined, undefined, 5, digits('5'), ...once]);
    const profile = await shown.profile(A);
    expect(profile).toMatchObject({ rows: 17, nulls: 1, missing: 2, distinct: 13 });
    expect(profile.extremes).toEqual({ least: 5, greatest: digits('9007199254740993') });
    expect(profile.top[0]).toEqual({ value: { cell: 5 }, count: 2 });
    for (const [at, { value }] of profile.top.slice(1).entries()) {
      shown.show({ filters: [{ column: A, test: 'is', value }], sort: [] });
      const [[cell], ...others] = await exported();
      expect([cell, others]).toEqual([once[at], []]);
    }
    shown.show({ filters: [is(A, null)], sort: [] });
    expect(await exported()).toEqual([[null, 0]]);
  });

  it.each([
    ['ids that share doubles', range(60).map((at) => digits(String(2n ** 63n + BigInt(at)))), 'number'],
    ['decimals on the edges', range(60).map((at) => digits((at / 10 - 3).toFixed(2))), 'number'],
    ['the ends of the doubles', [-Number.MAX_VALUE, 0, Number.MAX_VALUE], 'number'],
    ['times as text', range(60).map((at) => new Date(at * 61_000).toISOString()), 'iso'],
  ])('has bars that hold just the rows that they filter by: %s', async (_, values, scale) => {
    const { shown, exported } = stored([...values, null]);
    const { edges, counts, ...histogram } = (await shown.profile(A)).histogram;
    expect(histogram.scale).toBe(scale);
    expect(counts.reduce((sum, count) => sum + count)).toBe(values.length);
    expect(Math.max(...counts)).toBeLessThan(7);
    for (const bar of [0, 1, counts.length - 1]) {
      shown.show({ filters: [{ column: A, test: 'within', scale, from: edges[bar], to: edges[bar + 1] }], sort: [] });
      expect(await exported()).toHaveLength(counts[bar]);
    }
  });

  it('counts exactly when the values outgrow memory', () => {
    const counts = new ValueCounts(20);
    const expected = new Map();
    for (const at of range(9000)) {
      const id = at % 2 ? (at * at) % 2003 : `t${at % 1501}`;
      counts.add(id);
      expected.set(id, (expected.get(id) ?? 0) + 1);
    }
    const drained = [...counts.drain()].flat();
    expect(drained).toHaveLength(expected.size);
    expect(drained.every(([id, count]) => expected.get(id) === count)).toBe(true);
  });

  it('is cancelled by the next', async () => {
    const { shown } = stored([1]);
    expect(await Promise.all([shown.profile(A), shown.profile(B)])).toMatchObject([undefined, { rows: 1 }]);
  });
});

describe('filters', () => {
  it('apply together, to new rows too, and to a result that starts over', async () => {
    const { shown, result, columns, rows } = stored(range(30_000).map((at) => at % 3));
    shown.show({ filters: [is(A, 0), is(B, 1)], sort: [] });
    result.append([{ cells: [0, 1] }, { cells: [0, 1] }, { cells: [0, 0] }]);
    await vi.waitUntil(() => shown.status.view.rowCount === 5002, { interval: 2, timeout: 20_000 });
    const numbers = (await rows()).map(({ number }) => number);
    expect(numbers).toEqual([...range(5000).map((at) => 6 * at + 3), 30_000, 30_001]);
    expect(await shown.profile(A)).toMatchObject({ rows: 5002, distinct: 1 });

    result.begin({ kind: 'log' }, columns);
    result.append([{ cells: [1, 1] }, { cells: [0, 1] }]);
    expect(await rows()).toEqual([{ cells: [0, 1], number: 1 }]);
  });

  it("follow a table's rows in and out", async () => {
    const { shown, result, exported } = stored([], { kind: 'table' });
    const set = (id, value) => result.change([{ id, key: [id], cells: value === null ? null : [id, value] }]);
    for (const id of [2, 3, 4]) set(id, 'on');
    shown.show({ filters: [is(B, 'on')], sort: [] });
    expect(await exported()).toHaveLength(3);
    set(1, 'on');
    set(2, 'off');
    set(4, null);
    expect((await exported()).map(([id]) => id)).toEqual([1, 3]);
  });

  it('leave a chart only their groups', async () => {
    const { shown, result } = stored([], { ...WINDOWED, window: { ...WINDOWED.window, groups: ['a'] } });
    result.setColumns([result.columns[0], { ...result.columns[1], role: 'measure' }]);
    result.change(['x', 'y'].map((id, at) => ({ id, key: [0, id], cells: [id, at] })));
    shown.show({ filters: [is(A, 'y')], sort: [] });
    expect((await chartOf(result, {}, shown)).series).toEqual([{ label: 'y', values: [1] }]);
  });

  it('keep their order in a stream that grows at both ends', async () => {
    const store = new MemoryEventStore();
    await store.append('s', newEvents(9), 'any', NEVER);
    const events = await readEvents(store, { stream: 's', from: 'start' });
    const result = new EventResult(false, () => {});
    const { shown, rows } = showing(result);
    result.add('newer', events.slice(5, 6));
    result.add('older', events.slice(3, 5).reverse());
    shown.show({
      filters: [{ column: { name: 'Revision', nth: 0 }, test: 'within', scale: 'number', from: 1, to: 8 }],
      sort: [],
    });
    expect(await rows()).toHaveLength(3);
    result.add('older', events.slice(0, 3).reverse());
    result.add('newer', events.slice(6));
    const found = (await rows()).map(({ cells, number }) => [cells[2], number]);
    expect(found).toEqual(range(7).map((at) => [at + 1, at - 4]));
  });
});

describe('sorting and finding', () => {
  const by = (column, descending = false) => ({ column, descending });
  const firsts = (rows) => rows.map(([first]) => first);
  const found = async (shown, text, count) => {
    shown.find({ text, columns: [A, B], utc: true });
    await vi.waitUntil(() => shown.status.find.progress === undefined, { interval: 2, timeout: 20_000 });
    expect(shown.status.find.count).toBe(count);
  };

  it('is exact and stable, with null and missing last, and takes in a small log’s new rows', async () => {
    const [big, near, tenths] = [digits('9007199254740993'), digits('9007199254740992'), digits('1.10')];
    const { shown, exported, result } = stored([null, big, 'b', tenths, undefined, near, 1.1, true]);
    shown.show({ filters: [], sort: [by(A)] });
    expect(firsts(await exported())).toEqual([true, tenths, 1.1, near, big, 'b', null, undefined]);
    shown.show({ filters: [], sort: [by(A, true)] });
    await exported();
    result.append([{ cells: [2, 0] }]);
    expect(firsts(await exported())).toEqual(['b', big, near, 2, tenths, 1.1, true, null, undefined]);
    await found(shown, '9007', 2);
    expect([undefined, 1, 2].map((from) => shown.nextMatch(from, false).row)).toEqual([1, 2, 1]);
    expect(shown.nextMatch(1, true)).toMatchObject({ row: 2, ordinal: 1, column: A });
  });

  it('sorts a large log by way of a file, and leaves new rows out until it is refreshed', async () => {
    const values = range(120_000).map((at) => (at * 7919) % 1000);
    const { shown, exported, result } = stored();
    result.append(values.map((value, at) => ({ cells: [value, at % 3, at] })));
    shown.show({ filters: [], sort: [by(B, true), by(A)] });
    const expected = range(values.length).sort((a, b) => (b % 3) - (a % 3) || values[a] - values[b]);
    expect((await exported()).map((cells) => cells[2]).join()).toBe(expected.join());
    result.append([{ cells: ['new', 9] }]);
    await found(shown, 'NEW', 0);
    expect(shown.status.view).toMatchObject({ rowCount: 120_000, asOf: 120_000 });
    shown.refresh();
    await vi.waitUntil(() => shown.status.find.count === 1, { interval: 2, timeout: 20_000 });
    const { rows } = await shown.rows(shown.status.view.id, 0, 2);
    expect(rows.map(({ number }) => number)).toEqual([120_000, expected[0]]);
    const few = await shown.withSnapshot(allRows, NEVER, { start: 0, end: 3 });
    expect(few.map(({ cells }) => cells)).toEqual([
      ['new', 9],
      ...expected.slice(0, 2).map((at) => [values[at], 2, at]),
    ]);
  });

  it('keeps a table sorted, and applies a sort once its column appears', async () => {
    const { shown, exported, result, columns } = stored([], { kind: 'table' });
    const row = (id, size) => ({ id, key: [id], cells: [id, 0, { kind: 'json', text: `{"size":${size}}` }] });
    result.change([row('x', 10), row('y', 9)]);
    shown.show({ filters: [], sort: [by({ name: 'c', nth: 0, path: ['size'] })] });
    expect(firsts(await exported())).toEqual(['x', 'y']);
    result.setColumns([...columns, { name: 'c', type: { kind: 'JSON' } }]);
    expect(firsts(await exported())).toEqual(['y', 'x']);
    result.change([row('x', 1)]);
    expect(firsts(await exported())).toEqual(['x', 'y']);
    await found(shown, 'y', 1);
    expect(shown.nextMatch(undefined, false).row).toBe(1);
  });
});
