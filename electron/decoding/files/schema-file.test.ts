import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lowerLimit } from '../../results/testing/limits.ts';
import { compileSchema } from '../../serdes/schemas.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { bytesCell, decodeAll, decoderFor, framed, hex, jsonCell } from '../testing/decoding.ts';
import { readSchemaFile } from './schema-file.ts';

/** Writes the files, and reads the first. */
function readFirstOf(files: Record<string, string | Buffer | object>) {
  const folder = tempFolder();
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof contents === 'string' || Buffer.isBuffer(contents);
    writeFileSync(join(folder, name), isRaw ? contents : JSON.stringify(contents));
  }
  return readSchemaFile(join(folder, Object.keys(files)[0]));
}

const record = (name: string, fields: Record<string, unknown>) => ({
  type: 'record',
  name,
  fields: Object.entries(fields).map(([field, type]) => ({ name: field, type })),
});
const proto = (body: string) => `syntax = "proto3";\npackage acme;\n${body}`;
const TWO_MESSAGES = proto('message First { int32 a = 1; } message Second { int32 b = 1; }');
const cellsOf = async (payloads: Buffer[], choice) => (await decoderFor(payloads, { choice })).cells();

describe('an Avro file', () => {
  it('is read with a byte order mark, CRLF and comments, under any extension, and takes named types from beside it', async () => {
    const order = JSON.stringify(record('acme.Order', { id: 'long', to: ['null', 'PostalAddress'] }), null, 2);
    const choice = await readFirstOf({
      'order.json': `\ufeff// An "order\r\n${order.replaceAll('\n', '\r\n')}\r\n\r\n`,
      'postal-address.avsc': record('acme.PostalAddress', { zone: 'geo.Zone' }),
      'geo.Zone.avsc': { type: 'enum', name: 'geo.Zone', symbols: ['N', 'S'] },
    });
    expect(await cellsOf([hex('04 02 02')], choice)).toEqual([jsonCell('{"id":2,"to":{"zone":"S"}}')]);
  });

  it('decodes bare and framed records, and lets the sample settle one that is both', async () => {
    const choice = await readFirstOf({ 'a.avsc': record('A', { n: 'int', tail: { type: 'array', items: 'int' } }) });
    expect(await decodeAll([hex('02 00'), framed(7, '04 00'), hex('02 00 00')], { choice })).toEqual([
      { cell: jsonCell('{"n":1,"tail":[]}'), format: 'avro' },
      { cell: jsonCell('{"n":2,"tail":[]}'), format: 'avro', schemaId: 7 },
      { cell: bytesCell(hex('020000')), format: 'bytes', fault: 'The value ends with 1 byte left over.' },
    ]);

    const raw = await readFirstOf({ 'raw.avsc': '"bytes"' });
    expect(await cellsOf([framed(7, '01'), framed(7, '02')], raw)).toEqual(['AQ==', 'Ag==']);
    expect(await cellsOf([framed(7, '01'), hex('02')], raw)).toEqual(['AAAAAAcB', 'Ag==']);
  });
});

describe('a Protobuf file', () => {
  it('finds imports from a root above it, and passes over those in comments or only for options', async () => {
    const choice = await readFirstOf({
      'acme/orders/order.proto': proto(`import "acme/money.proto"; // import "gone.proto";
        import "google/protobuf/timestamp.proto"; import "validate/validate.proto";
        message Order { Money total = 1; message Line {} }`),
      'acme/money.proto': proto("// Old line ends.\rimport public 'unit.proto'; message Money { Unit unit = 1; }"),
      'acme/unit.proto': proto('enum Unit { NONE = 0; EUR = 1; }'),
    });
    expect(choice.messages).toEqual(['acme.Order', 'acme.Order.Line']);
    expect(choice.schema.references.map(({ name }) => name)).toEqual(['unit.proto', 'acme/money.proto']);
    expect(await cellsOf([hex('0a02 0801')], choice)).toEqual([jsonCell('{"total":{"unit":"EUR"}}')]);
  });

  it('reads by the chosen message, unless the indexes of framed records name several', async () => {
    const choice = { ...(await readFirstOf({ 'two.proto': TWO_MESSAGES })), message: 'acme.Second' };
    const [a, b] = [jsonCell('{"a":7}'), jsonCell('{"b":7}')];
    expect(await cellsOf([hex('0807'), framed(7, '00 0807')], choice)).toEqual([b, b]);
    expect(await cellsOf([framed(7, '00 0807'), framed(7, '0202 0807')], choice)).toEqual([a, b]);
    await expect(cellsOf([], { ...choice, message: 'Third' })).rejects.toMatchObject({
      message: 'two.proto has no message "Third".',
      hint: 'It has acme.First, acme.Second.',
    });
  });
});

describe('a JSON Schema file', () => {
  it('tells files of one name apart, ends a cycle, and keeps long numbers', async () => {
    const choice = await readFirstOf({
      'order.json': `{"$id":"https://example.com/order.json","type":"object","properties":{
        "id":{"$ref":"common.json#/$defs/id"},"to":{"$ref":"geo%20data/address.json"},"n":{"maximum":9007199254740993}}}`,
      'common.json': { $defs: { id: { type: 'integer' } } },
      'geo data/address.json': {
        type: 'object',
        properties: { zip: { $ref: 'common.json' }, of: { $ref: '../order.json' } },
      },
      'geo data/common.json': { type: 'string' },
    });
    expect(choice.schema.text).toContain('9007199254740993');
    const codec = (await compileSchema(choice.schema)).codec();
    const fitting = '{"id":1,"to":{"zip":"a","of":{"id":2}}}';
    expect(String(codec.encode(fitting))).toBe(fitting);
    expect(() => codec.encode('{"to":{"zip":1}}')).toThrow('zip');
    expect(() => codec.encode('{"to":{"of":{"id":"a"}}}')).toThrow('id');
    expect(await cellsOf([Buffer.from('{}'), framed(7, '7b7d')], choice)).toEqual([jsonCell('{}'), jsonCell('{}')]);
  });
});

it.each([
  [{ 'a.avsc': Buffer.from('\ufeff"long"', 'utf16le') }, 'is not UTF-8 text'],
  [{ 'a.avsc': Buffer.from('"long"', 'utf16le') }, 'is not UTF-8 text'],
  [{ 'a.avsc': '\n' }, 'is empty'],
  [{ 'a.avsc': '{\n/* a */ "type": "int",\n}' }, 'at line 3, column 1'],
  [{ 'a.avsc': record('A', { b: 'Nowhere' }) }, 'Nowhere'],
  [{ 'a.avsc': ' '.repeat(9 * 2 ** 20) }, 'limit on schema file size'],
  [{ 'a.txt': TWO_MESSAGES }, 'needs the extension .proto'],
  [{ 'a.proto': proto('import "money.proto"; message A { Money m = 1; }') }, 'money.proto'],
  [{ 'a.proto': proto('enum E { A = 0; }') }, 'declares no message'],
  [{ 'a.json': { $ref: 'b.json' } }, 'refers to "b.json"'],
])('refuses a file that cannot be used (%#)', async (files, words) => {
  const { message, hint } = await readFirstOf(files).catch((error) => error);
  expect(`${message} ${hint}`).toContain(words);
});

it('refuses a file that imports more than the limit, however indirectly', async () => {
  lowerLimit('schemaReferences', 1);
  const importing = (name) => proto(`import "${name}.proto"; message From_${name} {}`);
  const files = { 'a.proto': importing('b'), 'b.proto': importing('c'), 'c.proto': TWO_MESSAGES };
  await expect(readFirstOf(files)).rejects.toThrow('limit on references of a schema');
});
