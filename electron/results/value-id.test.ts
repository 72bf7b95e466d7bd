import { expect, it } from 'vitest';
import { shownSchema } from '../../shared/calls/profiles.ts';
import { measure } from './row-filters.ts';
import { idOfRef, refOfId, valueId } from './value-id.ts';

const NOT_FINITE = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

it.each([
  ...NOT_FINITE,
  1.5,
  true,
  '',
  'NaN',
  'long'.repeat(60),
  { kind: 'number', text: '9007199254740993' },
  { kind: 'json', text: '{}' },
  { kind: 'bytes', hex: 'ff'.repeat(150) },
])('gives for value %# a filter that can be saved, and finds the value again', (cell) => {
  const filter = { column: { name: 'a', nth: 0 }, test: 'is', value: refOfId(valueId(cell)) };
  const shown = shownSchema.parse({ sort: [], filters: [filter] });
  const saved = shownSchema.parse(JSON.parse(JSON.stringify(shown)));
  expect(idOfRef(saved.filters[0].value)).toBe(valueId(cell));
});

it.each(NOT_FINITE)('gives %d no place in a histogram', (cell) => {
  expect(measure(refOfId(valueId(cell)).cell, 'number')).toBeUndefined();
});
