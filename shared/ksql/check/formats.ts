import { entryOf } from '../../entry-of.ts';
import { RiffleError, type Span } from '../../errors.ts';
import { containsType, type SqlType, typeName } from '../../types.ts';
import { type Format, type FormatName, invalid, type SourceColumn } from './definitions.ts';
import type { Properties, Setting } from './properties.ts';

const FORMAT_NAMES: readonly FormatName[] = ['JSON', 'DELIMITED', 'KAFKA', 'NONE'];
/** Decoded to JSON by their schemas, and then read as that. */
const SCHEMA_FORMATS: readonly string[] = ['AVRO', 'PROTOBUF', 'PROTOBUF_NOSR', 'JSON_SR'];
const KAFKA_TYPES: readonly SqlType['kind'][] = [
  'STRING',
  'INT',
  'BIGINT',
  'DOUBLE',
  'BYTES',
  'TIMESTAMP',
  'DATE',
  'TIME',
];
const NAMED_DELIMITERS: Readonly<Record<string, string>> = { TAB: '\t', SPACE: ' ' };

type Side = 'KEY' | 'VALUE';

function formatNamed({ value, span }: Setting<string>): Format {
  if (SCHEMA_FORMATS.includes(value.toUpperCase())) return { name: 'JSON', decoder: 'schema' };
  const name = FORMAT_NAMES.find((each) => each === value.toUpperCase());
  if (name) return { name };
  const hint = `Use ${[...FORMAT_NAMES, ...SCHEMA_FORMATS].join(', ')}.`;
  throw new RiffleError('UNSUPPORTED', `Riffle cannot read the format '${value}'.`, { span, hint });
}

function delimiterOf({ value, span }: Setting<string>, name: FormatName): string {
  if (name !== 'DELIMITED') throw invalid(`The ${name} format has no delimiter.`, span);
  const delimiter = entryOf(NAMED_DELIMITERS, value) ?? value.trim();
  if (delimiter.length === 1 && delimiter !== '"') return delimiter;
  throw invalid("A delimiter is one character, 'TAB' or 'SPACE'.", span);
}

export function namesFormat(properties: Properties, side: Side): Setting<string> | undefined {
  const [own, both] = [properties.text(`${side}_FORMAT`), properties.text('FORMAT')];
  if (own && both) throw invalid(`FORMAT already sets ${side}_FORMAT.`, own.span);
  return own ?? both;
}

/** Why the format cannot hold these columns, if it cannot. */
export function formatFault({ name }: Format, columns: readonly SourceColumn[]): string | undefined {
  if (name === 'NONE') return columns.length > 0 ? 'The NONE format holds no columns.' : undefined;
  if (name === 'KAFKA' && columns.length > 1) return 'The KAFKA format holds one column only.';
  const unfit = columns.find(({ type }) => {
    if (name === 'KAFKA') return !KAFKA_TYPES.includes(type.kind);
    if (name === 'DELIMITED') return type.kind === 'ARRAY' || type.kind === 'MAP' || type.kind === 'STRUCT';
    return containsType(type, (each) => each.kind === 'MAP' && each.key.kind !== 'STRING');
  });
  const reason = name === 'JSON' ? ', as it has only STRING keys' : '';
  return unfit && `The ${name} format cannot hold ${unfit.name}, a ${typeName(unfit.type)}${reason}.`;
}

function chooseFormat(properties: Properties, side: Side, fallback: Format): Format {
  const [named, delimiter] = [namesFormat(properties, side), properties.text(`${side}_DELIMITER`)];
  const format = named ? formatNamed(named) : fallback;
  const inherited = format.name === fallback.name ? fallback.delimiter : undefined;
  return { ...format, delimiter: delimiter ? delimiterOf(delimiter, format.name) : inherited };
}

/** For where records are written or simulated. */
export function refuseSchemaFormats(properties: Properties, reason: string): void {
  for (const side of ['KEY', 'VALUE'] as const) {
    const named = namesFormat(properties, side);
    if (named && formatNamed(named).decoder) {
      throw new RiffleError('UNSUPPORTED', `${reason} ${named.value.toUpperCase()}.`, {
        span: named.span,
        hint: "Use 'JSON'.",
      });
    }
  }
}

function requireFit(format: Format, columns: readonly SourceColumn[], side: Side, span: Span): Format {
  const fault = formatFault(format, columns);
  if (fault) throw invalid(fault, span, format.name === 'JSON' ? undefined : `Set ${side}_FORMAT='JSON'.`);
  return format;
}

export function refuseMapKeys(keys: readonly SourceColumn[], span: Span): void {
  const key = keys.find(({ type }) => containsType(type, ({ kind }) => kind === 'MAP'));
  if (key) throw invalid(`The key ${key.name} holds a MAP, whose entries have no fixed order.`, span);
}

export function keyFormatOf(
  properties: Properties,
  keys: readonly SourceColumn[],
  fallback: Format,
  span: Span,
): Format {
  refuseMapKeys(keys, span);
  // A Protobuf key is a message, even when it has one field.
  const isMessage = /^PROTOBUF/i.test(namesFormat(properties, 'KEY')?.value ?? '');
  const format = { ...chooseFormat(properties, 'KEY', fallback), unwrapped: keys.length === 1 && !isMessage };
  // A key that nobody declared is only passed through.
  return keys.every(({ hidden }) => hidden) && format.name === 'KAFKA' ? format : requireFit(format, keys, 'KEY', span);
}

export function valueFormatOf(
  properties: Properties,
  values: readonly SourceColumn[],
  fallback: Format,
  span: Span,
): Format {
  const format = chooseFormat(properties, 'VALUE', fallback);
  const wrap = properties.flag('WRAP_SINGLE_VALUE');
  if (wrap && values.length !== 1) throw invalid('WRAP_SINGLE_VALUE is for a value of one column.', wrap.span);
  if (wrap?.value && format.name !== 'JSON') throw invalid(`The ${format.name} format cannot wrap a value.`, wrap.span);
  return requireFit({ ...format, unwrapped: wrap?.value === false }, values, 'VALUE', span);
}
