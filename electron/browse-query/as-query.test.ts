import { describe, expect, it } from 'vitest';
import { browseAll, searchFor } from '../browse/testing/browsing.ts';
import { memorySource } from '../engine/testing/memory-source.ts';
import { query } from '../engine/testing/query.ts';
import { EVERYTHING } from '../sources/testing/records.ts';
import { viewAsQuery } from './as-query.ts';

const RECORDS = [
  { key: '{"shop": 1}', value: '{"id":1,"big":9007199254740993,"pay":{"id":"it\'s"},"tags":["a","b"],"rowtime":5}' },
  { key: '{"shop": 2}', value: '{"id":2,"big":9007199254740992,"pay":{"id":"Plain"},"tags":["b"],"ok":true}' },
  { key: '{"shop": 10}', value: '{"id":3,"pay":null,"odd `name`":"x"}' },
];
const value = (...path) => ({ in: 'value', path });
const auto = { kind: 'auto' };
const view = (more) =>
  viewAsQuery({
    topic: 't',
    range: EVERYTHING,
    filters: [],
    columns: [],
    decoders: { key: auto, value: auto },
    ...more,
  });

async function idsOf(more) {
  const { rows } = await query(view({ columns: [value('id')], ...more }).text, RECORDS);
  return rows.map(([, id]) => id);
}

describe('a view as a query', () => {
  it.each([
    [value('big'), 'equals', { kind: 'number', text: '9007199254740993' }, [1]],
    [value('big'), 'differs', { kind: 'number', text: '9007199254740993' }, [2, 3]],
    [value('pay', 'id'), 'equals', "it's", [1]],
    [value('pay', 'id'), 'contains', 'lai', [2]],
    [value('tags', 0), 'equals', 'b', [2]],
    [value('tags'), 'equals', { kind: 'json', text: '["a","b"]' }, [1]],
    [value('ok'), 'equals', true, [2]],
    [value('rowtime'), 'above', 4, [1]],
    [value('odd `name`'), 'equals', 'x', [3]],
    [{ in: 'key', path: ['shop'] }, 'above', 2, [3]],
  ])('keeps the filter %j %s %j', async (field, test, operand, ids) => {
    expect(await idsOf({ filters: [{ field, test, operand }] })).toEqual(ids);
  });

  it('takes a missing field for null', async () => {
    expect(await idsOf({ filters: [{ field: value('big'), test: 'isNull' }] })).toEqual([3]);
  });

  it.each([
    [{ text: 'PLAIN', regex: false, matchCase: false }, [2]],
    [{ text: 'PLAIN', regex: false, matchCase: true }, []],
    [{ text: 'SHOP": \\d\\d', regex: true, matchCase: false }, [3]],
  ])('keeps the search %j', async (search, ids) => {
    expect(await idsOf({ search: { ...search, within: ['key', 'value'] } })).toEqual(ids);
  });

  it('names nested columns by their paths', async () => {
    const { names, rows } = await query(
      view({ columns: [value('pay', 'id'), value('id'), value('tags', 1)] }).text,
      RECORDS,
    );
    expect(names).toEqual(['ROWTIME', 'pay.id', 'id', 'tags[1]']);
    expect(rows[0]).toEqual([0, "it's", 1, 'b']);
  });

  it('declares the headers that it reads', async () => {
    const filters = [{ field: { in: 'header', name: 'trace-id' }, test: 'isNull' }];
    expect(view({ filters }).text).toContain("HEADER('trace-id')");
    expect(await idsOf({ filters })).toEqual([1, 2, 3]);
  });

  it('says what it leaves out', () => {
    const search = { text: 'é', regex: false, matchCase: true, within: ['value', 'headers'] };
    expect(view({ search, uncommitted: true }).omitted).toEqual([
      'The search in headers',
      'Matches that JSON spells with escapes',
      'Uncommitted records',
    ]);
  });
});

describe('a view of untidy records', () => {
  const records = [
    { key: '1001', value: '{"n":5,"ok":true,"at":"2025-01-01T00:00:00Z"}' },
    { key: '007', value: '{"n":"5","ok":"true","at":"soon"}' },
    { key: '7', value: '{"n":1e300,"ok":false}' },
    { key: 'abc', value: '{"n":"many"}' },
    { key: '7', value: 'plain ERROR text' },
    { key: null, value: '[1,2]' },
  ];
  const key = { in: 'key', path: [] };
  const where = (field, test, operand) => ({ filters: [{ field, test, operand }] });

  it.each([
    [where(value('n'), 'equals', 5), [0, 1]],
    [where(value('n'), 'above', 5), [2]],
    [where(value('ok'), 'equals', true), [0, 1]],
    [where(value('at'), 'above', '2025-01-02T00:00:00Z'), [1]],
    [where(key, 'equals', 7), [2, 4]],
    [where(key, 'above', 7), [0]],
    [where(value(), 'contains', 'ERROR'), [4]],
    [where(value(0), 'equals', 1), [5]],
    [{ search: searchFor('ERROR') }, [4]],
  ])('has the rows of its query under %j', async (request, offsets) => {
    const browse = await browseAll(memorySource(records).source, request);
    const { origins } = await query(view(request).text, records, { origins: true });
    expect([await browse.offsets(), origins.map(({ offset }) => Number(offset))]).toEqual([offsets, offsets]);
  });
});
