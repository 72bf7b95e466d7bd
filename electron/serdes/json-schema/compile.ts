import type { SchemaText } from '../../../shared/decoding.ts';
import type { Codec } from '../codec.ts';
import { JsonSyntax } from '../json/syntax.ts';
import { checkJson, parseValue, printJson } from '../json/tree.ts';
import { summaryOf } from '../values/outline.ts';
import { SchemaDocuments } from './documents.ts';
import { outlineOf } from './outline.ts';
import { validatorOf } from './validator.ts';

/** A record that breaks its schema is still shown: only what is produced is validated. */
export function compileJsonSchema(schema: SchemaText): Codec {
  const documents = new SchemaDocuments(schema);
  const json = new JsonSyntax();
  let validate: ReturnType<typeof validatorOf> | undefined;
  return {
    ...summaryOf(outlineOf(documents)),
    decode(bytes, start, end, output) {
      json.open(bytes, end);
      checkJson(json, start);
      output.copy(bytes, start, end);
      return end;
    },
    encode(text) {
      const value = parseValue(text);
      validate ??= validatorOf(documents);
      validate(value);
      return Buffer.from(printJson(value));
    },
  };
}
