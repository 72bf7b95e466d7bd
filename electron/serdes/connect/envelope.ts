import { isUtf8 } from 'node:buffer';
import { RiffleError } from '../../../shared/errors.ts';
import type { SqlType } from '../../../shared/types.ts';
import type { JsonOutput } from '../json/output.ts';
import { readString } from '../json/strings.ts';
import { CLOSE_OBJECT, COMMA, JsonSyntax, OPEN_OBJECT } from '../json/syntax.ts';
import { checkJson, parseSchemaJson, parseValue, printJson } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { compilePart } from './compile.ts';
import type { ConnectPart } from './part.ts';
import { Rewriter } from './rewriter.ts';

const MAX_CACHED_BYTES = 8 * 1024 * 1024;
const NOT_AN_ENVELOPE = new Undecodable('The value is not a Kafka Connect envelope of "schema" and "payload".');

interface KnownSchema {
  readonly bytes: Buffer;
  /** Absent if it is no Connect schema. */
  readonly part: ConnectPart | undefined;
}

/** Every record repeats its schema, which is most of its bytes. Recognising those saves checking and compiling them. */
class SchemaCache {
  private readonly known = new Map<string, KnownSchema>();
  private cachedBytes = 0;
  /** A topic's keys and values alternate. */
  private recent: KnownSchema[] = [];

  /** The schema whose JSON starts here, if any JSON does. */
  at(json: JsonSyntax, start: number): KnownSchema | undefined {
    for (const schema of this.recent) {
      const end = start + schema.bytes.length;
      if (end <= json.end && schema.bytes.compare(json.bytes, start, end) === 0) return schema;
    }
    const end = json.skipValue(start, 1);
    if (end < 0) return undefined;
    const key = json.bytes.toString('latin1', start, end);
    const schema = this.known.get(key) ?? this.learn(key);
    this.recent = [schema, ...this.recent.slice(0, 3)];
    return schema;
  }

  private learn(key: string): KnownSchema {
    const bytes = Buffer.from(key, 'latin1');
    let part: ConnectPart | undefined;
    try {
      if (isUtf8(bytes)) part = compilePart(parseSchemaJson(bytes.toString()));
    } catch (error) {
      if (!(error instanceof RiffleError)) throw error;
    }
    this.cachedBytes += bytes.length;
    if (this.cachedBytes > MAX_CACHED_BYTES) {
      this.known.clear();
      this.cachedBytes = bytes.length;
    }
    this.known.set(key, { bytes, part });
    return { bytes, part };
  }
}

const json = new JsonSyntax();
const schemas = new SchemaCache();

/** Checks all the bytes, and finds an object of just these two members, in either order. */
function locate(bytes: Buffer, start: number, end: number): { part: ConnectPart; payload: number } | undefined {
  json.open(bytes, end);
  let part: ConnectPart | undefined;
  let payload = -1;
  let position = json.skipSpace(start);
  for (let member = 0; member < 2; member++) {
    if (json.byteAt(position) !== (member === 0 ? OPEN_OBJECT : COMMA)) return undefined;
    const nameStart = json.skipSpace(position + 1);
    const valueStart = json.skipName(nameStart);
    const name = valueStart < 0 ? undefined : readString(json, nameStart, json.skipString(nameStart));
    if (name === 'schema') {
      const schema = schemas.at(json, valueStart);
      part = schema?.part;
      position = schema ? valueStart + schema.bytes.length : -1;
    } else if (name === 'payload') {
      payload = valueStart;
      position = json.skipValue(valueStart, 1);
    } else return undefined;
    if (position < 0) return undefined;
    position = json.skipSpace(position);
  }
  if (json.byteAt(position) !== CLOSE_OBJECT || json.skipSpace(position + 1) !== end) return undefined;
  const isText = !json.sawInvalidText;
  return part && payload >= 0 && isText ? { part, payload } : undefined;
}

/** Whether this is what Connect's JsonConverter writes with `schemas.enable`. */
export function isEnvelope(bytes: Buffer, start: number, end: number): boolean {
  return locate(bytes, start, end) !== undefined;
}

/** Appends the payload with its decimals and times decoded. Throws `Undecodable`. */
export function decodeEnvelope(bytes: Buffer, start: number, end: number, output: JsonOutput): SqlType {
  const envelope = locate(bytes, start, end);
  if (!envelope) {
    checkJson(json, start);
    throw NOT_AN_ENVELOPE;
  }
  const rewriter = new Rewriter(json, envelope.payload, output);
  const payloadEnd = rewriter.value(envelope.part.rewrite, envelope.payload);
  rewriter.replace(payloadEnd, payloadEnd);
  return envelope.part.type;
}

/** The records of a file are all written with one schema. */
let written: { readonly given: string; readonly compact: string; readonly part: ConnectPart } | undefined;

export function encodeEnvelope(payloadJson: string, schemaJson: string): Buffer {
  if (written?.given !== schemaJson) {
    const schema = parseSchemaJson(schemaJson);
    written = { given: schemaJson, compact: printJson(schema), part: compilePart(schema) };
  }
  const payload = written.part.write(parseValue(payloadJson), '');
  return Buffer.from(`{"schema":${written.compact},"payload":${printJson(payload)}}`);
}
