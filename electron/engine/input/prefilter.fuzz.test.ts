import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { spellingOf } from '../../serdes/testing/json-texts.ts';
import { query } from '../testing/query.ts';
import { Prefilter } from './prefilter.ts';

const FIRST = '{"n":-1,"mass":0.5,"text":"","part":{"mass":0.5}}';
/** Only a scan notices its fault. */
const BROKEN_INSIDE = '{,}';
/** So large that skipping starts after a few. */
const PADDING = Array(20).fill(FIRST.replace('""', `"${'x'.repeat(1024 * 1024)}"`));

const texts = fc.string({ unit: fc.constantFrom(...'abu0/ é\u20ac😀~'), minLength: 2, maxLength: 9 });
const space = fc.constantFrom('', '', '', ' ', '\n');
const member = (names, values) =>
  fc
    .tuple(
      fc.constantFrom(...names).chain((name) => fc.oneof(fc.constant(`"${name}"`), spellingOf(name))),
      space,
      space,
      values,
    )
    .map(([name, before, after, value]) => `${name}${before}:${after}${value}`);

function records(text) {
  const mass = member(
    ['mass', 'mass', 'MASS', 'maß', 'maſs', 'amass'],
    fc.constantFrom('1', '7', '7.0', '9e0', 'null'),
  );
  const label = member(['text', 'TEXT'], fc.oneof(spellingOf(text), texts.chain(spellingOf), spellingOf('mass')));
  const members = fc.array(fc.oneof(mass, label), { maxLength: 2 });
  const part = member(
    ['part', 'other'],
    members.map((each) => `{${each}}`),
  );
  return fc
    .array(fc.array(fc.oneof(mass, label, part), { maxLength: 3 }), { minLength: 100, maxLength: 100 })
    .map((all) => all.map((each, n) => `{${[`"n":${n}`, ...each]}}`));
}

it('gives the rows that it gives without skipping, however names and texts are spelt', async () => {
  const cases = texts.chain((text) =>
    fc.tuple(
      fc.constantFrom(`text = '${text}'`, `text LIKE '${text}%'`, 'mass > 5', '`mass` = 7', 'part->mass IN (7, 9)'),
      records(text),
    ),
  );
  const property = fc.asyncProperty(cases, async ([where, values]) => {
    const later = [...values, BROKEN_INSIDE].map((value) => ({ value, partition: 1 }));
    const run = (before) => query(`SELECT n FROM t WHERE ${where};`, [FIRST, ...before, ...later]);
    const [skipping, scanning] = [await run(PADDING), await run([])];
    expect([skipping.counts.undecodable, scanning.counts.undecodable]).toEqual([0, 1]);
    expect(skipping.rows).toEqual(scanning.rows);
  });
  await fc.assert(property, { ...fuzzing(12), endOnFailure: true });
});

const sizes = fc.constantFrom('size', 'SIZE', 'box->size', 'BOX->size');
const sizeTests = fc.constantFrom('> 5', '/ 2 = 3', 'IS NULL', 'IN (7, 9)', 'IS DISTINCT FROM 1');
const condition = fc.oneof(
  { weight: 3, arbitrary: fc.tuple(sizes, sizeTests).map((parts) => parts.join(' ')) },
  { weight: 1, arbitrary: fc.constantFrom("text = 'ab'", "TEXT = '77'", "text LIKE 'a%'", "ROWKEY = 'k'") },
);
const statements = fc
  .tuple(
    fc.constantFrom(
      'SELECT n FROM t WHERE ?;',
      'SELECT * FROM t WHERE ? LIMIT 9;',
      'SELECT text, SUM(size) AS total FROM t WHERE ? GROUP BY text EMIT CHANGES;',
      'CREATE STREAM u AS SELECT n, size FROM t WHERE ?; SELECT * FROM u;',
      "CREATE STREAM t (n INT, size INT, text STRING, box STRUCT<size INT>) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON'); SELECT n FROM t WHERE ?;",
    ),
    fc.array(condition, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(' AND ', ' OR '),
  )
  .map(([statement, conditions, junction]) => statement.replace('?', conditions.join(junction)));
const order = fc.record({
  size: fc.constantFrom(1, 1, 7, 7, 9, 6.5, null, undefined),
  text: fc.constantFrom('zz', 'ab', '77', 77, undefined),
  box: fc.record({ size: fc.constantFrom(1, 7, 9) }),
});
const orders = fc
  .array(fc.record({ partition: fc.nat(1), key: fc.constantFrom('j', 'k'), fields: fc.option(order) }), {
    minLength: 40,
    maxLength: 40,
  })
  .map((all) => all.map(({ fields, ...rest }, n) => ({ ...rest, value: fields && JSON.stringify({ n, ...fields }) })));

it('gives the result that it gives without skipping, whatever the query', async () => {
  const pays = vi.spyOn(Prefilter.prototype, 'pays');
  const property = fc.asyncProperty(statements, orders, fc.boolean(), async (text, later, origins) => {
    const run = async (skips) => {
      pays.mockReturnValue(skips);
      const all = ['{"n":-1,"size":1,"text":"zz","box":{"size":1}}', ...later];
      const { rows, types, counts } = await query(text, all, { batchSize: 5, origins });
      return { rows, types, matched: counts.matched };
    };
    expect(await run(true)).toEqual(await run(false));
  });
  await fc.assert(property, { ...fuzzing(80), endOnFailure: true });
});
