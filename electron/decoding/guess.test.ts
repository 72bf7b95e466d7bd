import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { batchWith, bytesCell, decodeAll, decoderFor, hex, int64, jsonCell } from './testing/decoding.ts';

const UUID = '123e4567-e89b-42d3-a456-426614174000';
const PRICE = {
  type: 'bytes',
  name: 'org.apache.kafka.connect.data.Decimal',
  parameters: { scale: '2' },
  field: 'price',
};
const envelope = (payload: object) => JSON.stringify({ schema: { type: 'struct', fields: [PRICE] }, payload });

describe('a guess without a registry', () => {
  it.each([
    ['json', ['{"n": 9007199254740993}', ' [1.10]'], [jsonCell('{"n":9007199254740993}'), jsonCell('[1.10]')]],
    [
      'text',
      ['123', '"a"', '007', 'true', '1e3', 'abcd', 'order-12'],
      ['123', '"a"', '007', 'true', '1e3', 'abcd', 'order-12'],
    ],
    ['text', ['abcd', 'wxyz'], ['abcd', 'wxyz']],
    ['text', ['ABCDEFGH', 'BCDEFGHI'], ['ABCDEFGH', 'BCDEFGHI']],
    ['text', ['\x1b[31mERROR\x1b[0m disk'], ['\x1b[31mERROR\x1b[0m disk']],
    ['text', ['8=FIX.4.4\x019=12\x01'], ['8=FIX.4.4\x019=12\x01']],
    ['hex', ['\n\x02ab\x1b\x01cdefgh'], [bytesCell(Buffer.from('\n\x02ab\x1b\x01cdefgh'))]],
    ['int32', [hex('0000002a'), hex('ffffffff'), hex('00414243')], [42, -1, 0x414243]],
    ['int64', [int64(1), int64(9007199254740993n)], [1, { kind: 'number', text: '9007199254740993' }]],
    ['int64', [int64(1_700_000_000_000), int64(1_700_000_000_001)], [1_700_000_000_000, 1_700_000_000_001]],
    ['double', [hex('3ff8000000000000'), hex('0000000000000000'), hex('c05edd2f1a9fbe77')], [1.5, 0, -123.456]],
    ['uuid', [hex(UUID.replaceAll('-', ''))], [UUID]],
    ['jsonInString', ['"{\\"n\\":9007199254740993}"'], [jsonCell('{"n":9007199254740993}')]],
    ['connect', [envelope({ price: 'BNI=' })], [jsonCell('{"price":12.34}')]],
    ['hex', [hex('fffefdfc')], [bytesCell(hex('fffefdfc'))]],
    ['hex', [hex('000102ff')], [bytesCell(hex('000102ff'))]],
    ['hex', [hex('0801'), hex('08ff01')], [bytesCell(hex('0801')), bytesCell(hex('08ff01'))]],
  ])('is %s for %j', async (kind, sample, expected) => {
    for (const side of ['key', 'value'] as const) {
      const { decoder, cells } = await decoderFor(sample, { side });
      expect(decoder.kind).toBe(kind);
      expect((await cells()).map((cell) => (kind === 'double' ? Number(cell?.text ?? cell) : cell))).toEqual(expected);
    }
  });

  it('takes many binary keys of eight bytes for numbers, however large', async () => {
    const ids = Array.from({ length: 10 }, (_, n) => 1541815603606036480n + BigInt(n));
    const decoded = await decodeAll(ids.map(int64), { side: 'key' });
    expect(decoded.map(({ cell }) => cell)).toEqual(ids.map((id) => ({ kind: 'number', text: String(id) })));
  });

  it.each([['{"a":1}'], ['plain'], [int64(5)], [envelope({ price: 'AQ==' })], ['"[1]"'], [hex('ff')]])(
    'keeps null, empty, the text null and invalid UTF-8 apart after the sample %j',
    async (sampled) => {
      const { read } = await decoderFor([sampled]);
      expect(await read([null, '', 'null', hex('61c328'), '{"a":"\u00e9"', hex('7b2261223a22ff227d')])).toEqual([
        { cell: null, format: 'null' },
        { cell: '', format: 'text' },
        { cell: 'null', format: 'text' },
        { cell: bytesCell(hex('61c328')), format: 'bytes' },
        { cell: '{"a":"é"', format: 'text' },
        { cell: bytesCell(hex('7b2261223a22ff227d')), format: 'bytes' },
      ]);
    },
  );

  it('reads text among number keys as text, even at their size', async () => {
    const { cells } = await decoderFor([int64(1), int64(2), 'abc'], { side: 'key' });
    expect(await cells(['order-12', int64(3)])).toEqual(['order-12', 3]);
  });

  it('unwraps an envelope or a string of JSON that the sample did not show, and nothing that only looks like one', async () => {
    const { cells } = await decoderFor(['{"a":1}']);
    const lookalikes = ['{"schema":"v1","payload":1}', '"[draft] title"'];
    expect(await cells([envelope({ price: 'BNI=' }), '"[1]"', ...lookalikes])).toEqual([
      jsonCell('{"price":12.34}'),
      jsonCell('[1]'),
      jsonCell(lookalikes[0]),
      lookalikes[1],
    ]);
  });

  it('waits for the first payload when the sample has none', async () => {
    const { decoder, cells } = await decoderFor([null], { side: 'key' });
    expect(await cells([int64(7)])).toEqual([7]);
    expect(decoder.kind).toBe('int64');
  });

  it('has nothing to wait for or to rewrite in plain JSON', async () => {
    const { decoder } = await decoderFor(['{"a":1}']);
    const batch = batchWith('value', [
      '{"a":2}',
      null,
      '',
      'text',
      { bytes: Buffer.from('[]'), headers: [['trace', null]] },
    ]);
    expect(decoder.prepare(batch)).toBeUndefined();
    expect(decoder.isVerbatim(batch)).toBe(true);
    expect(decoder.isVerbatim(batchWith('value', ['{}', hex('000000000702')]))).toBe(false);
  });

  it('never throws, and writes on the hot path only what is not verbatim', async () => {
    const starts = fc.constantFrom('', '00', '0000', '00000000', '01', '7b', '227b', '3ff0', '7b22736368656d61223a');
    const payload = fc
      .tuple(starts, fc.uint8Array({ maxLength: 18 }))
      .map(([start, rest]) => Buffer.concat([hex(start), rest]));
    const payloads = fc.array(payload, { maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(payloads, payloads, async (sample, later) => {
        const { decoder } = await decoderFor(sample);
        const batch = batchWith('value', later);
        await decoder.prepare(batch);
        for (const [index, bytes] of later.entries()) {
          const { cell, format, fault } = decoder.decode(batch, index);
          if (format === 'bytes') expect(cell).toEqual(bytesCell(bytes));
          if (format === 'text') expect(Buffer.from(String(cell))).toEqual(bytes);
          const output = new JsonOutput();
          if (fault) expect(() => decoder.transcode(batch, index, output)).toThrow(Undecodable);
          else expect(decoder.transcode(batch, index, output) === undefined).toBe(output.length === 0);
          if (decoder.isVerbatim(batch)) expect([fault, output.length]).toEqual([undefined, 0]);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe('a chosen decoder', () => {
  it.each([
    ['json', '123', { cell: 123, format: 'json' }],
    ['json', '"a"', { cell: 'a', format: 'json' }],
    ['json', 'null', { cell: 'null', format: 'text' }],
    ['json', '007', { cell: '007', format: 'text', fault: expect.stringContaining('Invalid JSON') }],
    ['text', '{"a": 1}', { cell: '{"a": 1}', format: 'text' }],
    ['text', hex('c328'), { cell: bytesCell(hex('c328')), format: 'bytes', fault: expect.stringContaining('UTF-8') }],
    ['hex', 'hi', { cell: bytesCell(hex('6869')), format: 'bytes' }],
    ['int32', 'abcd', { cell: 0x61626364, format: 'int32' }],
    ['int32', int64(1), { cell: bytesCell(int64(1)), format: 'bytes', fault: expect.stringContaining('4 bytes') }],
    ['int64', int64(-(2n ** 63n)), { cell: { kind: 'number', text: '-9223372036854775808' }, format: 'int64' }],
    ['float', hex('3dcccccd'), { cell: 0.1, format: 'float' }],
    ['double', hex('7ff8000000000000'), { cell: 'NaN', format: 'double' }],
    ['uuid', UUID, { cell: UUID, format: 'uuid' }],
    ['connect', '{"a":1}', { cell: jsonCell('{"a":1}'), format: 'json', fault: expect.stringContaining('envelope') }],
    ['registry', 'plain', { cell: 'plain', format: 'text', fault: expect.stringContaining('no schema id') }],
  ] as const)('reads as %s the payload %j', async (kind, payload, expected) => {
    expect(await decodeAll([payload, null], { choice: { kind } })).toEqual([expected, { cell: null, format: 'null' }]);
  });
});

it('does not take doubles for integers because the first was zero', async () => {
  const { read } = await decoderFor([int64(0)]);
  expect(await read([hex('3ff8000000000000')])).toMatchObject([{ cell: 1.5, format: 'double' }]);
});
