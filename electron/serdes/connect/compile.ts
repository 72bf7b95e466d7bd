import { RiffleError } from '../../../shared/errors.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { type JsonObject, type JsonValue, memberOf, printJson, textOf } from '../json/tree.ts';
import { fitArray, fitFields, fitObject, memberPath, missingField, mustBe } from '../values/fit.ts';
import { arrayOutline, mapOutline, OUTLINES, structOutline } from '../values/outline.ts';
import { connectMeaning, VARIABLE_DECIMAL } from './meanings.ts';
import type { ConnectPart } from './part.ts';
import { rewriteElements, rewriteMembers } from './rewriter.ts';
import { scalarPart, VARIABLE_DECIMAL_PART } from './scalars.ts';

const SCHEMALESS: ConnectPart = { ...OUTLINES.json, write: (value) => value };

function invalid(schema: JsonValue | undefined): never {
  throw new RiffleError('INVALID_SCHEMA', `${excerpt(printJson(schema ?? null))} is not a Kafka Connect schema.`, {
    hint: 'Use the "schema" of a record that Connect wrote.',
  });
}

function isOptional(schema: JsonValue | undefined): boolean {
  return memberOf(schema, 'optional') === true;
}

function structPart(schema: JsonValue): ConnectPart {
  const declared = memberOf(schema, 'fields');
  const fields = (Array.isArray(declared) ? declared : invalid(schema)).map((field) => ({
    name: textOf(field, 'field') ?? invalid(field),
    part: compilePart(field),
    fallback: memberOf(field, 'default') ?? (isOptional(field) ? null : undefined),
  }));
  const rewrites = new Map(fields.map(({ name, part }) => [name, part.rewrite]));
  const names = new Set(rewrites.keys());
  return {
    ...structOutline(fields.map(({ name, part }) => [name, part])),
    rewrite: fields.some(({ part }) => part.rewrite) ? rewriteMembers((name) => rewrites.get(name)) : undefined,
    write(value, path) {
      const object = fitFields(value, path, names);
      const written: JsonObject = new Map();
      for (const { name, part, fallback } of fields) {
        const member = object.get(name);
        const stored = member === undefined ? fallback : part.write(member, memberPath(path, name));
        if (stored === undefined) throw missingField(memberPath(path, name));
        written.set(name, stored);
      }
      return written;
    },
  };
}

function arrayPart(element: ConnectPart): ConnectPart {
  return {
    ...arrayOutline(element),
    rewrite: element.rewrite && rewriteElements(() => element.rewrite),
    write: (value, path) => fitArray(value, path).map((each, index) => element.write(each, `${path}[${index}]`)),
  };
}

/** A map whose keys are not strings is an array of pairs. */
function mapPart(schema: JsonValue): ConnectPart {
  const values = compilePart(memberOf(schema, 'values'));
  if (textOf(memberOf(schema, 'keys'), 'type') === 'string') {
    return {
      ...mapOutline(values),
      rewrite: values.rewrite && rewriteMembers(() => values.rewrite),
      write: (value, path) =>
        new Map(Array.from(fitObject(value, path), ([key, each]) => [key, values.write(each, memberPath(path, key))])),
    };
  }
  const pair = [compilePart(memberOf(schema, 'keys')), values];
  return arrayPart({
    type: OUTLINES.json.type,
    example: `[${pair.map(({ example }) => example).join()}]`,
    rewrite: rewriteElements((index) => pair[index]?.rewrite),
    write(value, path) {
      if (!Array.isArray(value) || value.length !== 2) throw mustBe('an array of a key and a value', value, path);
      return pair.map((part, index) => part.write(value[index]!, `${path}[${index}]`));
    },
  });
}

function requiredPart(schema: JsonValue): ConnectPart {
  const type = textOf(schema, 'type') ?? invalid(schema);
  const name = textOf(schema, 'name');
  if (type === 'struct') return name === VARIABLE_DECIMAL ? VARIABLE_DECIMAL_PART : structPart(schema);
  if (type === 'array') return arrayPart(compilePart(memberOf(schema, 'items')));
  if (type === 'map') return mapPart(schema);
  return scalarPart(type, connectMeaning(name, memberOf(schema, 'parameters'))) ?? invalid(schema);
}

export function compilePart(schema: JsonValue | undefined): ConnectPart {
  if (schema === null) return SCHEMALESS;
  const part = requiredPart(schema ?? invalid(schema));
  if (!isOptional(schema)) return part;
  return { ...part, write: (value, path) => (value === null ? null : part.write(value, path)) };
}
