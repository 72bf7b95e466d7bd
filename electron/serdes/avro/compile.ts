import type { SchemaText } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { DOUBLE, FLOAT } from '../binary/floating.ts';
import { BinaryReader } from '../binary/reader.ts';
import type { Codec } from '../codec.ts';
import { VARIABLE_DECIMAL } from '../connect/meanings.ts';
import { type JsonValue, memberOf, parseSchemaJson, parseValue, printJson, textOf, wholeOf } from '../json/tree.ts';
import { type BytesMeaning, PLAIN_BYTES, TEXT } from '../values/logical.ts';
import { OPAQUE, summaryOf } from '../values/outline.ts';
import { TEXT_UUID } from '../values/uuid.ts';
import { type AvroField, arrayPart, mapPart, recordPart } from './containers.ts';
import { meaningOf, variableDecimalPart } from './logical.ts';
import type { AvroPart } from './part.ts';
import { BOOLEAN_PART, bytesPart, enumPart, fixedPart, integerPart, NULL_PART, stringPart } from './scalars.ts';
import { unionPart } from './union.ts';

function invalid(problem: string, hint = 'Check that this is an Avro schema, as in an .avsc file.'): RiffleError {
  return new RiffleError('INVALID_SCHEMA', `The Avro schema ${problem}.`, { hint });
}

function lacks(schema: JsonValue, attribute: string): never {
  throw invalid(`has no valid "${attribute}" in ${excerpt(printJson(schema))}`);
}

function attributeOf(schema: JsonValue, attribute: string): JsonValue {
  return memberOf(schema, attribute) ?? lacks(schema, attribute);
}

function listOf(schema: JsonValue, attribute: string): JsonValue[] {
  const list = attributeOf(schema, attribute);
  return Array.isArray(list) ? list : lacks(schema, attribute);
}

function qualified(name: string, namespace: string): string {
  return (name.includes('.') || !namespace ? name : `${namespace}.${name}`).replace(/^\./, '');
}

function bytesMeaning(schema: JsonValue, storedAs: string): BytesMeaning {
  const meaning = meaningOf(schema, storedAs);
  return meaning?.base === 'bytes' ? meaning : PLAIN_BYTES;
}

/**
 * Walks the schema's own JSON. Avro libraries drop the attributes that say what Connect's values mean, round long
 * defaults, and refuse defaults that a registry accepts.
 */
class Compiler {
  private readonly named = new Map<string, AvroPart>();

  compile(schema: JsonValue, namespace: string): AvroPart {
    if (Array.isArray(schema)) return unionPart(schema.map((branch) => this.compile(branch, namespace)));
    const type = typeof schema === 'string' ? schema : attributeOf(schema, 'type');
    if (typeof type !== 'string') return this.compile(type, namespace);
    switch (type) {
      case 'null':
        return NULL_PART;
      case 'boolean':
        return BOOLEAN_PART;
      case 'int':
      case 'long': {
        const meaning = meaningOf(schema, type);
        return integerPart(type, meaning?.base === 'integer' ? meaning : undefined);
      }
      case 'float':
      case 'double':
        return { ...(type === 'float' ? FLOAT : DOUBLE), name: type };
      case 'string':
        return stringPart(meaningOf(schema, type) === TEXT_UUID ? TEXT_UUID : TEXT);
      case 'bytes':
        return bytesPart(bytesMeaning(schema, type));
    }
    if (typeof schema === 'string') return this.find(type, namespace);
    if (type === 'array') return arrayPart(this.compile(attributeOf(schema, 'items'), namespace));
    if (type === 'map') return mapPart(this.compile(attributeOf(schema, 'values'), namespace));
    if (!['record', 'error', 'enum', 'fixed'].includes(type)) return this.find(type, namespace);
    const name = qualified(textOf(schema, 'name') ?? lacks(schema, 'name'), textOf(schema, 'namespace') ?? namespace);
    const part = this.define(schema, type, name);
    this.named.set(name, part);
    return part;
  }

  private find(name: string, namespace: string): AvroPart {
    const part = this.named.get(qualified(name, namespace)) ?? this.named.get(name);
    if (part) return part;
    const hint = didYouMean(name, this.named.keys()) ?? 'Define it before its first use, or add it as a reference.';
    throw invalid(`uses the type "${name}", which it does not define`, hint);
  }

  private define(schema: JsonValue, type: string, name: string): AvroPart {
    if (type === 'enum') {
      const symbols = listOf(schema, 'symbols');
      return symbols.every((each) => typeof each === 'string') ? enumPart(name, symbols) : lacks(schema, 'symbols');
    }
    if (type !== 'fixed') return this.defineRecord(schema, name);
    const size = wholeOf(schema, 'size') ?? -1;
    return size < 0 ? lacks(schema, 'size') : fixedPart(name, size, bytesMeaning(schema, `fixed${size}`));
  }

  private defineRecord(schema: JsonValue, name: string): AvroPart {
    this.named.set(name, {
      ...OPAQUE,
      name,
      isRecord: true,
      read: (input, output) => record.read(input, output),
      write: (...given) => record.write(...given),
    });
    const namespace = name.slice(0, Math.max(0, name.lastIndexOf('.')));
    const fields = listOf(schema, 'fields').map(
      (field): AvroField => ({
        name: textOf(field, 'name') ?? lacks(field, 'name'),
        part: this.compile(attributeOf(field, 'type'), namespace),
        fallback: memberOf(field, 'default'),
      }),
    );
    if (new Set(fields.map((field) => field.name)).size < fields.length) throw invalid(`repeats a field of ${name}`);
    const isDecimal =
      (textOf(schema, 'connect.name') ?? name) === VARIABLE_DECIMAL &&
      fields.map((field) => `${field.name} ${field.part.name}`).join() === 'scale int,value bytes';
    const record: AvroPart = isDecimal ? variableDecimalPart(name) : recordPart(name, fields);
    return record;
  }
}

/** Confluent's serializers write a schema that is just `bytes` with no length before it. */
function rawPart(schema: JsonValue): AvroPart {
  const { type, example, print, parse } = bytesMeaning(schema, 'bytes');
  return {
    name: 'bytes',
    type,
    example,
    read: (input, output) => print(input, input.take(input.end - input.position), input.end, output),
    write: (value, path) => parse(value, path),
  };
}

export function compileAvro({ text, references }: SchemaText): Codec {
  const compiler = new Compiler();
  for (const reference of references) compiler.compile(parseSchemaJson(reference.text), '');
  const schema = parseSchemaJson(text);
  const isRaw = (textOf(schema, 'type') ?? schema) === 'bytes';
  const part = isRaw ? rawPart(schema) : compiler.compile(schema, '');
  const { read } = part;
  const input = new BinaryReader();
  return {
    ...summaryOf(part),
    decode(bytes, start, end, output) {
      input.open(bytes, start, end, output);
      read(input, output);
      return input.position;
    },
    encode: (json, earlier) => part.write(parseValue(json), '', false, earlier),
  };
}
