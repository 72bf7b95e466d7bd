import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fuzzing } from '../../shared/testing/fuzz.ts';
import { unlessClearlyRefused } from '../../shared/testing/mutations.ts';
import { blocksOfLines } from '../network/lines.ts';
import { damaged, jsonObjectText, parsedObject } from '../serdes/testing/json-texts.ts';
import { recordsIn } from '../sources/testing/records.ts';
import { openContent } from './content.ts';
import { visitRows } from './csv/rows.ts';
import { openRecords } from './open-records.ts';
import { quietPass } from './records.ts';

const { signal } = new AbortController();
const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });

async function* inChunks(bytes, sizes) {
  for (let at = 0, turn = 0; at < bytes.length; at += sizes[turn++ % sizes.length])
    yield bytes.subarray(at, at + sizes[turn % sizes.length]);
}

async function read(label, bytes, sizes = [bytes.length], format?) {
  const file = { name: 't', path: label, format };
  const broken = [];
  const pass = { ...quietPass(signal), broken: (_, { position }) => broken.push(position), defer() {} };
  const content = await openContent(file, { label, chunks: () => inChunks(bytes, sizes) }, signal);
  const values = [];
  for await (const batch of (await openRecords(file, content, pass)).batches(pass))
    values.push(...recordsIn([batch]).map(({ value }) => value));
  return { values, broken };
}

it('gives the values of a JSON file as they were written, wherever its chunks end', async () => {
  const property = fc.asyncProperty(fc.array(jsonObjectText), cuts, async (texts, sizes) => {
    for (const whole of [`[${texts.join(' ,\n')}]`, texts.join('')])
      expect(await read('t', Buffer.from(whole), sizes, 'json')).toEqual({ values: texts, broken: [] });
    const lines = texts.map((text) => text.replaceAll('\r\n', ''));
    expect((await read('t', Buffer.from(lines.join('\r\n\n')), sizes, 'ndjson')).values).toEqual(lines);
  });
  await fc.assert(property, fuzzing(60));
});

it('gives the rows of a CSV file as csv-parse does, wherever its chunks end', async () => {
  const quoted = fc.string({ unit: fc.constantFrom('a', 'é', '""', ',', '\n', '\r\n', '\r', ' ', '\ufeff') });
  const cell = fc.oneof(
    fc.stringMatching(/^[aé1 ]*$/),
    quoted.map((text) => `"${text}"`),
  );
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 4 }));
  const property = fc.asyncProperty(rows, fc.constantFrom('\n', '\r\n'), cuts, async (written, end, sizes) => {
    const bytes = Buffer.from(written.join(end));
    const found = [];
    const dialect = { delimiter: ',', newline: '\n' };
    for await (const _ of visitRows(inChunks(bytes, sizes), dialect, 't', ({ cells }) => found.push(cells)));
    expect(found).toEqual(parse(bytes, { relax_column_count: true, record_delimiter: end }));
  });
  await fc.assert(property, fuzzing(200));
});

it('reads a damaged file alike wherever its chunks end, into sound JSON, or clearly refuses it', async () => {
  const cell = fc.constantFrom(
    '',
    'a',
    '1',
    '1,5',
    '1.5',
    '-',
    '1e999',
    '01/02/2026',
    '25:00',
    'true',
    '"',
    '"a\n"',
    '__proto__',
  );
  const table = fc
    .tuple(
      fc.array(fc.array(cell, { maxLength: 4 })),
      fc.constantFrom(',', ';', '\t'),
      fc.constantFrom('\n', '\r\n', '\r'),
    )
    .map(([rows, delimiter, end]) => rows.map((row) => row.join(delimiter)).join(end));
  const items = fc.array(jsonObjectText, { maxLength: 3 });
  const files = fc.oneof(
    fc.tuple(fc.constant('csv'), damaged(table)),
    fc.tuple(fc.constant('json'), damaged(items.map((texts) => `[${texts}]`))),
    fc.tuple(
      fc.constant('changes'),
      damaged(
        items.map((texts) =>
          texts.map((text, n) => `{"${n % 2 ? 'delete' : 'insert'}":${text.replaceAll('\r\n', '')}}`).join('\n'),
        ),
      ),
    ),
  );
  const property = fc.asyncProperty(files, cuts, async ([format, bytes], sizes) => {
    const whole = await unlessClearlyRefused('', () => read('t', bytes, undefined, format));
    expect(await unlessClearlyRefused('', () => read('t', bytes, sizes, format))).toEqual(whole);
    expect(whole?.values.filter((value) => !parsedObject(Buffer.from(`{"v":${value}}`))) ?? []).toEqual([]);
  });
  await fc.assert(property, fuzzing(200));
});

it("regroups a server's chunks into whole lines", async () => {
  const property = fc.asyncProperty(
    fc.string({ unit: fc.constantFrom('a', 'é', '\n'), size: 'medium' }),
    cuts,
    async (text, sizes) => {
      const blocks = [];
      for await (const block of blocksOfLines(inChunks(Buffer.from(text), sizes))) blocks.push(block.toString());
      expect(blocks.join('')).toBe(text);
      expect(blocks.slice(0, -1).filter((block) => !block.endsWith('\n'))).toEqual([]);
    },
  );
  await fc.assert(property, fuzzing(100));
});
