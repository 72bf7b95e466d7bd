import type { StreamDefinition } from '../../shared/ksql/check/streams.ts';
import type { SqlType } from '../../shared/types.ts';
import { fromBigInt } from '../../shared/values/exact.ts';
import type { Value } from '../../shared/values/value.ts';
import { bytesToCell } from './bytes.ts';
import { declaredReader } from './json/declared.ts';
import { faultOf } from './json/scanner.ts';
import { openJson } from './json/tokens.ts';
import { Undecodable } from './undecodable.ts';

/** Kafka's own serializers: big-endian numbers and UTF-8. Gives `undefined` for bytes that are not of the type. */
function readKafkaKey(key: Buffer, { kind }: SqlType): Value {
  if (kind === 'BYTES') return Buffer.from(key);
  if (kind === 'INT') return key.length === 4 ? key.readInt32BE() : undefined;
  if (kind === 'STRING') {
    const text = bytesToCell(key);
    return typeof text === 'string' ? text : undefined;
  }
  if (key.length !== 8) return undefined;
  return kind === 'DOUBLE' ? key.readDoubleBE() : fromBigInt(key.readBigInt64BE());
}

export function keyReader(format: StreamDefinition['keyFormat'], type: SqlType, name: string): (key: Buffer) => Value {
  if (format === 'KAFKA') {
    return (key) => {
      const value = readKafkaKey(key, type);
      if (value !== undefined) return value;
      throw new Undecodable(`The key's ${key.length} bytes are not a ${type.kind} in the KAFKA format.`);
    };
  }
  const read = declaredReader(type, name);
  return (key) => {
    const json = openJson(key);
    const start = json.skipSpace(0);
    const end = json.skipValue(start, 0);
    if (faultOf(json, 0, end) !== undefined) throw new Undecodable('The key is not valid JSON.');
    return read(json, start, end);
  };
}
