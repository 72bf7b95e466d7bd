import { Decimal } from 'decimal.js';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addExact, compareExact, exactText, multiplyExact, parseExact } from './exact.ts';

const Reference = Decimal.clone({ precision: 200 });
const numbers = fc.stringMatching(/^-?(0|[1-9]\d{0,19})(\.\d{1,19})?$/);

it('computes as long decimal arithmetic does, and gives each value one form', () => {
  const property = fc.property(numbers, numbers, (left, right) => {
    const [one, other] = [parseExact(left), parseExact(right)];
    const reference = new Reference(left);
    expect(exactText(addExact(one, other))).toBe(reference.plus(right).toFixed());
    expect(multiplyExact(one, other)).toEqual(parseExact(reference.times(right).toFixed()));
    expect(compareExact(one, other)).toBe(reference.cmp(right));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it('refuses a number that no arithmetic could finish with', () => {
  expect(['1e999999999', '1e-1001', '9'.repeat(1001)].map(parseExact)).toEqual([undefined, undefined, undefined]);
});
