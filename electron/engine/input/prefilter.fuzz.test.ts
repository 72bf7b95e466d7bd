import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { spellingOf } from '../../serdes/testing/json-texts.ts';
import { query } from '../testing/query.ts';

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
