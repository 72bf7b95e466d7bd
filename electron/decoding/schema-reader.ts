import type { PayloadFormat, SchemaText } from '../../shared/decoding.ts';
import type { SqlType } from '../../shared/types.ts';
import { readIndexes, type SchemaId, schemaIdSize } from '../registry/framing.ts';
import type { Codec, CompiledSchema } from '../serdes/codec.ts';
import type { JsonOutput } from '../serdes/json/output.ts';
import { decodeWhole } from './base-decoder.ts';
import type { Payload } from './payloads.ts';

const FORMATS = { AVRO: 'avro', PROTOBUF: 'protobuf', JSON: 'json-schema' } as const;

/** Reads framed payloads by one schema. */
export class SchemaReader {
  readonly format: PayloadFormat;
  readonly compiled: CompiledSchema;
  private readonly codecs = new Map<string, Codec>();
  private first: Codec | undefined = undefined;

  static async compile(schema: SchemaText): Promise<SchemaReader> {
    const { compileSchema } = await import('../serdes/schemas.ts');
    return new SchemaReader(FORMATS[schema.type], await compileSchema(schema));
  }

  private constructor(format: PayloadFormat, compiled: CompiledSchema) {
    this.format = format;
    this.compiled = compiled;
  }

  /** `id` is the payload's. Throws `Undecodable`. */
  write(payload: Payload, id: SchemaId, output: JsonOutput): SqlType {
    const start = payload.afterId(id);
    if (this.format !== 'protobuf') return decodeWhole(this.firstCodec(), payload, start, output);
    if (!payload.header && start < payload.end && payload.bytes[start] === 0) {
      return decodeWhole(this.firstCodec(), payload, start + 1, output);
    }
    const { indexes, end } = messageOf(payload, id);
    return decodeWhole(this.codecAt(indexes), payload, end, output);
  }

  /** Makes `indexes` stand for another message than the schema has there. */
  redirect(indexes: readonly number[], codec: Codec): void {
    this.codecs.set(indexes.join(), codec);
    this.first = undefined;
  }

  private firstCodec(): Codec {
    this.first ??= this.codecAt([0]);
    return this.first;
  }

  private codecAt(indexes: readonly number[]): Codec {
    const key = indexes.join();
    const known = this.codecs.get(key);
    if (known) return known;
    const codec = this.compiled.codec(indexes);
    this.codecs.set(key, codec);
    return codec;
  }
}

/** Which message a framed Protobuf payload holds, and the `end` of its framing. Throws `Undecodable`. */
export function messageOf(payload: Payload, id: SchemaId): { indexes: readonly number[]; end: number } {
  const { header, bytes, start, end } = payload;
  if (!header) return readIndexes(bytes, payload.afterId(id), end);
  const at = schemaIdSize(id);
  return { indexes: at === header.length ? [0] : readIndexes(header, at, header.length).indexes, end: start };
}
