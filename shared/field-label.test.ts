import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fieldLabel, parseField } from './field-label.ts';

it.each([
  ['customer.id', { in: 'value', path: ['customer', 'id'] }],
  ['items[0].sku', { in: 'value', path: ['items', 0, 'sku'] }],
  ['value["a.b"]["0"]', { in: 'value', path: ['a.b', '0'] }],
  ['key', { in: 'key', path: [] }],
  ['value.key', { in: 'value', path: ['key'] }],
  ['keys', { in: 'value', path: ['keys'] }],
  ['header trace-id', { in: 'header', name: 'trace-id' }],
])('writes and reads %s', (label, field) => {
  expect(fieldLabel(field)).toBe(label);
  expect(parseField(label)).toEqual(field);
});

it.each(['', 'a..b', 'a[', 'a[01]', 'a b', 'a["\\x"]'])('takes %j for no field', (label) => {
  expect(parseField(label)).toBeUndefined();
});

it('reads back every label', () => {
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('key', 'value', 'header', 'a'));
  const field = fc.oneof(
    fc.record({ in: fc.constantFrom('key', 'value'), path: fc.array(fc.oneof(name, fc.nat(1e6)), { maxLength: 3 }) }),
    fc.record({ in: fc.constant('header'), name }),
  );
  fc.assert(
    fc.property(field, (each) => void expect(parseField(fieldLabel(each))).toEqual(each)),
    { seed: 1, numRuns: 500 },
  );
});
