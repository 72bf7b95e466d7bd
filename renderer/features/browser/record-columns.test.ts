import { expect, it } from 'vitest';
import { recordColumns } from './record-columns.ts';

const whole = (side) => ({ in: side, path: [] });
const COLUMNS = [
  ...['Timestamp', 'Partition', 'Offset'].map((name) => ({ name })),
  { name: 'Key', field: whole('key') },
  { name: 'a', field: { in: 'value', path: ['a'] } },
  { name: 'Value', field: whole('value') },
  { name: 'Headers' },
];
const row = (cells, origin, shortened) => ({
  cells: [0, 0, 0, ...cells, undefined],
  origin: { headers: [], ...origin },
  shortened,
});
const shown = (each, search) =>
  recordColumns(COLUMNS, { search, decoders: { key: { kind: 'auto' } } }, () => {})
    .filter(({ context }) => !context)
    .map((column) => column.display(each));

it('tells a tombstone from a null, a missing field and the text null', () => {
  const kinds = (each) =>
    shown(each)
      .slice(0, 3)
      .map(({ kind }) => kind);
  expect(kinds(row([null, undefined, null], { tombstone: true }))).toEqual(['null', 'tombstone', 'tombstone']);
  expect(kinds(row(['', undefined, null]))).toEqual(['empty', 'missing', 'null']);
  expect(kinds(row(['null', null, 'x']))).toEqual(['text', 'null', 'text']);
});

it('gives no length for a value of which it has only the start', () => {
  expect(shown(row(['k', 1, 'x'.repeat(9000)], {}, [5]))[2]).toEqual({
    kind: 'text',
    text: 'x'.repeat(400),
    shortened: true,
  });
});

it('shows headers in order, with repeats, nulls and bytes', () => {
  const headers = [
    ['h', 'null'],
    ['h', null],
    ['b', { kind: 'bytes', hex: 'ff' }],
  ];
  expect(shown(row(['k', 1, 'v'], { headers }))[3].text).toBe('h: "null", h: null, b: 0xff');
});

it('starts a cell near a match that would be out of sight', () => {
  const search = { text: 'a.b', regex: false, matchCase: false, within: ['value'] };
  expect(shown(row(['k', 1, `aXb${'-'.repeat(900)}A.B`]), search)[2].text).toBe(`…${'-'.repeat(20)}A.B`);
});

it('puts no cell under the wrong heading while a row lacks a new column', () => {
  expect(shown(row(['k', 'v'])).map(({ text }) => text)).toEqual(['k', '', 'v', '']);
});

it('gives the key and the value each its own cause', () => {
  const faulty = row(['k', 1, 'v'], { fault: 'Key: Too short. Value: No such schema.' });
  const columns = recordColumns(COLUMNS, { decoders: { key: { kind: 'int32' } } }, () => {});
  expect(columns.flatMap((column) => column.flags?.(faulty) ?? []).map(({ cause }) => cause)).toEqual([
    'Too short.',
    'No such schema.',
  ]);
});

it('does not call a field missing from a value that could not be decoded', () => {
  expect(shown(row(['k', undefined, 'v'], { fault: 'Value: No such schema.' }))[1].text).toBe('unknown');
  expect(shown(row(['k', undefined, 'v'], { fault: 'Key: Too short.' }))[1].text).toBe('missing');
});
