import { RiffleError } from '../../shared/errors.ts';
import type { Format, KeyWindow } from '../../shared/ksql/check/definitions.ts';
import { JSON_TYPE, STRING } from '../../shared/ksql/check/typed.ts';
import type { SqlType } from '../../shared/types.ts';
import { isNull } from '../../shared/values/value.ts';
import { columnsDecoder, splitWindow, type WindowBounds, withWindow } from '../serdes/columns.ts';
import { jsonText } from '../serdes/json/writer.ts';
import { readKafkaValue, writeKafkaValue } from '../serdes/kafka-format.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { NewRecord } from '../sources/writer.ts';

/** A record as people write it: `key` and `value` are JSON text of what their format decodes to. */
export interface BenchRecord {
  readonly topic: string;
  readonly key: string;
  readonly value: string;
  readonly timestamp: number;
  readonly window?: WindowBounds;
  readonly headers?: readonly (readonly [name: string, base64: string | null])[];
}

/** How a topic's records are written. */
export interface TopicLayout {
  readonly keyFormat: Format;
  readonly valueFormat: Format;
  /** Of the first key column and the first value column, which is all that the KAFKA format has. */
  readonly keyType: SqlType | undefined;
  readonly valueType: SqlType | undefined;
  readonly window: KeyWindow | undefined;
}

function storedType({ name }: Format, type: SqlType | undefined): SqlType {
  if (name === 'DELIMITED') return STRING;
  return type && !(type.kind === 'BIGINT' && type.unbounded) && type.kind !== 'DECIMAL' ? type : JSON_TYPE;
}

function toBytes(text: string, format: Format, columnType: SqlType | undefined): Buffer | null {
  if (text === 'null') return null;
  if (format.name === 'JSON') return Buffer.from(text);
  const type = storedType(format, columnType);
  const [value] = columnsDecoder(
    { name: 'JSON', unwrapped: true },
    [{ name: 'It', type }],
    'The value',
  )(Buffer.from(text));
  return isNull(value) ? null : writeKafkaValue(value, type);
}

function toText(bytes: Buffer | null, format: Format, columnType: SqlType | undefined): string {
  if (!bytes?.length && (bytes === null || format.name === 'JSON')) return 'null';
  const type = storedType(format, columnType);
  return format.name === 'JSON' ? bytes.toString() : jsonText(readKafkaValue(bytes, type, 'it'), type, 'topic');
}

export function encodeBenchRecord(
  { topic, key, value, timestamp, window, headers }: BenchRecord,
  layout: TopicLayout,
): NewRecord {
  try {
    const keyBytes = toBytes(key, layout.keyFormat, layout.keyType);
    return {
      key: layout.window && window ? withWindow(keyBytes, layout.window, window) : keyBytes,
      value: toBytes(value, layout.valueFormat, layout.valueType),
      timestamp,
      headers: headers?.map(([name, base64]) => [name, base64 === null ? null : Buffer.from(base64, 'base64')]),
    };
  } catch (error) {
    if (!(error instanceof Undecodable)) throw error;
    throw new RiffleError(
      'TYPE_MISMATCH',
      `An input of ${topic} cannot be written in that topic's format. ${error.cause}`,
    );
  }
}

export function decodeBenchRecord(
  topic: string,
  { key, value, timestamp = 0 }: NewRecord,
  layout: TopicLayout,
): BenchRecord {
  const windowed = layout.window && key ? splitWindow(key, layout.window) : undefined;
  return {
    topic,
    key: toText(windowed ? (windowed.key.length > 0 ? windowed.key : null) : key, layout.keyFormat, layout.keyType),
    value: toText(value, layout.valueFormat, layout.valueType),
    timestamp,
    window: windowed && { start: windowed.start, end: windowed.end },
  };
}
