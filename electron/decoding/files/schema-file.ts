import { basename, extname } from 'node:path';
import type { SchemaFile, SchemaText } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { compileSchema } from '../../serdes/schemas.ts';
import { gatherAvro, isAvro } from './avro-names.ts';
import { gatherJsonSchema } from './json-refs.ts';
import { gatherProtobuf } from './proto-imports.ts';
import { SchemaFiles } from './schema-files.ts';

async function gather(path: string): Promise<SchemaText> {
  const files = new SchemaFiles();
  const extension = extname(path).toLowerCase();
  if (extension === '.proto') return gatherProtobuf(path, await files.read(path), files);
  const file = await files.readJson(path);
  return extension === '.avsc' || isAvro(file.json) ? gatherAvro(file, files) : gatherJsonSchema(file, files);
}

/** Reads an .avsc, .proto or JSON Schema file, with all that it refers to, as a decoder that needs the disk no more. */
export async function readSchemaFile(path: string): Promise<SchemaFile> {
  const schema = await gather(path);
  const name = basename(path);
  const { messages } = await compileSchema(schema).catch((error: unknown) => {
    if (!(error instanceof RiffleError)) throw error;
    throw new RiffleError(error.code, `${name}: ${error.message}`, { hint: error.hint });
  });
  if (schema.type !== 'PROTOBUF') return { kind: 'file', name, schema };
  if (messages.length === 0) {
    throw new RiffleError('INVALID_SCHEMA', `${name} declares no message.`, {
      hint: "Choose the file that declares the records' own message.",
    });
  }
  return { kind: 'file', name, schema, messages: messages.map((message) => message.name) };
}
