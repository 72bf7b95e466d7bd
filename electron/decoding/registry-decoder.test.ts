import { createHash } from 'node:crypto';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { registryForTest } from '../registry/testing/double.ts';
import { SchemaReader } from './schema-reader.ts';
import { batchWith, bytesCell, decodeAll, decoderFor, framed, hex, int64, jsonCell } from './testing/decoding.ts';

const ORDER = { type: 'record', name: 'Order', fields: [{ name: 'id', type: 'long' }] };
const PROTO = `syntax = "proto3";
  message First { int32 a = 1; }
  enum Skipped { NONE = 0; }
  message Second { int32 b = 1; }
  message Third { enum Inner { ZERO = 0; } message Nested { int32 c = 1; } }`;
const SOON = { timeout: 20_000, interval: 100 };

const inHeader = (header: Buffer, bytes: Buffer | null, side = 'value') => ({
  bytes,
  headers: [[`__${side}_schema_id`, header] as const],
});
const noise = (n: number) => createHash('sha1').update(String(n)).digest();

describe('decoding by a registry', () => {
  it('reads each record of a mixed topic by the schema that it names', async () => {
    const { double, registry } = await registryForTest();
    const avro = double.register('t-Order', ORDER).id;
    const proto = double.register('t-First', PROTO, { schemaType: 'PROTOBUF' }).id;
    const json = double.register('t-Note', { type: 'object' }, { schemaType: 'JSON' }).id;
    const raw = double.register('t-raw', '"bytes"').id;
    const note = '{"n":9007199254740993}';
    const sample = [
      framed(avro, '8280808080808020'),
      framed(proto, '00 0807'),
      framed(json, Buffer.from(note).toString('hex')),
      framed(raw, 'ff00'),
      null,
      '{"plain":1}',
    ];
    const { decoder, read } = await decoderFor(sample, { registry });
    expect(decoder.kind).toBe('registry');
    expect(await read()).toEqual([
      { cell: jsonCell('{"id":9007199254740993}'), format: 'avro', schemaId: avro },
      { cell: jsonCell('{"a":7}'), format: 'protobuf', schemaId: proto },
      { cell: jsonCell(note), format: 'json-schema', schemaId: json },
      { cell: '/wA=', format: 'avro', schemaId: raw },
      { cell: null, format: 'null' },
      { cell: jsonCell('{"plain":1}'), format: 'json' },
    ]);
    expect(double.requests).toHaveLength(4);
    expect(decoder.prepare(batchWith('value', sample))).toBeUndefined();
  });

  it('follows Protobuf indexes that are short, long and nested, in a prefix or a header', async () => {
    const { double, registry } = await registryForTest();
    const { id, guid } = double.register('t-value', PROTO, { schemaType: 'PROTOBUF' });
    const paths = ['00', '02 00', '02 02', '04 04 00'];
    const expected = ['{"a":7}', '{"a":7}', '{"b":7}', '{"c":7}'].map(jsonCell);
    const byGuid = (path: string) => hex(`01 ${guid.replaceAll('-', '')} ${path}`);
    for (const frame of [
      (path: string) => framed(id, `${path} 0807`),
      (path: string) => inHeader(framed(id, path), hex('0807')),
      (path: string) => inHeader(byGuid(path), hex('0807')),
      (path: string) => byGuid(`${path} 0807`),
    ]) {
      expect(await (await decoderFor(paths.map(frame), { registry })).cells()).toEqual(expected);
    }
    const [empty, none] = await decodeAll([inHeader(byGuid('00'), hex('')), framed(id, '02 12 0807')], { registry });
    expect(empty).toMatchObject({ format: 'protobuf', schemaId: guid });
    expect(none).toMatchObject({ format: 'bytes', fault: expect.stringContaining('message') });
  });

  it('decodes a topic that turns from JSON to Avro after the sample, in either framing', async () => {
    const { double, registry } = await registryForTest();
    const { id } = double.register('t-value', ORDER);
    const { decoder, cells } = await decoderFor(['{"id":1}'], { registry });
    expect(double.requests).toEqual([]);
    // 7b is an opening brace as well as Avro's -62.
    const later = [inHeader(framed(id, ''), hex('7b'))];
    expect(decoder.isVerbatim(batchWith('value', later))).toBe(false);
    expect(await cells(later)).toEqual([jsonCell('{"id":-62}')]);
    expect(await cells([framed(id, '04')])).toEqual([jsonCell('{"id":2}')]);
  });

  it('holds every caller until a late guess is made', async () => {
    const { double, registry } = await registryForTest();
    double.register('other-key', '"long"', { id: 7 });
    const { cells } = await decoderFor([], { side: 'key', registry });
    const keys = [int64(127_966_209)];
    expect(await Promise.all([cells(keys), cells(keys)])).toEqual([[127_966_209], [127_966_209]]);
  });

  it('shows the bytes and the cause for what is too long, too short or of an unknown schema', async () => {
    const { double, registry } = await registryForTest();
    const { id } = double.register('t-value', ORDER);
    const faulty = [framed(id, '02 4142'), framed(id, ''), framed(999, '02')];
    const { decoder, read } = await decoderFor([framed(id, '02')], { registry });
    expect(await read(faulty)).toEqual([
      { cell: bytesCell(faulty[0]), format: 'bytes', schemaId: id, fault: 'The value ends with 2 bytes left over.' },
      { cell: bytesCell(faulty[1]), format: 'bytes', schemaId: id, fault: expect.any(String) },
      {
        cell: bytesCell(faulty[2]),
        format: 'bytes',
        schemaId: 999,
        fault: expect.stringContaining('no schema with the id 999'),
      },
    ]);
    expect(decoder.awaitsRegistry).toBe(false);
  });

  it('says that framed records need a registry when none is set', async () => {
    for (const sample of [
      [framed(42, '08 68696869')],
      [framed(42, '04 6869')],
      [framed(42, '02'), hex('ff'), 'text'],
    ]) {
      const [decoded] = await decodeAll(sample);
      expect(decoded).toMatchObject({ format: 'bytes', schemaId: 42, fault: expect.stringContaining('has none set') });
    }
  });

  it('keeps decoding other schemas when one is forbidden or invalid', async () => {
    const { double, registry } = await registryForTest();
    const [secret, broken, open] = ['"int"', '"Missing"', '"long"'].map((text, n) => double.register(`s${n}`, text).id);
    const { read } = await decoderFor([], { registry, choice: { kind: 'registry' } });
    double.misbehave({ status: 403, body: { error_code: 40301, message: 'Denied' } }, 1);
    expect(await read([framed(secret, '02')])).toMatchObject([{ fault: expect.stringContaining('403') }]);
    expect(await read([framed(broken, '02')])).toMatchObject([{ fault: expect.stringContaining('Missing') }]);
    expect(await read([framed(open, '02')])).toMatchObject([{ cell: 1 }]);
  });

  it.each([
    ['noise', (n: number) => Buffer.concat([hex('00'), noise(n)])],
    ['a counter', (n: number) => Buffer.concat([int64(n * 2 ** 22), hex('ffff')])],
  ])(
    'asks little about binary values that begin with 0 and hold %s, and still finds a schema in use',
    async (_, make) => {
      const { double, registry } = await registryForTest({ firstId: 900_000 });
      const { id } = double.register('t-value', ORDER);
      const batches = Array.from({ length: 10 }, (_, batch) =>
        Array.from({ length: 500 }, (_, n) => make(batch * 500 + n)),
      );
      const { cells } = await decoderFor(batches[0], { registry });
      for (const batch of batches) expect(await cells(batch)).toEqual(batch.map(bytesCell));
      expect(double.requests.length).toBeLessThan(60);
      expect(await cells(Array(50).fill(framed(id, '02')))).toEqual(Array(50).fill(jsonCell('{"id":1}')));
    },
  );
});

describe('a registry that is away', () => {
  it.each([
    ['is down', 'refused the connection'],
    ['hangs', 'has not answered'],
  ])(
    'gives bytes with the cause while it %s, without waiting again, and values once it is back',
    async (how, cause) => {
      const { double, registry } = await registryForTest();
      const payloads = [framed(double.register('t-value', ORDER).id, '02')];
      if (how === 'hangs') double.misbehave('hang');
      else await double.stop();

      const { decoder, read, cells } = await decoderFor(payloads, { registry });
      expect(await read()).toMatchObject([{ cell: bytesCell(payloads[0]), fault: expect.stringContaining(cause) }]);
      expect([decoder.kind, decoder.awaitsRegistry]).toEqual(['registry', true]);
      const waits = Array.from({ length: 50 }, (_, n) => decoder.prepare(batchWith('value', [framed(n + 1, '02')])));
      expect(waits.filter(Boolean).length).toBeLessThan(2);

      double.recover();
      await double.restart();
      await vi.waitFor(async () => expect(await cells()).toEqual([jsonCell('{"id":1}')]), SOON);
      expect(decoder.awaitsRegistry).toBe(false);
    },
  );
});

it('does not blame the registry for the time that a schema takes to compile', async () => {
  const { double, registry } = await registryForTest();
  const payloads = [framed(double.register('t-value', ORDER).id, '02')];
  const { compile } = SchemaReader;
  const slow = vi.spyOn(SchemaReader, 'compile').mockImplementation(async (schema) => {
    await vi.advanceTimersByTimeAsync(10_000);
    return compile(schema);
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'performance'] });
  onTestFinished(() => {
    vi.useRealTimers();
    slow.mockRestore();
  });
  const { cells } = await decoderFor(payloads, { registry });
  expect([await cells(), slow.mock.calls.length]).toEqual([[jsonCell('{"id":1}')], 1]);
});

describe('an 8-byte key that looks framed', () => {
  // The number 127,966,209, and the Avro long 10,000 under the id 7.
  const AMBIGUOUS = hex('00 00000007 a09c01');
  const keysOf = async (keys: Buffer[], registry?) => (await decoderFor(keys, { side: 'key', registry })).cells();

  it.each([
    ['t-key', 10_000],
    ['acme.Id', 10_000],
    [':.staging:t-key', 10_000],
    ['other-key', 127_966_209],
    ['t-value', 127_966_209],
  ])('with its id under the subject %s is %d', async (subject, expected) => {
    const { double, registry } = await registryForTest();
    double.register(subject, '"long"', { id: 7 });
    expect(await keysOf([AMBIGUOUS], registry)).toEqual([expected]);
  });

  it('is a number if its id is unknown, if a byte would be left over, or if there is no registry', async () => {
    const { double, registry } = await registryForTest();
    double.register('t-key', '"long"', { id: 7 });
    expect(await keysOf([int64(50_000_000)], registry)).toEqual([50_000_000]);
    expect(await keysOf([AMBIGUOUS, hex('00 00000007 020000')], registry)).toEqual([127_966_209, 117_571_584]);
    expect(await keysOf([AMBIGUOUS])).toEqual([127_966_209]);
  });

  it('is a number, with no request, beside one that shows the id 0', async () => {
    const { double, registry } = await registryForTest();
    double.register('t-key', '"long"', { id: 7 });
    expect(await keysOf([int64(5), AMBIGUOUS], registry)).toEqual([5, 127_966_209]);
    expect(double.requests).toEqual([]);
  });

  it('is framed beside keys of other lengths, and bare under a header', async () => {
    const { double, registry } = await registryForTest();
    double.register('other-key', '"long"', { id: 7 });
    expect(await keysOf([AMBIGUOUS, framed(7, '02')], registry)).toEqual([10_000, 1]);
    const { id } = double.register('t-key', '"double"');
    expect(
      await decodeAll([inHeader(framed(id, ''), hex('000000000000f83f'), 'key')], { side: 'key', registry }),
    ).toMatchObject([{ cell: 1.5 }]);
  });

  it.each([
    [7, 10_000, 'registry'],
    [8, 127_966_209, 'int64'],
  ])(
    'stays bytes while the registry is down, and is settled once it is back with the id %d',
    async (id, value, kind) => {
      const { double, registry } = await registryForTest();
      double.register('t-key', '"long"', { id });
      await double.stop();
      const { decoder, read, cells } = await decoderFor([AMBIGUOUS], { side: 'key', registry });
      expect(await read()).toMatchObject([{ cell: bytesCell(AMBIGUOUS), fault: expect.stringContaining('refused') }]);
      await double.restart();
      await vi.waitFor(async () => expect(await cells()).toEqual([value]), SOON);
      expect(decoder.kind).toBe(kind);
    },
  );
});
