import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { damaged, jsonObjectText, parsedObject } from '../../serdes/testing/json-texts.ts';
import { query } from '../testing/query.ts';

it('reads each record of a run as JSON.parse does, whatever it has learnt from those before', async () => {
  // Few texts, so that later records lead the scanner along the ways of earlier ones.
  const records = fc
    .array(jsonObjectText, { minLength: 1, maxLength: 3 })
    .chain((texts) => fc.array(damaged(fc.constantFrom(...texts)), { minLength: 4, maxLength: 12 }));
  const text = 'SELECT TO_JSON_STRING(`a`), TO_JSON_STRING(`é`) FROM t;';
  const property = fc.asyncProperty(records, async (values) => {
    const all = [Buffer.from('{"a":{},"é":{}}'), ...values];
    const request = { decoders: [{ key: { kind: 'auto' }, value: { kind: 'json' } }] };
    const { rows, counts } = await query(
      text,
      all.map((value) => ({ value })),
      { request },
    );
    const expected = all.map(parsedObject).filter(Boolean);
    expect(rows.map(([a, e]) => [JSON.parse(a), JSON.parse(e)])).toEqual(
      expected.map(({ a = null, é = null }) => [a, é]),
    );
    expect(counts.undecodable).toBe(all.length - expected.length);
  });
  await fc.assert(property, fuzzing(100));
});
