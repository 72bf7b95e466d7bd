import { describe, expect, it } from 'vitest';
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
