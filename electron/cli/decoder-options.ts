import { type Command, InvalidArgumentError } from 'commander';
import type { DecoderChoice, Decoders } from '../../shared/decoding.ts';
import { entryOf } from '../../shared/entry-of.ts';

export interface DecoderOptions {
  readonly keyFormat?: string;
  readonly valueFormat?: string;
}

const KINDS: Readonly<Record<string, Exclude<DecoderChoice['kind'], 'file'>>> = {
  auto: 'auto',
  json: 'json',
  text: 'text',
  int32: 'int32',
  int64: 'int64',
  float: 'float',
  double: 'double',
  uuid: 'uuid',
  hex: 'hex',
  registry: 'registry',
  connect: 'connect',
  'json-in-string': 'jsonInString',
};
const CHOICES = `${Object.keys(KINDS).join(', ')}, or a schema file, such as order.avsc or shop.proto#shop.Order`;
const LOOKS_LIKE_PATH = /[./\\]/;

export function addDecoderOptions(command: Command): Command {
  return command
    .optionsGroup('Decoding, which is otherwise guessed:')
    .option('--key-format <format>', CHOICES, checkFormat)
    .option('--value-format <format>', 'the same, for values', checkFormat);
}

function checkFormat(text: string): string {
  if (Object.hasOwn(KINDS, text) || LOOKS_LIKE_PATH.test(text)) return text;
  throw new InvalidArgumentError(`Give ${CHOICES}.`);
}

async function choose(format = 'auto'): Promise<DecoderChoice> {
  const kind = entryOf(KINDS, format);
  if (kind) return { kind };
  const [, path = format, message] = /^(.+\.proto)#([\w.]+)$/s.exec(format) ?? [];
  const { readSchemaFile } = await import('../decoding/files/schema-file.ts');
  return { ...(await readSchemaFile(path)), message };
}

export async function chooseDecoders({ keyFormat, valueFormat }: DecoderOptions): Promise<Decoders> {
  return { key: await choose(keyFormat), value: await choose(valueFormat) };
}
