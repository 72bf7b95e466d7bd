import { expect, it } from 'vitest';
import { conditionTest } from './conditions.ts';

const digits = (text) => ({ kind: 'number', text });
const BIG = digits('9007199254740993');
const NEAR = digits('9007199254740992');
const PRICE = digits('7.00');
const [NOON, OFFSET, MICRO] = ['2024-03-01T12:00:00Z', '2024-03-01T13:00:00+01:00', '2024-03-01T12:00:00.0004Z'];
const CELLS = [undefined, null, true, 7, PRICE, BIG, NEAR, Number.NaN, '007', '10', 'Paid', '', NOON, OFFSET, MICRO];

it.each([
  ['equals', '7', [7, PRICE]],
  ['equals', '007', [7, PRICE, '007']],
  ['equals', '9007199254740993', [BIG]],
  ['equals', 'true', [true]],
  ['equals', '', ['']],
  ['equals', '2024-03-01 12:00', [NOON, OFFSET]],
  ['differs', 'Paid', CELLS.filter((cell) => cell !== 'Paid')],
  ['above', '9007199254740992', [BIG]],
  ['above', '7', [BIG, NEAR, '10']],
  ['above', NOON, [MICRO]],
  ['atMost', '7', [7, PRICE, '007']],
  ['atLeast', 'P', ['Paid']],
  ['below', '7.0000000000000000001', [7, PRICE, '007']],
  ['between', '8', ['10']],
  ['contains', 'AI', ['Paid']],
  ['startsWith', '9007', [BIG, NEAR]],
  ['matches', '^P.*d$', ['Paid']],
  ['isNull', '', [undefined, null]],
])('%s %j', async (test, text, passing) => {
  expect(CELLS.filter(await conditionTest({ test, operand: { text }, upTo: { text: '10' } }))).toEqual(passing);
});

it('refuses a faulty pattern, and is not held up by one that would backtrack', async () => {
  const matching = (text) => conditionTest({ test: 'matches', operand: { text } });
  await expect(matching('(')).rejects.toMatchObject({ code: 'INVALID_QUERY' });
  expect((await matching('^(a+)+$'))(`${'a'.repeat(5000)}!`)).toBe(false);
});

it.each([
  ['contains', 'ΣΊΣ', 'ΣΊΣΥΦΟΣ', true],
  ['startsWith', 'ΣΊΣ', 'σίσυφος', true],
  ['contains', 'MÜLLER', { kind: 'json', text: '{"name":"M\\u00fcller"}' }, true],
  ['contains', 'a/b', { kind: 'json', text: '["a\\/b"]' }, true],
  ['contains', '"id": 1, "name": "Mü', { kind: 'json', text: '{"id":1,"name":"M\\u00fcller"}' }, true],
  ['contains', '"tags": [1, 2]', { kind: 'json', text: '{"tags":[1,2]}' }, true],
  ['contains', '{ "id": 1 }', { kind: 'json', text: '[{"id":1}]' }, true],
  ['contains', 'id": ', { kind: 'json', text: '{"id":1}' }, true],
  ['contains', 'h, 3", "b": "c, 4', { kind: 'json', text: '{"a":"Smith, 3","b":"c, 4"}' }, true],
  ['contains', 'yes, "', { kind: 'json', text: '{"a":"yes,","b":1}' }, false],
  ['contains', 'a, b', { kind: 'json', text: '["a,b"]' }, false],
  ['contains', 'ü', 'M\\u00fcller', false],
])('%s %j of %j is %s', async (test, text, cell, holds) => {
  expect((await conditionTest({ test, operand: { text } }))(cell)).toBe(holds);
});
