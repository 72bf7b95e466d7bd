import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { typeName } from '../../../shared/types.ts';
import { blocksOfLines } from '../../network/lines.ts';
import { FrameReader } from './frames.ts';
import { parseSchema } from './schema.ts';
import { drain, header, row } from './testing/scripted.ts';

async function read(chunks: Iterable<Buffer>) {
  const reader = new FrameReader();
  async function* batches() {
    for await (const block of blocksOfLines(Readable.from(chunks))) yield reader.read(block);
  }
  return { ...(await drain({ batches: batches() })), ending: reader.ending };
}

const number = (text: string) => ({ kind: 'number', text });
const json = (text: string) => ({ kind: 'json', text });

describe('cells', () => {
  it.each([
    ['BIGINT', '9007199254740993', number('9007199254740993')],
    ['BIGINT', '-9223372036854775808', number('-9223372036854775808')],
    ['DECIMAL(6, 2)', '12.50', number('12.50')],
    ['DECIMAL(30, 9)', '123456789012345678901.000000001', number('123456789012345678901.000000001')],
    ['DOUBLE', '1.0E10', 1e10],
    ['DOUBLE', '-0.0', -0],
    ['DOUBLE', '"NaN"', Number.NaN],
    ['DOUBLE', '"-Infinity"', Number.NEGATIVE_INFINITY],
    ['STRING', '"NaN"', 'NaN'],
    ['STRING', '"09:05"', '09:05'],
    ['STRING', String.raw`"a\n\"]}},"`, 'a\n"]}},'],
    ['BYTES', '"AP8="', { kind: 'bytes', hex: '00ff' }],
    ['BYTES', '""', { kind: 'bytes', hex: '' }],
    ['TIMESTAMP', '"2031-03-04T09:05:00.120"', '2031-03-04T09:05:00.120'],
    ['TIMESTAMP', '-1', '1969-12-31T23:59:59.999'],
    ['DATE', '"2031-03-04"', '2031-03-04'],
    ['TIME', '"09:05"', '09:05:00'],
    ['STRUCT<`A` TIME>', 'null', null],
    ['ARRAY<BIGINT>', '[9007199254740993,null]', json('[9007199254740993,null]')],
    ['ARRAY<TIME>', '["09:05",null]', json('["09:05:00",null]')],
    ['ARRAY<STRING>', '["a, b" ,"c d"]', json('["a, b","c d"]')],
    ['STRUCT<`é` STRING, `T` DATE>', '{"é": "ü", "T": 0}', json('{"é":"ü","T":"1970-01-01"}')],
    ['ARRAY<DOUBLE>', '[1.0,"NaN"]', json('[1,"NaN"]')],
    [
      'STRUCT<`TS` TIMESTAMP, `D` DATE, `in` STRUCT<`T` TIME>, `N` BIGINT>',
      '{"TS":86400120,"D":365,"in":{"T":32700001},"N":86400120}',
      json('{"TS":"1970-01-02T00:00:00.120","D":"1971-01-01","in":{"T":"09:05:00.001"},"N":86400120}'),
    ],
    ['STRUCT<`A` ARRAY<DECIMAL(10, 2)>>', '{"A":[12.5,1.25E7,1.0E-7]}', json('{"A":[12.50,12500000.00,0.0000001]}')],
    ['STRUCT<`M` MAP<INTEGER, DATE>>', '{"M":[[7,0],[8,null]]}', json('{"M":{"7":"1970-01-01","8":null}}')],
    ['MAP<INTEGER, STRING>', '[]', json('{}')],
    ['MAP<STRING, DATE>', '{"__proto__":1}', json('{"__proto__":"1970-01-02"}')],
    ['BYTES', '"not base64!"', 'not base64!'],
    ['GEOMETRY', '{"x":1.10}', json('{"x":1.10}')],
  ])('reads the %s %s', async (type, written, cell) => {
    const spaced = `{ "row": { "columns": [ ${written} ], "tombstone": null }, "header": null },\r\n`;
    const { rows } = await read([Buffer.from(header(`\`C\` ${type}`) + row(written) + spaced)]);
    expect(rows).toEqual([[cell], [cell]]);
  });
});

describe('a schema', () => {
  it('keeps awkward names, at every depth, and marks keys and headers', () => {
    const fields = parseSchema(
      "`a, b` STRING KEY, `KEY` STRUCT<`x>y` MAP<STRING, ARRAY<INTEGER>>, `e` STRUCT< >>, `q``t` DECIMAL(6, 2), `H` BYTES HEADER('a, ''b)'), `ALL` ARRAY<BYTES> HEADERS",
    );
    expect(fields.map(({ name, type, role }) => [name, typeName(type), role])).toEqual([
      ['a, b', 'STRING', 'key'],
      ['KEY', 'STRUCT<x>y MAP<STRING, ARRAY<INT>>, e STRUCT<>>', undefined],
      ['q`t', 'DECIMAL(6, 2)', undefined],
      ['H', 'BYTES', 'header'],
      ['ALL', 'ARRAY<BYTES>', 'header'],
    ]);
  });

  it.each(['', '`A`', '`A` ARRAY<STRING', '`A` STRING `B` STRING'])('is refused where it is %j', (text) => {
    expect(() => parseSchema(text)).toThrow('cannot read the columns');
  });
});

describe('frames', () => {
  const anyRow = fc.record({
    text: fc.string({ unit: 'binary' }),
    id: fc.bigInt(2n ** 53n, 2n ** 63n),
    gone: fc.boolean(),
  });
  const frame = ({ text, id, gone }) =>
    `{"row":{"columns":[${JSON.stringify(text)},${id},[[1]]]${gone ? ',"tombstone":true' : ''}}}`;
  const start = header('`é` STRING, `ID` BIGINT, `A` ARRAY<ARRAY<INTEGER>>');
  const cells = ({ text, id }) => [text, number(String(id)), json('[[1]]')];

  it('are read alike wherever the chunks are cut', async () => {
    const endings = fc.constantFrom(
      [']', 'end'],
      [',\n]\n', 'end'],
      [',\n\n\n{"finalMessage":"Limit Reached"}]', 'limit'],
    );
    const property = fc.asyncProperty(
      fc.array(anyRow, { minLength: 1 }),
      endings,
      fc.infiniteStream(fc.integer({ min: 1, max: 40 })),
      async (rows, [last, kind], sizes) => {
        const body = Buffer.from(start + rows.map(frame).join(',\n') + last);
        const chunks = [];
        for (let at = 0; at < body.length; at += chunks.at(-1).length)
          chunks.push(body.subarray(at, at + sizes.next().value));
        const tombstones = rows.flatMap(({ gone }, index) => (gone ? [index] : []));
        expect(await read(chunks)).toEqual({ rows: rows.map(cells), tombstones, ending: { kind } });
      },
    );
    await fc.assert(property, { seed: 5 });
  });

  it('have no ending, and no row that was not sent, when the body stops at any byte', async () => {
    const rows = ['a]', '"}}]', 'é😀'].map((text, index) => ({ text, id: 2n ** 60n, gone: index === 1 }));
    const body = Buffer.from(`${start}${rows.map(frame).join(',\n')}]`);
    for (let length = 1; length < body.length; length++) {
      const found = await read([body.subarray(0, length)]);
      expect(found.ending, `at ${length}`).toBeUndefined();
      expect(found.rows).toEqual(rows.slice(0, found.rows.length).map(cells));
    }
  });

  it.each([
    ['too few values', row(''), /1 column, but a row has 0/],
    ['too many values', row('1,2'), /1 column, but a row has 2/],
    ['broken JSON', row('tru'), /cannot be read/],
    ['bytes that are not UTF-8', row('"\xff"'), /not valid UTF-8/],
    ['a page of HTML', '<html>\n', /not a JSON object/],
  ])('stop at %s, after the rows before', async (_, line, message) => {
    const { rows, ending } = await read([Buffer.from(header('`A` STRING') + row('"a"') + line + row('"b"'), 'latin1')]);
    expect(rows).toEqual([['a']]);
    expect(ending.error.message).toMatch(message);
  });

  it('are refused past the limit on a row', async () => {
    const { error } = await read(new Array(129).fill(Buffer.alloc(2 ** 20, 'a')));
    expect(error).toMatchObject({ code: 'LIMIT', message: expect.stringMatching(/A row from the server/) });
  });
});
