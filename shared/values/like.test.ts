import fc from 'fast-check';
import { expect, it } from 'vitest';
import { likeMatcher } from './like.ts';

it('agrees with a regular expression', () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  const property = fc.property(text('a', 'b', '😀', '%', '_'), text('a', 'b', '😀'), (pattern, subject) => {
    const reference = new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u');
    expect(likeMatcher(pattern)(subject)).toBe(reference.test(subject));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

it('takes an escaped wildcard as itself', () => {
  expect(['5%', '50'].map(likeMatcher('5!%', '!'))).toEqual([true, false]);
});

it('finishes on a pattern that would hang a regular expression', () => {
  expect(likeMatcher(`${'%a'.repeat(50)}b`)('a'.repeat(10_000))).toBe(false);
});
