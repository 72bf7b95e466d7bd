import { expect, it } from 'vitest';
import { compareSubjects } from './differences.ts';
import { recordSubject } from './subject.ts';

const bytes = (text) => (text === null ? null : new TextEncoder().encode(text));
const payload = (text, written = text) => ({
  cell: /^[[{]/.test(text) ? { kind: 'json', text } : text,
  bytes: bytes(written),
});
const record = ({ key = null, value = null, written = value, headers = [] }) =>
  recordSubject('t', {
    partition: 0,
    offset: '0',
    timestamp: 0,
    key: payload(key),
    value: payload(value, written),
    headers: headers.map(([name, text]) => [name, bytes(text)]),
  });
const compare = (title, a, b) => compareSubjects(record(a), record(b), 10).find((part) => part.title === title);
const listed = (...args) =>
  compare(...args).differences.map(({ path, before, after }) => [
    path,
    ...[before, after].map(({ kind, text }) => `${kind} ${text}`),
  ]);

it('lists differences by path, to the last digit', () => {
  const before = '{"id":9007199254740993,"p":1.10,"n":null,"a":[{"x":1},2],"s":"1","same":{"k":[1]}}';
  const after = '{"same":{"k":[1]},"id":9007199254740992,"p":1.1,"a":[{"x":2}],"s":1}';
  expect(listed('Value', { value: before }, { value: after })).toEqual([
    ['id', 'number 9007199254740993', 'number 9007199254740992'],
    ['p', 'number 1.10', 'number 1.1'],
    ['n', 'null NULL', 'missing missing'],
    ['a[0].x', 'number 1', 'number 2'],
    ['a[1]', 'number 2', 'missing missing'],
    ['s', 'text 1', 'number 1'],
  ]);
});

it('tells a tombstone from a JSON null, an empty key from none, and an array from an object', () => {
  expect(listed('Value', { written: 'null' }, {})).toEqual([['', 'null NULL', 'tombstone tombstone']]);
  expect(listed('Key', { key: '' }, {})).toEqual([['', 'empty empty', 'null NULL']]);
  expect(listed('Value', { value: '[]' }, { value: '{}' })).toEqual([['', 'json []', 'json {}']]);
});

it('pairs repeated headers in order', () => {
  expect(
    listed(
      'Headers',
      {
        headers: [
          ['h', 'a'],
          ['h', 'b'],
        ],
      },
      {
        headers: [
          ['h', 'a'],
          ['h', null],
        ],
      },
    ),
  ).toEqual([['h', 'text b', 'null NULL']]);
});

it('does not call records the same when only their bytes or their order of headers differ', () => {
  expect(compare('Value', { value: '[1]' }, { value: '[1]' }).remark).toBeUndefined();
  expect(compare('Value', { value: '[1]' }, { value: '[1]', written: '[ 1 ]' }).remark).toMatch(/bytes differ/);
  const headers = [
    ['a', '1'],
    ['b', '2'],
  ];
  expect(compare('Headers', { headers }, { headers: headers.toReversed() }).remark).toMatch(/another order/);
});

it('shows two long values where they part', () => {
  const [[, before, after]] = listed('Value', { value: `${'x'.repeat(5000)}A` }, { value: `${'x'.repeat(5000)}B` });
  expect([before, after]).toEqual([`text …${'x'.repeat(40)}A`, `text …${'x'.repeat(40)}B`]);
});

it('says when it lists only the first differences', () => {
  const filled = (digit) => ({ value: JSON.stringify(Array(500).fill(digit)) });
  expect(compare('Value', filled(1), filled(2))).toMatchObject({ more: true, differences: { length: 10 } });
});
