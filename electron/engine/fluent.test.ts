// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are ksql's variables
import { describe, expect, it } from 'vitest';
import { sampleFields } from './sample-fields.ts';
import { memorySource } from './testing/memory-source.ts';
import { at, query, rowsOf } from './testing/query.ts';

const ORDERS = [at(1, { item: 'a', price: 1, tags: ['x'] }), at(2, { item: 'bb', price: 2, tags: [] })];
const fluent = (text, request = {}, options = {}) =>
  query(text, ORDERS, { ...options, request: { language: 'fluent', ...request } });
const spanOf = (text, part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });

describe('a run of Fluent', () => {
  it('takes the chosen chain with what it rests on, past half-written ones', async () => {
    const chosen = "from('dear').select(d => d.item)";
    const text = `const least = 1\nfrom('t').where(\ncreateStream('dear').as(from('t').where(o => o.price > least))\n${chosen}\nfrom(`;
    const { rows, declarations } = await fluent(text, { span: spanOf(text, chosen) });
    expect(rows).toEqual([['bb']]);
    expect(declarations[0].text).toMatch(/^CREATE STREAM dear AS\nSELECT \*\nFROM t\nWHERE price > 1/);
  });

  it('never writes for an earlier insert that is not chosen', async () => {
    const text = "insertInto('t', { item: 'c' })\nfrom('t').select(o => o.item)";
    const written = [];
    const { rows } = await fluent(text, { span: spanOf(text, "from('t').select(o => o.item)") }, { written });
    expect([rows, written]).toEqual([[['a'], ['bb']], []]);
  });

  it("loads the functions that it names, and knows a saved declaration's columns", async () => {
    const declarations = ["CREATE STREAM s (`item` STRING, tags ARRAY<STRING>) WITH (KAFKA_TOPIC='t');"];
    const text =
      "from('s').select(o => ({ a: o.item.length, b: o.tags.length, c: timestampToString(o.rowTime, 'yyyy', 'UTC') }))";
    expect((await fluent(text, { declarations })).rows).toEqual([
      [1, 1, '1970'],
      [2, 0, '1970'],
    ]);
  });

  it('points its errors and failures into the Fluent text', async () => {
    const text = "from('t').select(o => nope(o.item))";
    await expect(fluent(text)).rejects.toMatchObject({ span: { start: text.indexOf('nope') } });
    const { problems } = await fluent("from('t').select(o => cast<int>(o.item))");
    expect(problems[0].cause).toContain('in cast<int>(o.item).');
    await expect(fluent('const a = 1')).rejects.toThrow('There is no statement to run.');
  });

  it('sends its result to a topic', async () => {
    const written = [];
    await fluent("from('t').select(o => ({ item: o.item })).take(1)", { toTopic: 'out' }, { written });
    expect(written.map(({ value }) => Object.values(JSON.parse(Buffer.from(value).toString())))).toEqual([['a']]);
  });

  it('has the fields of its topic listed', async () => {
    const request = { text: "from('t').take(1)", language: 'fluent' };
    const fields = await sampleFields(request, memorySource(ORDERS, {}).source, new AbortController().signal);
    expect(fields.map(({ path }) => path)).toEqual(['item', 'price', 'tags']);
  });
});

it("has the request's variables defined, until the text defines them anew", async () => {
  const request = { variables: { least: '1', shown: 'price' } };
  const text = "DEFINE shown = 'item'; SELECT ${shown} FROM t WHERE price > ${LEAST};";
  expect(await rowsOf(text, ORDERS, { request })).toEqual([['bb']]);
  expect((await fluent("from('t').where(o => dynamic('price > ${least}')).select(o => o.item)", request)).rows).toEqual(
    [['bb']],
  );
});
