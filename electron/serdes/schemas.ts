import type { SchemaText } from '../../shared/decoding.ts';
import type { Codec, CompiledSchema } from './codec.ts';

function single(codec: Codec): CompiledSchema {
  return { messages: [], codec: () => codec };
}

/** Throws a RiffleError for a schema that is not valid. Each format's code loads when it is first needed. */
export async function compileSchema(schema: SchemaText): Promise<CompiledSchema> {
  switch (schema.type) {
    case 'AVRO':
      return single((await import('./avro/compile.ts')).compileAvro(schema));
    case 'PROTOBUF':
      return (await import('./protobuf/compile.ts')).compileProtobuf(schema);
    case 'JSON':
      return single((await import('./json-schema/compile.ts')).compileJsonSchema(schema));
  }
}
