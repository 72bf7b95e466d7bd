import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addExact, parseExact } from '../../../../shared/values/exact.ts';
import { ExactSum } from './exact-sum.ts';

it('equals adding one by one, whatever the scales', () => {
  const numbers = fc.stringMatching(/^-?(0|[1-9]\d{0,16})(\.\d{1,16})?$/).map(parseExact);
  const property = fc.property(fc.array(numbers), (values) => {
    const sum = new ExactSum();
    for (const value of values) sum.add(value);
    expect(sum.result()).toEqual(values.reduce(addExact, 0));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('wraps a declared INT as ksqlDB does', () => {
  const sum = new ExactSum(32);
  for (const value of [2147483647, 1]) sum.add(value);
  expect(sum.result()).toBe(-2147483648);
});
