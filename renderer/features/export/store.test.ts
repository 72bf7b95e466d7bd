import { expect, it } from 'vitest';
import { isPartial } from './store.ts';

it.each([
  ['sql', 'live', 'stopped', true],
  ['sql', 'live', 'done', false],
  ['ksql', 'present', 'stopped', true],
  ['ksql', 'live', 'stopped', false],
])('tells whether %s up to "%s" that is %s was cut short', (language, end, phase, expected) => {
  const query = { language, range: { from: { kind: 'start' }, to: { kind: end } } };
  expect(isPartial({ kind: 'query', query, status: { phase: { kind: phase } } })).toBe(expected);
});
