import { expect, it } from 'vitest';
import { memorySource } from '../engine/testing/memory-source.ts';
import { AUTO, browseAll } from './testing/browsing.ts';

const VALUES = [
  '{"n":9007199254740993}',
  '{"n":9007199254740992}',
  '{"n":1.10}',
  '{"n":"caf\\u00e9"}',
  '{"n":null}',
  '{"N":1}',
  null,
  '{"n":"1.1"}',
  '{"n":[true,{"a.b":"x\\/y"}]}',
];
const number = (text) => ({ kind: 'number', text });

it.each([
  ['equals', number('9007199254740993'), [0]],
  ['above', number('9007199254740992'), [0]],
  ['below', number('1.1000000000000000000001'), [2, 7]],
  ['equals', 1.1, [2, 7]],
  ['equals', '1.1', [7]],
  ['equals', 'café', [3]],
  ['differs', 'café', [0, 1, 2, 4, 5, 6, 7, 8]],
  ['above', 'b', [3]],
  ['contains', 'x/y', [8]],
  ['isNull', undefined, [4, 5, 6]],
  ['isNotNull', undefined, [0, 1, 2, 3, 7, 8]],
  ['equals', 'x/y', [8], ['n', 1, 'a.b']],
  ['equals', true, [8], ['n', 0]],
])('keeps the records where n %s %j', async (test, operand, expected, path = ['n']) => {
  const { source } = memorySource(VALUES.map((value) => ({ value })));
  const { offsets } = await browseAll(source, { filters: [{ field: { in: 'value', path }, test, operand }] });
  expect(await offsets()).toEqual(expected);
});

it('counts a record that it cannot decode, and does not take it for one that differs', async () => {
  const { source } = memorySource([{ value: '{"n":1}' }, { value: '{"n":' }]);
  const { offsets, host } = await browseAll(source, {
    filters: [{ field: { in: 'value', path: ['n'] }, test: 'differs', operand: 2 }],
    decoders: { ...AUTO, value: { kind: 'json' } },
  });
  expect(await offsets()).toEqual([0]);
  expect(host.problems()).toMatchObject([{ cause: 'Value: Invalid JSON: it ends too early.' }]);
});
