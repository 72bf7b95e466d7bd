import type { SchemaText } from '../../../shared/decoding.ts';
import type { Codec } from '../codec.ts';
import { JsonOutput } from '../json/output.ts';
import { compileSchema } from '../schemas.ts';
import { Undecodable } from '../undecodable.ts';

export function hex(digits: string): Buffer {
  return Buffer.from(digits.replaceAll(' ', ''), 'hex');
}

export async function codecOf(
  type: SchemaText['type'],
  schema: unknown,
  references: Record<string, unknown> = {},
): Promise<Codec> {
  const textOf = (each: unknown): string => (typeof each === 'string' ? each : JSON.stringify(each));
  const named = Object.entries(references).map(([name, each]) => ({ name, text: textOf(each) }));
  return (await compileSchema({ type, text: textOf(schema), references: named })).codec();
}

/** Decodes from among other bytes, after other output, into a buffer that has to grow. */
export function decoded({ decode }: Pick<Codec, 'decode'>, payload: Uint8Array): string {
  const bytes = Buffer.concat([hex('ffffff'), payload, hex('0000 0000 0000 0000')]);
  const output = new JsonOutput(1);
  output.ascii('[');
  const end = decode(bytes, 3, 3 + payload.length, output);
  if (end !== 3 + payload.length) throw new Undecodable('Bytes are left.');
  return output.bytes.toString('utf8', 1, output.length);
}

/** Why the payload is undecodable, if it is. */
export function faultOf(codec: Pick<Codec, 'decode'>, payload: Uint8Array): string | undefined {
  try {
    JSON.parse(decoded(codec, payload));
    return undefined;
  } catch (error) {
    if (error instanceof Undecodable) return error.cause;
    throw error;
  }
}
