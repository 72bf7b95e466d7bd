import { type Cell, cellText } from '../../../shared/cell.ts';
import type { Call, FunctionDeclaration, Implementation } from '../../../shared/ksql/check/functions.ts';
import { isNumeric, type SqlType } from '../../../shared/types.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { valuesEqual } from '../../../shared/values/compare.ts';
import { valueText } from '../../../shared/values/text.ts';
import { isNull, type Value, ValueError } from '../../../shared/values/value.ts';
import type { JsonNode } from '../../serdes/json/node.ts';
import { checkPatternLength } from './bounds.ts';
import { bufferOf } from './bytes.ts';
import { scalar } from './declare.ts';
import { checkingLiterals } from './literals.ts';
import { memoized } from './memo.ts';
import { readJson, requireJson } from './read-json.ts';

type Text = string | null;

const PATH_STEP = /\.([^.[\]*\s]+)|\[(?:(\w+)|"((?:[^"\\]|\\.)*)"|'([^']*)')\]/gy;

const stepsOf = memoized((path: string): string[] => {
  checkPatternLength(path);
  const steps = [...path.slice(1).matchAll(PATH_STEP)];
  if (`$${steps.map(([step]) => step).join('')}` !== path) {
    throw new ValueError(`"${excerpt(path)}" is not a path to one JSON value, such as $.items[0]["unit price"]`);
  }
  return steps.map(([, name, index, quoted, plain]) => name ?? index ?? plain ?? quoted!.replace(/\\(.)/g, '$1'));
});

/** A string is written anew, with only the escapes that it needs. */
function jsonText(node: JsonNode): string {
  const { cell } = node;
  return typeof cell === 'string' ? JSON.stringify(cell) : cellText(cell ?? 'null');
}

function extract(text: string, path: string): Text {
  const steps = stepsOf(path);
  let node = requireJson(text);
  for (const step of steps)
    node = node?.members()?.get(step) ?? (/^\d+$/.test(step) ? node?.elements()?.[Number(step)] : undefined);
  return node?.plainText ?? null;
}

function records(text: string): Map<string, string> | null {
  const members = requireJson(text)?.members();
  return members ? new Map([...members].map(([name, node]) => [name, node.plainText])) : null;
}

function keys(text: string): string[] | null {
  const members = requireJson(text)?.members();
  return members ? [...members.keys()] : null;
}

function objectText(members: readonly (readonly [name: string, json: string])[]): string {
  return `{${members.map(([name, json]) => `${JSON.stringify(name)}:${json}`).join()}}`;
}

function concat(...texts: string[]): Text {
  const nodes = texts.map(requireJson);
  if (!nodes.every((node) => node !== undefined)) return null;
  const objects = nodes.map((node) => node.members());
  if (objects.every((members) => members !== undefined)) {
    const merged = new Map(objects.flatMap((members) => [...members]));
    return objectText([...merged].map(([name, node]) => [name, jsonText(node)]));
  }
  if (nodes.length === 1) return jsonText(nodes[0]!);
  return `[${nodes
    .flatMap((node) => node.elements() ?? node)
    .map(jsonText)
    .join()}]`;
}

/** A ksqlDB server finds a whole number only for an INT or a BIGINT, and a fraction only for a DOUBLE. */
function isSameKindOfNumber(node: JsonNode, { kind }: SqlType): boolean {
  return kind !== 'DECIMAL' && /[.eE]/.test(jsonText(node)) === (kind === 'DOUBLE');
}

function arrayContains({ types, asServer }: Call): Implementation {
  const type = types[1]!;
  const canOccur = isNumeric(type) || ['STRING', 'BOOLEAN', 'JSON'].includes(type.kind);
  const picky = asServer && isNumeric(type);
  return (text: Text, value: Value) => {
    const array = isNull(text) ? '' : readJson(text);
    if (typeof array === 'string' || !(canOccur || isNull(value))) return false;
    const matches = (node: JsonNode): boolean =>
      valuesEqual(node.cell, value ?? null) && (!picky || isNull(value) || isSameKindOfNumber(node, type));
    return array.elements()?.some(matches) ?? false;
  };
}

/** ksqlDB's form, which unlike a result's cell has its members in order of name, and 1.0 for a whole DOUBLE. */
function toJson(value: Value, type: SqlType): string {
  if (isNull(value)) return 'null';
  const sorted = (members: [string, string][]): string => objectText(members.sort(([a], [b]) => (a < b ? -1 : 1)));
  switch (type.kind) {
    case 'ARRAY':
      return `[${(value as Value[]).map((element) => toJson(element, type.element)).join()}]`;
    case 'MAP':
      return sorted(
        [...(value as Map<Value, Value>)].map(([key, each]) => [valueText(key, type.key), toJson(each, type.value)]),
      );
    case 'STRUCT':
      return sorted(type.fields.map((field, index) => [field.name, toJson((value as Value[])[index], field.type)]));
    case 'BYTES':
      return `"${bufferOf(value as Uint8Array).toString('base64')}"`;
    case 'TIME':
      return `"${valueText(value, type).replace(/^(..:..):00$/, '$1')}"`;
    case 'JSON':
      return typeof value === 'string' ? JSON.stringify(value) : cellText(value as NonNullable<Cell>);
    default: {
      const isBare = type.kind === 'DOUBLE' ? Number.isFinite(value) : isNumeric(type) || type.kind === 'BOOLEAN';
      return isBare ? valueText(value, type) : JSON.stringify(valueText(value, type));
    }
  }
}

export const JSON_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar(
    'EXTRACTJSONFIELD',
    'Gives the value at a path in JSON text, as text; arrays count from 0.',
    [`EXTRACTJSONFIELD('{"a": [5, 1.10]}', '$.a[1]')`, '1.10'],
    { '(json STRING, path STRING) STRING': checkingLiterals({ 1: stepsOf }, extract) },
  ),
  scalar('IS_JSON_STRING', 'Tells whether text is valid JSON.', ["IS_JSON_STRING('[1,')", 'false'], {
    '(text STRING) BOOLEAN': {
      takesNulls: true,
      bind:
        ({ asServer }) =>
        (text: Text) =>
          !isNull(text) && typeof readJson(text, !asServer) !== 'string',
    },
  }),
  scalar(
    'JSON_ARRAY_CONTAINS',
    'Tells whether a JSON array holds a value.',
    ["JSON_ARRAY_CONTAINS('[1, 2]', 2)", 'true'],
    {
      '(json STRING, value ANY) BOOLEAN': { takesNulls: true, bind: arrayContains },
    },
  ),
  scalar('JSON_ARRAY_LENGTH', 'Counts the elements of a JSON array.', ["JSON_ARRAY_LENGTH('[1, [2, 3]]')", '2'], {
    '(json STRING) INT': (text: string) => requireJson(text)?.elements()?.length ?? null,
  }),
  scalar('JSON_ITEMS', 'Gives each element of a JSON array as JSON text.', ["JSON_ITEMS('[1, [2]]')", '["1","[2]"]'], {
    '(json STRING) ARRAY<STRING>': (text: string) => requireJson(text)?.elements()?.map(jsonText) ?? null,
  }),
  scalar('JSON_KEYS', "Gives the names of a JSON object's members.", [`JSON_KEYS('{"a": 1, "b": 2}')`, '["a","b"]'], {
    '(json STRING) ARRAY<STRING>': keys,
  }),
  scalar(
    'JSON_RECORDS',
    "Gives a JSON object's members as a map of texts.",
    [`JSON_RECORDS('{"a": 1}')`, '{"a":"1"}'],
    {
      '(json STRING) MAP<STRING, STRING>': records,
    },
  ),
  scalar(
    'JSON_CONCAT',
    'Merges JSON objects, or joins any other JSON values into one array.',
    ["JSON_CONCAT('[1, 2]', '3')", '[1,2,3]'],
    { '(first STRING, ...others STRING) STRING': concat },
  ),
  scalar('TO_JSON_STRING', 'Writes any value as JSON text.', ["TO_JSON_STRING(ARRAY['a', NULL])", '["a",null]'], {
    '(value ANY) STRING': {
      takesNulls: true,
      bind:
        ({ types: [type] }) =>
        (value: Value) =>
          toJson(value, type!),
    },
  }),
];
