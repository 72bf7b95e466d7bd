import type { SchemaText } from '../../shared/decoding.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Codec, CompiledSchema } from './codec.ts';

function single(codec: Codec): CompiledSchema {
  return { messages: [], codec: () => codec };
}

/** Throws a RiffleError for a schema that is not valid. Each format's code loads when it is first needed. */
export async function compileSchema(schema: SchemaText): Promise<CompiledSchema> {
  if (schema.type === 'AVRO') return single((await import('./avro/compile.ts')).compileAvro(schema));
  throw new RiffleError('UNSUPPORTED', `Riffle cannot read ${schema.type} schemas.`);
}
