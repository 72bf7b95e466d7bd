import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { snapshotQuery } from './testing/query.ts';

function latestOf(records, latest) {
  const request = { snapshots: [{ latest }] };
  return snapshotQuery('sql', 'SELECT n FROM t ORDER BY n', records, { keep: false, request });
}

const record = (key, n, id, timestamp = n, partition = 0) => ({
  key,
  timestamp,
  partition,
  value: id === null ? null : JSON.stringify({ n, id }),
});

describe('latest-only', () => {
  it.each([undefined, 25])('goes by offset within a partition and by time across them, as of %s', async (asOf) => {
    const drawn = fc.sample(fc.tuple(fc.nat(60), fc.nat(3), fc.nat(40), fc.nat(2)), { seed: 1, numRuns: 400 });
    const records = drawn.map(([key, roll, time, part], n) => record(`k${key}`, n, roll ? 1 : null, time, part));
    const seen = records.filter(({ timestamp }) => asOf === undefined || timestamp <= asOf);
    const heads = [...new Map(seen.map((each) => [`${each.key} ${each.partition}`, each])).values()];
    heads.sort((one, other) => one.timestamp - other.timestamp || one.partition - other.partition);
    const lasts = new Set(new Map(heads.map((each) => [each.key, each])).values());
    const expected = records.flatMap((each, n) => (lasts.has(each) && each.value ? [[n]] : []));
    expect((await latestOf(records, { asOf })).rows).toEqual(expected);
  });

  it('by a field, has a tombstone delete what its key last stood for', async () => {
    const records = [
      ...[record('moved', 1, 'kept'), record('moved', 2, 'gone'), record('moved', 3, null, 0)],
      ...[record('twice', 4, 'back'), record('twice', 5, null), record('new', 6, 'back'), record('twice', 7, null)],
      ...[record('far', 8, 'elsewhere'), record('far', 9, null, 9, 1)],
      ...[record('lacks', 10, undefined), record(undefined, 11, 'keyless')],
    ];
    expect(await latestOf(records, { by: 'ID' })).toMatchObject({
      rows: [[1], [6], [11]],
      notices: ['The latest of t leaves out 1 record with no "ID".'],
    });
  });

  it('says what is wrong where no record has the key or the field', async () => {
    const records = [record(undefined, 1, 'a')];
    await expect(latestOf(records, {})).rejects.toMatchObject({ hint: expect.stringContaining('Identified by') });
    await expect(latestOf(records, { by: 'idd' })).rejects.toMatchObject({ hint: 'Did you mean "id"?' });
  });
});
