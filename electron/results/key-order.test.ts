import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compareCells } from './key-order.ts';

const exact = (text) => ({ kind: 'number', text });

it('orders every kind of cell', () => {
  const ascending = [
    ...[undefined, null, false, true],
    ...[-Infinity, exact('-1e999'), exact('-9007199254740993'), -9007199254740992, -2, 0, exact('1e-999')],
    ...[0.1, exact('0.10000000000000000001'), 2, exact('9.50'), 10, 9007199254740992, exact('9007199254740993')],
    ...[exact('1e999'), Infinity, Number.NaN],
    ...['', '10', '9', 'Z', 'a', 'ab', 'é', '\uff5e', '😀'],
    ...[
      { kind: 'json', text: '[1]' },
      { kind: 'bytes', hex: '00' },
      { kind: 'bytes', hex: 'ff' },
    ],
  ];
  const signs = (compare) => ascending.map((a, i) => ascending.map((b, j) => Math.sign(compare(a, b, i, j))));
  expect(signs((a, b) => compareCells(a, structuredClone(b)))).toEqual(signs((_a, _b, i, j) => i - j));
});

it('takes two spellings of one number as equal', () => {
  expect(compareCells(1.1, exact('1.10'))).toBe(0);
});

it('orders text as its UTF-8 bytes', () => {
  const text = fc.string({ unit: 'binary', maxLength: 3 });
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(Math.sign(compareCells(a, b))).toBe(Buffer.compare(Buffer.from(a), Buffer.from(b)));
    }),
    { seed: 1, numRuns: 500 },
  );
});
