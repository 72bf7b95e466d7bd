import { expect, it } from 'vitest';
import { categoryOf, comparePositions, linkTarget, parsePosition } from './events.ts';

it.each([
  ['C:9007199254740993/P:9007199254740991', { commit: 9007199254740993n, prepare: 9007199254740991n }],
  [' 7 / 5 ', { commit: 7n, prepare: 5n }],
  ['7', { commit: 7n, prepare: 7n }],
  ['5/7', undefined],
  ['-1', undefined],
  ['9223372036854775808', undefined],
  ['', undefined],
])('reads the position "%s"', (text, position) => {
  expect(parsePosition(text)).toEqual(position);
});

it('orders positions by commit, and then by prepare', () => {
  const order = (a: string, b: string) => comparePositions(parsePosition(a), parsePosition(b));
  expect([order('9007199254740993/1', '9007199254740992'), order('7/5', '7/6'), order('7', '7')]).toEqual([1, -1, 0]);
});

it('takes a category up to the first dash', () => {
  expect(['order-1-a', 'order', '-1', '$ce-order'].map(categoryOf)).toEqual(['order', undefined, undefined, undefined]);
});

it("takes a link's stream from after the first @", () => {
  const target = (type: string, data: string) => linkTarget({ type, data: new TextEncoder().encode(data) });
  expect(target('$>', '12@заказ@1')).toEqual({ stream: 'заказ@1', revision: 12n });
  expect([target('$>', 'x@a'), target('Noted', '1@a')]).toEqual([undefined, undefined]);
});
