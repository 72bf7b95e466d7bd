import type { FuncKeywordDefinition } from 'ajv';
import { excerpt } from '../../../shared/values/cast.ts';
import { compareExact, type Exact, isWhole, parseExact, remainderExact } from '../../../shared/values/exact.ts';
import { JsonNumber, type JsonObject, type JsonValue, printJson } from '../json/tree.ts';

// Ajv sees doubles, where 0.07 is no multiple of 0.01 and 2^53 + 1 is 2^53. These keywords look up the digits instead.

const origins = new WeakMap<object, JsonValue>();

/** For Ajv. Each object and array remembers what it was made from. */
export function toPlain(value: JsonValue): unknown {
  if (value instanceof JsonNumber) {
    const exact = parseExact(value.text);
    // No keyword of Ajv's own looks at more of a number than whether it is whole.
    return exact !== undefined && !isWhole(exact) ? 0.5 : Number(value.text);
  }
  if (typeof value !== 'object' || value === null) return value;
  const plain = Array.isArray(value)
    ? value.map(toPlain)
    : Object.fromEntries(Array.from(value, ([name, member]) => [name, toPlain(member)]));
  origins.set(plain, value);
  return plain;
}

/** Text that equal values share. */
function identityOf(value: JsonValue): string {
  if (value instanceof JsonNumber) return String(parseExact(value.text) ?? value.text);
  if (Array.isArray(value)) return `[${value.map(identityOf).join()}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  const members = Array.from(value, ([name, member]) => `${JSON.stringify(name)}:${identityOf(member)}`);
  return `{${members.sort().join()}}`;
}

function keyword(
  name: string,
  message: (argument: string, schema: JsonObject) => string,
  test: (value: JsonValue, argument: JsonValue, schema: JsonObject) => boolean,
): FuncKeywordDefinition & { keyword: string } {
  const schemaOf = (plain: object | undefined): JsonObject => origins.get(plain!) as JsonObject;
  const validate: FuncKeywordDefinition['validate'] = (_argument, data, plainSchema, place) => {
    const parent = origins.get(place!.parentData) as JsonObject | JsonValue[];
    const step = place!.parentDataProperty;
    // Under `propertyNames`, the data is a name and no member.
    const value =
      typeof data === 'string' ? data : Array.isArray(parent) ? parent[Number(step)] : parent.get(String(step));
    return test(value!, schemaOf(plainSchema).get(name)!, schemaOf(plainSchema));
  };
  return {
    keyword: name,
    errors: false,
    validate,
    error: {
      message: ({ parentSchema }) =>
        message(excerpt(printJson(schemaOf(parentSchema).get(name)!)), schemaOf(parentSchema)),
    },
  };
}

function ofNumbers(
  test: (value: Exact, argument: Exact, schema: JsonObject) => boolean,
): Parameters<typeof keyword>[2] {
  return (value, argument, schema) => {
    if (!(value instanceof JsonNumber && argument instanceof JsonNumber)) return true;
    const [left, right] = [parseExact(value.text), parseExact(argument.text)];
    return left !== undefined && right !== undefined && test(left, right, schema);
  };
}

/** In draft 4 the exclusive keyword is a flag on the other. */
function bounds(
  name: string,
  exclusive: string,
  sign: number,
  within: string,
  beyond: string,
): ReturnType<typeof keyword>[] {
  const isExclusive = (schema: JsonObject): boolean => schema.get(exclusive) === true;
  return [
    keyword(
      name,
      (bound, schema) => `must be ${isExclusive(schema) ? beyond : within} ${bound}`,
      ofNumbers((value, bound, schema) => {
        const order = sign * compareExact(value, bound);
        return order > 0 || (order === 0 && !isExclusive(schema));
      }),
    ),
    keyword(
      exclusive,
      (bound) => `must be ${beyond} ${bound}`,
      ofNumbers((value, bound) => sign * compareExact(value, bound) > 0),
    ),
  ];
}

export const EXACT_KEYWORDS = [
  ...bounds('minimum', 'exclusiveMinimum', 1, 'at least', 'above'),
  ...bounds('maximum', 'exclusiveMaximum', -1, 'at most', 'below'),
  keyword(
    'multipleOf',
    (step) => `must be a multiple of ${step}`,
    ofNumbers((value, step) => step === 0 || compareExact(remainderExact(value, step), 0) === 0),
  ),
  keyword(
    'const',
    (only) => `must be ${only}`,
    (value, only) => identityOf(value) === identityOf(only),
  ),
  keyword(
    'enum',
    (choices) => `must be one of ${choices}`,
    (value, choices) => Array.isArray(choices) && choices.map(identityOf).includes(identityOf(value)),
  ),
  keyword(
    'uniqueItems',
    () => 'must not repeat an item',
    (value, isUnique) => !isUnique || !Array.isArray(value) || new Set(value.map(identityOf)).size === value.length,
  ),
];
