import fc from 'fast-check';
import { expect, it } from 'vitest';
import { headerDrafts, originalOf, parseTimestamp, payloadDraft } from './forms.ts';
import { indentJson } from './indent-json.ts';
import { applyEdit, asShown } from './line-breaks.ts';

const utf8 = (text) => new TextEncoder().encode(text);
const json = (text) => ({ kind: 'json', text });
const original = (value) => originalOf({ value, headers: [] }, 'value', undefined);

it('sends the bytes of what was not touched, or was changed back', () => {
  const bytes = new Uint8Array([0, 0, 0, 0, 7, 2]);
  const first = original({ bytes, format: 'avro', schemaId: 7, cell: json('{"n":9007199254740993}') });
  expect(first.text).toBe('{\n  "n": 9007199254740993\n}');
  expect(payloadDraft('value', { format: first.format, text: first.text }, first)).toEqual({ kind: 'bytes', bytes });
  expect(payloadDraft('value', { ...first, text: '{}' }, first)).toMatchObject({ kind: 'edited', text: '{}', bytes });
});

it.each([
  [{ bytes: new Uint8Array([0xc3, 0x28]), format: 'bytes', cell: {} }, 'hex', 'c3 28'],
  [{ bytes: utf8('\ufeffa\r\n'), format: 'text', cell: '' }, 'text', '\ufeffa\r\n'],
  [{ bytes: utf8('{ "d": 1.10 }'), format: 'json', cell: json('{"d":1.10}') }, 'json', '{ "d": 1.10 }'],
  [
    { bytes: new Uint8Array(8), format: 'int64', cell: { kind: 'number', text: '9007199254740993' } },
    'int64',
    '9007199254740993',
  ],
  [{ bytes: new Uint8Array(16), format: 'uuid', cell: 'u' }, 'uuidBytes', 'u'],
  [{ bytes: new Uint8Array([0, 1]), format: 'avro', fault: 'Down.', cell: {} }, 'hex', '00 01'],
  [{ bytes: null, format: 'null', cell: null }, 'null', ''],
])('shows %j for editing', (value, kind, text) => {
  expect(original(value)).toMatchObject({ format: { kind }, text });
});

it("takes an envelope's schema from the record", () => {
  const bytes = utf8('{ "payload": 1, "schema": { "type": "int64", "default": 9007199254740993 } }');
  const { format } = original({ bytes, format: 'connect', cell: 1 });
  expect(format).toEqual({ kind: 'connect', schema: '{"type":"int64","default":9007199254740993}' });
});

it('shows headers so that their bytes come back', () => {
  const headers = [
    ['a', utf8('x\r\ny')],
    ['a', null],
    ['b', new Uint8Array([0, 0, 0, 3])],
  ];
  expect(headerDrafts({ headers })).toEqual([
    { name: 'a', format: 'text', text: 'x\r\ny' },
    { name: 'a', format: 'null', text: '' },
    { name: 'b', format: 'hex', text: '00 00 00 03' },
  ]);
});

it.each([
  ['a\r\nb', 'a\nb\nc', 'a\r\nb\r\nc'],
  ['a\r\nb\nc\rd', 'a\nB\nc\nd', 'a\r\nB\nc\rd'],
  ['a\r\nb\nc\rd', 'a\nb\nd', 'a\r\nb\nd'],
])('keeps the line breaks of %j through an edit', (text, edited, expected) => {
  expect(applyEdit(text, edited)).toBe(expected);
});

it('always shows what was typed', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', '\r', '\n'), maxLength: 6 });
  const property = fc.property(texts, texts.map(asShown), (text, edited) => {
    expect(asShown(applyEdit(text, edited))).toBe(edited);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it('lays out JSON without touching its strings', () => {
  expect(indentJson('{"a, b":[1.10,{ }],"c":"\\"{"}')).toBe(
    '{\n  "a, b": [\n    1.10,\n    {}\n  ],\n  "c": "\\"{"\n}',
  );
});

it('reads a timestamp as milliseconds, or as a time in its own zone or the local one', () => {
  expect(['', '0', '2024-03-01T12:00:00+02:00', '2024-03-01 14:05:09.120'].map(parseTimestamp)).toEqual([
    undefined,
    0,
    Date.UTC(2024, 2, 1, 10),
    new Date(2024, 2, 1, 14, 5, 9, 120).getTime(),
  ]);
  expect(() => parseTimestamp('2024-02-30')).toThrow('Timestamp: ');
  expect(() => parseTimestamp('1700000000')).toThrow('looks like seconds');
});

it('takes a blank key for none, and a blank value for empty text', () => {
  const blank = { format: { kind: 'text' }, text: '' };
  expect(payloadDraft('key', blank, undefined)).toEqual({ kind: 'bytes', bytes: null });
  expect(payloadDraft('value', blank, undefined)).toMatchObject({ kind: 'typed', text: '' });
});
