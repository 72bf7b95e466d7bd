import { Decimal } from 'decimal.js';
import { JsonNumber, type JsonObject, type JsonValue, printJson } from '../../../../electron/serdes/json/tree.ts';
import { type ColumnType, type Field, INTEGER_BITS } from '../sql/types.ts';

/** JSON that DuckDB can cast to a column's type, spelled one way for each value. */
export type Row = Readonly<Record<string, string>>;

export class BadValue extends Error {
  field: string | undefined;
  /** The row's JSON, without the change or the array around it. */
  record: string | undefined;
}

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
const TIME = /^([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?$/;
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d)(\.\d+)?|[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[+-]\d\d:\d\d))$/;

function isDate(text: string): boolean {
  const millis = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : Number.NaN;
  return !Number.isNaN(millis) && new Date(millis).toISOString().startsWith(text);
}

function timestampOf(text: string): string | undefined {
  const [, date = '', plain, plainFraction, zoned, zonedFraction, zone = 'Z'] = TIMESTAMP.exec(text) ?? [];
  const millis = Date.parse(`${date}T${plain ?? zoned}${zone}`);
  if (!isDate(date) || Number.isNaN(millis)) return undefined;
  return (
    new Date(millis).toISOString().slice(0, 19) + (plainFraction ?? zonedFraction ?? '.').padEnd(7, '0').slice(0, 7)
  );
}

function integerOf(text: string, type: string): string | undefined {
  if (!/^-?\d+$/.test(text)) return undefined;
  const value = BigInt(text);
  const signedBits = INTEGER_BITS[type];
  const kept = signedBits ? BigInt.asIntN(signedBits, value) : BigInt.asUintN(INTEGER_BITS[type.slice(1)] ?? 0, value);
  return kept === value ? String(value) : undefined;
}

function decimalOf(text: string, { precision = 0, scale = 0 }: ColumnType): string | undefined {
  const value = NUMBER.test(text) ? new Decimal(text) : undefined;
  return value?.abs().lt(`1e${precision - scale}`) ? value.toFixed(scale, Decimal.ROUND_DOWN) : undefined;
}

function fromNumber(text: string, type: ColumnType): string | undefined {
  if (type.type === 'DECIMAL') return decimalOf(text, type);
  if (type.type.includes('INT')) return integerOf(text, type.type);
  const isFloat = type.type === 'DOUBLE' || type.type === 'REAL';
  return isFloat && Number.isFinite(Number(text)) ? String(Number(text)) : undefined;
}

function fromString(text: string, type: ColumnType): string | undefined {
  switch (type.type) {
    case 'CHAR':
    case 'VARCHAR':
      return text;
    case 'DECIMAL':
      return decimalOf(text, type);
    case 'TIMESTAMP':
      return timestampOf(text);
    case 'DATE':
      return isDate(text) ? text : undefined;
    case 'TIME':
      return TIME.test(text) ? text : undefined;
    case 'UUID':
      return UUID.test(text) ? text.toLowerCase() : undefined;
    default:
      return undefined;
  }
}

function fromBytes(values: readonly JsonValue[]): string {
  const bytes = values.map((value) => Number(JSON.parse(decodeValue(value, { type: 'UTINYINT', nullable: false }))));
  return JSON.stringify(Buffer.from(bytes).toString('hex').replace(/../g, '\\x$&'));
}

function decoded(value: NonNullable<JsonValue>, type: ColumnType): string | undefined {
  const { component, key, value: valueType, fields } = type;
  if (type.type === 'VARIANT') return printJson(value);
  if (typeof value === 'boolean') return type.type === 'BOOLEAN' ? String(value) : undefined;
  if (typeof value === 'string') return JSON.stringify(fromString(value, type));
  if (value instanceof JsonNumber) return JSON.stringify(fromNumber(value.text, type));
  if (Array.isArray(value)) {
    if (type.type.endsWith('BINARY')) return fromBytes(value);
    return component && `[${value.map((item) => decodeValue(item, component)).join(',')}]`;
  }
  if (fields) return rowText(decodeRow(value, fields));
  if (!key || !valueType) return undefined;
  const entries = [...value].map(
    ([name, item]) => `${decodeValue(fromText(name, key), key)}:${decodeValue(item, valueType)}`,
  );
  return `{${entries.join(',')}}`;
}

function decodeValue(value: JsonValue, type: ColumnType): string {
  if (value === null && type.nullable) return 'null';
  const text = value === null ? undefined : decoded(value, type);
  if (text === undefined) throw new BadValue(`invalid value: ${printJson(value)}, expected ${type.type}`);
  return text;
}

/** The JSON value that a field of CSV, or the key of a map, stands for. */
export function fromText(text: string, { type }: ColumnType): JsonValue {
  if (type === 'BOOLEAN' && /^(true|false)$/.test(text)) return text === 'true';
  return /INT|DOUBLE|REAL/.test(type) && NUMBER.test(text) ? new JsonNumber(text) : text;
}

export function memberFor({ name, case_sensitive }: Field, object: JsonObject): JsonValue | undefined {
  if (case_sensitive || object.has(name)) return object.get(name);
  return [...object].find(([key]) => key.toLowerCase() === name)?.[1];
}

export function decodeRow(object: JsonObject, fields: readonly Field[]): Row {
  const entries = fields.map((field) => {
    const value = memberFor(field, object);
    if (value === undefined && !field.columntype.nullable) throw new BadValue(`missing field \`${field.name}\``);
    try {
      return [field.name, decodeValue(value ?? null, field.columntype)];
    } catch (error) {
      if (error instanceof BadValue) error.field = field.name;
      throw error;
    }
  });
  return Object.fromEntries(entries);
}

export function rowText(row: Row): string {
  return `{${Object.entries(row).map(([name, value]) => `${JSON.stringify(name)}:${value}`)}}`;
}
