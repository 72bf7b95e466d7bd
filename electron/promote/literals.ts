import type { Expression } from '../../shared/ksql/ast.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { numberType } from '../../shared/ksql/check/literals.ts';
import { build, NOWHERE as span } from '../../shared/ksql/nodes.ts';
import { parseIsoTime } from '../../shared/time.ts';
import { type SqlType, typeName } from '../../shared/types.ts';
import { exactText, parseExact } from '../../shared/values/exact.ts';
import { JsonNumber, type JsonValue, parseValue } from '../serdes/json/tree.ts';
import { findNamed } from './names.ts';

const BASE64 = /^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$/;
const WHOLE_BITS = { INT: 32, BIGINT: 64 };

function refuse(path: string, needed: string): never {
  throw invalid(path ? `${path} must be ${needed}.` : `Enter ${needed}.`, undefined);
}

function numberText(text: string, type: SqlType, path: string): string {
  if (type.kind === 'INT' || type.kind === 'BIGINT') {
    const limit = 1n << BigInt(WHOLE_BITS[type.kind] - 1);
    const fits = /^[+-]?\d+$/.test(text) && BigInt(text) >= -limit && BigInt(text) < limit;
    return fits ? String(BigInt(text)) : refuse(path, `a whole number from ${-limit} to ${limit - 1n}`);
  }
  const value = parseExact(text) ?? refuse(path, 'a number');
  if (type.kind !== 'DECIMAL' || !type.digits)
    return Number.isFinite(Number(text))
      ? Number(text).toExponential().toUpperCase()
      : refuse(path, 'a number that a DOUBLE can hold');
  const { precision, scale } = type.digits;
  const [whole = '', places = ''] = exactText(value).replace(/^-?0?/, '').split('.');
  if (whole.length > precision - scale || places.length > scale)
    refuse(path, `a number with at most ${precision - scale} digits before the point and ${scale} after it`);
  // With no point, a long one would be taken for a BIGINT that is too large.
  return scale === 0 && whole.length > 18 ? `${exactText(value)}.` : exactText(value, scale);
}

function timeText(text: string, kind: 'DATE' | 'TIME' | 'TIMESTAMP', path: string): string {
  const isFormed =
    kind === 'TIME' ? /^\d\d:\d\d(:\d\d(\.\d+)?)?$/ : kind === 'DATE' ? /^\d{4}-\d\d-\d\d$/ : /^\d{4}-\d\d-\d\d/;
  const millis = isFormed.test(text) ? parseIsoTime(kind === 'TIME' ? `1970-01-01T${text}` : text) : undefined;
  const example = {
    DATE: 'a date such as 2025-01-31',
    TIME: 'a time such as 09:30:00',
    TIMESTAMP: 'a time such as 2025-01-31T09:30:00Z',
  };
  if (millis === undefined) refuse(path, example[kind]);
  if (/[.,]\d{3}0*[1-9]/.test(text)) refuse(path, 'a time in whole milliseconds');
  const iso = new Date(millis).toISOString();
  return kind === 'DATE' ? iso.slice(0, 10) : iso.slice(kind === 'TIME' ? 11 : 0, -1);
}

function scalar(written: string, type: SqlType, path: string): Expression {
  const text = written.trim();
  switch (type.kind) {
    case 'STRING':
      return build.string(written);
    case 'BOOLEAN':
      return /^(true|false)$/i.test(text) ? build.boolean(/^t/i.test(text)) : refuse(path, 'true or false');
    case 'BYTES': {
      const isHex = /^0x/i.test(text);
      if (!(isHex ? /^0x([\da-f]{2})*$/i : BASE64).test(text)) refuse(path, 'base64, or 0x and pairs of hex digits');
      return build.call('TO_BYTES', build.string(isHex ? text.slice(2) : text), build.string(isHex ? 'hex' : 'base64'));
    }
    case 'DATE':
    case 'TIME':
    case 'TIMESTAMP':
      return build.string(timeText(text, type.kind, path));
    default:
      return build.number(numberText(text, type, path));
  }
}

/** A server refuses `ARRAY[]`, whose type it cannot tell. */
function emptyArray(element: SqlType): Expression {
  const nothing = build.cast({ kind: 'null', span }, element);
  return build.call('ARRAY_REMOVE', { kind: 'array', elements: [nothing], span }, nothing);
}

/** Every part has just its column's type, since a server wants all the elements of an array alike. */
function nested(value: JsonValue, type: SqlType, path: string): Expression {
  if (value === null) return build.cast({ kind: 'null', span }, type);
  if (type.kind === 'ARRAY') {
    if (!Array.isArray(value)) refuse(path, 'a JSON array');
    const elements = value.map((each, at) => nested(each, type.element, `${path}[${at}]`));
    return elements.length > 0 ? { kind: 'array', elements, span } : emptyArray(type.element);
  }
  if (type.kind === 'MAP') {
    if (!(value instanceof Map)) refuse(path, 'a JSON object');
    const entries = [...value].map(([key, each]) => ({
      key: nested(key, type.key, key),
      value: nested(each, type.value, `${path}.${key}`),
    }));
    return entries.length > 0
      ? { kind: 'map', entries, span }
      : build.call('AS_MAP', emptyArray(type.key), emptyArray(type.value));
  }
  if (type.kind === 'STRUCT') {
    if (!(value instanceof Map)) refuse(path, 'a JSON object');
    const given = new Map<string, JsonValue>();
    for (const [key, each] of value) {
      const field = findNamed(type.fields, key);
      if (!field || given.has(field.name))
        refuse(
          path,
          `an object with each of ${type.fields.map(({ name }) => name).join(', ')} at most once, and not "${key}"`,
        );
      given.set(field.name, each);
    }
    const fields = type.fields.map(({ name, type: inner }) => ({
      name: build.exactName(name),
      value: nested(given.get(name) ?? null, inner, `${path}.${name}`),
    }));
    return { kind: 'struct', fields, span };
  }
  const isText = typeof value === 'string';
  if (Array.isArray(value) || value instanceof Map || (type.kind === 'STRING' && !isText))
    refuse(path, type.kind === 'STRING' ? 'text in double quotes' : `a ${typeName(type)}`);
  const literal = scalar(value instanceof JsonNumber ? value.text : String(value), type, path);
  const own =
    literal.kind === 'number'
      ? /E/.test(literal.text)
        ? 'DOUBLE'
        : typeName(numberType(literal.text))
      : literal.kind === 'string'
        ? 'STRING'
        : typeName(type);
  return own === typeName(type) ? literal : build.cast(literal, type);
}

/** What was typed for a column, as an expression of exactly that value. Refuses what the type would round or cut. */
export function literalOf(text: string | null, type: SqlType): Expression {
  if (text === null) return { kind: 'null', span };
  const isJson = type.kind === 'ARRAY' || type.kind === 'MAP' || type.kind === 'STRUCT';
  return isJson ? nested(parseValue(text), type, '') : scalar(text, type, '');
}
