import avro from 'avsc';
import fc from 'fast-check';
import protobuf from 'protobufjs';
import { expect, it } from 'vitest';
import { cellText } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import { fuzzing } from '../../shared/testing/fuzz.ts';
import { registryForTest } from '../registry/testing/double.ts';
import { codecOf, faultOf } from '../serdes/testing/codecs.ts';
import { BINARY_PIECES, damaged, JSON_PIECES } from '../serdes/testing/damage.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { decoderFor, framed } from './testing/decoding.ts';

const AVRO = {
  type: 'record',
  name: 'R',
  fields: [
    { name: 'n', type: 'int' },
    { name: 's', type: 'string' },
    { name: 'ok', type: 'boolean' },
    { name: 'list', type: { type: 'array', items: 'int' } },
    { name: 'colour', type: { type: 'enum', name: 'Colour', symbols: ['RED', 'BLUE'] } },
    { name: 'next', type: ['null', 'R'] },
  ],
};
const PROTO = `syntax = "proto3"; message First {}
  message R { sint32 n = 1; string s = 2; bool ok = 3; repeated int32 list = 4; R next = 6; }`;

const { value } = fc.letrec((tie) => ({
  value: fc.record({
    n: fc.integer(),
    s: fc.string({ unit: 'binary' }),
    ok: fc.boolean(),
    list: fc.array(fc.integer(), { maxLength: 3 }),
    colour: fc.constantFrom('RED', 'BLUE'),
    next: fc.option(tie('value'), { freq: 2, maxDepth: 2 }),
  }),
}));

/** Riffle keeps a string that is not UTF-8 as bytes, where the others replace what they cannot read. */
const asTheyWould = (_, each) => (each?.$base64 ? Buffer.from(each.$base64, 'base64').toString() : each);

/** Damages payloads, and the framing after their id. `check` gets each that decodes, and its value. */
async function fuzz(schema, schemaType, encode, check) {
  // Loading the format's library must not use up the decoder's patience with the registry.
  await codecOf(schemaType, schema);
  const { double, registry } = await registryForTest();
  const prefix = framed(double.register('t-value', schema, { schemaType }).id, '');
  const { read } = await decoderFor([], { registry, choice: { kind: 'registry' } });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(damaged(value.map(encode), BINARY_PIECES), async (payload) => {
      const bytes = Buffer.concat([prefix, payload]);
      const [{ cell, fault }] = await read([bytes]);
      seen.add(fault === undefined);
      if (fault === undefined) check(payload, JSON.parse(cellText(cell), asTheyWould));
      else expect([cell.hex, fault]).toEqual([bytes.toString('hex'), expect.stringMatching(/^[A-Z].+\.$/)]);
    }),
    fuzzing(1000),
  );
  expect(seen.size).toBe(2);
}

it('reads damaged Avro as avsc does, or shows its bytes with a cause', async () => {
  const theirs = avro.Type.forSchema(AVRO);
  await fuzz(
    AVRO,
    'AVRO',
    (each) => theirs.toBuffer(each),
    (payload, ours) => {
      expect(ours).toEqual(JSON.parse(JSON.stringify(theirs.fromBuffer(payload))));
    },
  );
});

it('reads damaged Protobuf as protobufjs does, or shows its bytes with a cause', async () => {
  const theirs = protobuf.parse(PROTO).root.lookupType('R');
  const indexes = Buffer.from([2, 2]);
  const encode = (each) => Buffer.concat([indexes, theirs.encode(each).finish()]);
  await fuzz(PROTO, 'PROTOBUF', encode, (payload, ours) => {
    // protobufjs heeds no wire type, and replaces a message that it should merge, so fields of the top level are compared.
    const known = JSON.stringify(ours, ['n', 's', 'ok', 'list', 'next']);
    if (!payload.subarray(0, 2).equals(indexes) || known !== JSON.stringify(ours)) return;
    let message;
    try {
      message = theirs.decode(payload.subarray(2));
    } catch (error) {
      // Riffle keeps such a string as bytes.
      if (error.code === 'ERR_ENCODING_INVALID_ENCODED_DATA') return;
      throw error;
    }
    const { n, s, ok, list } = theirs.toObject(message, { defaults: true });
    expect(ours).toMatchObject({ n, s, ok, list });
  });
});

it.each([
  ['AVRO', JSON.stringify(AVRO), ['"R"', '"fixed","size":1e9', '"bytes","logicalType":"decimal","scale":1e9']],
  ['PROTOBUF', PROTO, [';', '=', 'map<R,R>', 'oneof o {', 'import "x";', '/*', 'message M {'.repeat(5000)]],
  ['JSON', '{"type":"object","properties":{"a":{"$ref":"#"},"b":{"type":["array"],"items":{"enum":[1]}}}}', ['#/a']],
])('compiles a damaged %s schema, or says what is wrong with it', async (type, text, pieces) => {
  const schema = damaged(fc.constant(Buffer.from(text)), [...JSON_PIECES, ...pieces]);
  await fc.assert(
    fc.asyncProperty(schema, fc.uint8Array(), async (bytes, payload) => {
      const codec = await codecOf(type, bytes.toString()).catch(
        (error) => void expect(error instanceof RiffleError || error instanceof Undecodable).toBe(true),
      );
      if (codec) expect(faultOf(codec, payload)).not.toBe('');
    }),
    fuzzing(200),
  );
});
