import { z } from 'zod';
import type { Cell } from './cell.ts';

const schemaTextSchema = z.object({
  type: z.enum(['AVRO', 'PROTOBUF', 'JSON']),
  text: z.string(),
  /** All that it refers to, however indirectly, each under the name by which it is used and after what it needs. */
  references: z.array(z.object({ name: z.string(), text: z.string() })),
});
/** A schema that stands alone. */
export type SchemaText = z.infer<typeof schemaTextSchema>;

/** `name` is what the schema's text calls it: an import's path, an Avro full name or a `$ref`. */
export interface SchemaReference {
  readonly name: string;
  readonly subject: string;
  readonly version: number;
}

/** One version of a subject, as its registry keeps it. */
export interface SchemaVersion {
  readonly subject: string;
  readonly version: number;
  readonly id: number;
  readonly guid?: string;
  readonly type: SchemaText['type'];
  readonly text: string;
  readonly references: readonly SchemaReference[];
}

export const decoderSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.enum([
      'auto',
      'json',
      'text',
      'int32',
      'int64',
      'float',
      'double',
      'uuid',
      'hex',
      'registry',
      'connect',
      'jsonInString',
    ]),
  }),
  /** A schema from a file, kept whole. `message` is the full name of one of its Protobuf `messages`. */
  z.object({
    kind: z.literal('file'),
    name: z.string(),
    schema: schemaTextSchema,
    messages: z.array(z.string()).optional(),
    message: z.string().optional(),
  }),
]);
export type DecoderChoice = z.infer<typeof decoderSchema>;
export type SchemaFile = Extract<DecoderChoice, { kind: 'file' }>;

export const decodersSchema = z.object({ key: decoderSchema, value: decoderSchema });
export type Decoders = z.infer<typeof decodersSchema>;
export type Side = keyof Decoders;

/** What one key or value turned out to be. */
export type PayloadFormat =
  | 'null'
  | 'json'
  | 'text'
  | 'bytes'
  | 'int32'
  | 'int64'
  | 'float'
  | 'double'
  | 'uuid'
  | 'avro'
  | 'protobuf'
  | 'json-schema'
  | 'connect'
  | 'json-in-string';

export interface Decoded {
  readonly cell: Cell;
  readonly format: PayloadFormat;
  /** The registry's id or GUID that the record names. */
  readonly schemaId?: number | string;
  /** Why it could not be decoded as it should be. `cell` then holds its text or bytes. */
  readonly fault?: string;
}
