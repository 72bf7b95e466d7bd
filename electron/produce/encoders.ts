import type { SchemaFile, SchemaText, Side } from '../../shared/decoding.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Encoding } from '../../shared/produce.ts';
import {
  readIndexes,
  readSchemaId,
  SCHEMA_ID_HEADER,
  schemaIdHeader,
  schemaIdSize,
  writeFraming,
} from '../registry/framing.ts';
import type { Registry } from '../registry/registry.ts';
import type { Codec, CompiledSchema } from '../serdes/codec.ts';
import { encodeEnvelope } from '../serdes/connect/envelope.ts';
import { openJson } from '../serdes/json/tokens.ts';
import { checkJson } from '../serdes/json/tree.ts';
import { PRIMITIVES } from '../serdes/primitives.ts';
import { compileSchema } from '../serdes/schemas.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { RecordHeader } from '../sources/record-batch.ts';

export interface Encoder {
  encode(json: string): Buffer;
  /** Of an encoder that names a schema id: what the header for it holds, or `null` where the id is a prefix. */
  readonly header?: Buffer | null;
  readonly example?: string;
  readonly messages?: readonly string[];
}

/** Names the part of the input that an error is about, as in "Key: …". */
export function faultIn(part: string, error: unknown): unknown {
  if (error instanceof Undecodable) return new RiffleError('INVALID_RECORD', `${part}: ${error.cause}`);
  return error instanceof RiffleError ? new RiffleError(error.code, `${part}: ${error.message}`, error) : error;
}

function needRegistry(registry: Registry | undefined): Registry {
  if (registry) return registry;
  throw new RiffleError('REGISTRY', 'This connection has no schema registry.', {
    hint: 'Add one to the connection, or use a schema file.',
  });
}

/** The registry is only read: no schema is ever registered. */
export async function openEncoder(
  encoding: Encoding,
  registry: Registry | undefined,
  signal: AbortSignal,
): Promise<Encoder> {
  switch (encoding.kind) {
    case 'json':
      return { encode: checkedJson };
    case 'uuidBytes':
      return { encode: (json) => Buffer.from(String(PRIMITIVES.uuid.encode(json)).replaceAll('-', ''), 'hex') };
    case 'connect':
      if (encoding.schema.trim() === '') {
        throw new RiffleError('INVALID_SCHEMA', 'The envelope has no schema.', {
          hint: 'Give the "schema" member of one of its records.',
        });
      }
      return { encode: (json) => encodeEnvelope(json, encoding.schema) };
    case 'file': {
      const compiled = await compileSchema(encoding.schema);
      const codec = compiled.codec(indexesOf(compiled, encoding.message));
      return { encode: (json) => codec.encode(json), example: codec.example, messages: namesOf(compiled) };
    }
    case 'registry': {
      const { subject, version, message, framing } = encoding;
      const { id, guid, schema } = await needRegistry(registry).version(subject, version, signal);
      const compiled = await compileSchema(schema);
      const indexes = indexesOf(compiled, message);
      const frame = writeFraming(framing === 'header' ? (guid ?? id) : id, indexes);
      const codec = compiled.codec(indexes);
      return { ...framed(codec, frame, framing === 'header'), example: codec.example, messages: namesOf(compiled) };
    }
    default:
      return PRIMITIVES[encoding.kind];
  }
}

interface Original {
  readonly side: Side;
  readonly topic: string;
  readonly bytes: Buffer;
  readonly headers: readonly RecordHeader[];
  readonly file?: SchemaFile;
  /** It has no id, however its bytes begin. */
  readonly bare?: boolean;
}

/** Writes as a record was written: by its own schema, which `file` may stand for, and with its own framing. */
export async function encoderLike(
  original: Original,
  registry: Registry | undefined,
  signal: AbortSignal,
): Promise<Encoder> {
  const { side, topic, bytes, headers, file, bare } = original;
  if (file && bare) {
    const compiled = await compileSchema(file.schema);
    return editOf(compiled.codec(indexesOf(compiled, file.message)), bytes);
  }
  const header = schemaIdHeader(headers, side);
  const id = readSchemaId(header ?? bytes);
  if (id === undefined) throw new RiffleError('INVALID_RECORD', 'The original record names no schema.');
  const schema = file?.schema ?? (await needRegistry(registry).schema(id, `${topic}-${side}`, signal));
  const { codec, frame } = await ownFraming(schema, header ?? bytes, file?.message);
  return framed(editOf(codec, header ? bytes : bytes.subarray(frame.length)), frame, header !== undefined);
}

function editOf(codec: Codec, payload: Buffer): Encoder {
  return { encode: (json) => codec.encode(json, payload) };
}

/** The framing that opens `bytes`, and the codec that it picks out of its schema. Throws `Undecodable`. */
export async function ownFraming(
  schema: SchemaText,
  bytes: Buffer,
  message?: string,
): Promise<{ codec: Codec; frame: Buffer }> {
  const compiled = await compileSchema(schema);
  const idEnd = schemaIdSize(readSchemaId(bytes) ?? 0);
  const path = schema.type === 'PROTOBUF' ? readIndexes(bytes, idEnd, bytes.length) : undefined;
  const indexes = message === undefined ? path?.indexes : indexesOf(compiled, message);
  return { codec: compiled.codec(indexes), frame: bytes.subarray(0, path?.end ?? idEnd) };
}

/** A consumer believes the header before the prefix, so one that is left from another schema must go. */
export function withFraming(
  headers: readonly RecordHeader[],
  side: Side,
  { header }: Encoder,
): readonly RecordHeader[] {
  const present = schemaIdHeader(headers, side);
  if (header === undefined || (header && present ? header.equals(present) : !header && !present)) return headers;
  const others = headers.filter(([name]) => name !== SCHEMA_ID_HEADER[side]);
  return header ? [...others, [SCHEMA_ID_HEADER[side], header]] : others;
}

function framed(codec: Encoder, frame: Buffer, inHeader: boolean): Encoder {
  return inHeader
    ? { header: frame, encode: (json) => codec.encode(json) }
    : { header: null, encode: (json) => Buffer.concat([frame, codec.encode(json)]) };
}

/** Only Protobuf has messages. */
function namesOf({ messages }: CompiledSchema): string[] {
  return messages.map(({ name }) => name);
}

function indexesOf(compiled: CompiledSchema, message: string | undefined): readonly number[] | undefined {
  const { messages } = compiled;
  const found = message === undefined ? messages[0] : messages.find(({ name }) => name === message);
  if (found || message === undefined) return found?.indexes;
  throw new RiffleError('INVALID_SCHEMA', `The schema has no message "${message}".`, {
    hint: `It has ${namesOf(compiled).join(', ') || 'none'}.`,
  });
}

function checkedJson(json: string): Buffer {
  // By way of text, which refuses half of a surrogate pair.
  const bytes = PRIMITIVES.text.encode(JSON.stringify(json));
  checkJson(openJson(bytes), 0);
  return bytes;
}
