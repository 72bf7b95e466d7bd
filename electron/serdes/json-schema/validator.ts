import { createContext, Script } from 'node:vm';
import { Ajv, type ErrorObject, type FuncKeywordDefinition, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { compareExact, type Exact, parseExact, remainderExact } from '../../../shared/values/exact.ts';
import { JsonNumber, type JsonValue, textOf } from '../json/tree.ts';
import { memberPath, misfit } from '../values/fit.ts';
import type { SchemaDocuments } from './documents.ts';

type Plain = Record<string | number, unknown>;

/** What each plain object or array was made from. Ajv sees doubles, and the keywords below look their digits up. */
const origins = new WeakMap<object, JsonValue>();

function toPlain(value: JsonValue): unknown {
  if (value instanceof JsonNumber) return Number(value.text);
  if (typeof value !== 'object' || value === null) return value;
  const plain = Array.isArray(value)
    ? value.map(toPlain)
    : Object.fromEntries(Array.from(value, ([name, member]) => [name, toPlain(member)]));
  origins.set(plain, value);
  return plain;
}

function originOf(parent: object, step: string | number): JsonValue | undefined {
  const origin = origins.get(parent);
  return Array.isArray(origin) ? origin[Number(step)] : origin instanceof Map ? origin.get(String(step)) : undefined;
}

function exactOf(value: JsonValue | undefined): Exact | undefined {
  return value instanceof JsonNumber ? parseExact(value.text) : undefined;
}

type NumberTest = (value: Exact, bound: Exact, schema: Plain) => boolean;

/** In doubles, 0.07 is no multiple of 0.01, and 2^53 + 1 is not above 2^53. Draft 4 makes a bound exclusive by a flag. */
const NUMBER_TESTS: Record<string, readonly [relation: string, test: NumberTest]> = {
  minimum: [
    'at least',
    (value, bound, schema) => compareExact(value, bound) >= (schema.exclusiveMinimum === true ? Number.MIN_VALUE : 0),
  ],
  maximum: [
    'at most',
    (value, bound, schema) => compareExact(bound, value) >= (schema.exclusiveMaximum === true ? Number.MIN_VALUE : 0),
  ],
  exclusiveMinimum: ['above', (value, bound) => compareExact(value, bound) > 0],
  exclusiveMaximum: ['below', (value, bound) => compareExact(value, bound) < 0],
  multipleOf: ['a multiple of', (value, bound) => bound === 0 || compareExact(remainderExact(value, bound), 0) === 0],
};

function numberKeyword(keyword: string, relation: string, test: NumberTest): FuncKeywordDefinition {
  return {
    keyword,
    type: 'number',
    errors: false,
    error: { message: ({ parentSchema }) => `must be ${relation} ${exactOf(originOf(parentSchema!, keyword))}` },
    validate(
      _bound: unknown,
      _data: number,
      schema?: Plain,
      place?: { parentData: object; parentDataProperty: string | number },
    ) {
      const bound = exactOf(originOf(schema!, keyword));
      const value = exactOf(originOf(place!.parentData, place!.parentDataProperty));
      return bound === undefined || (value !== undefined && test(value, bound, schema!));
    },
  };
}

function compile(documents: SchemaDocuments): ValidateFunction {
  const draft = textOf(documents.main.root, '$schema') ?? '';
  const Validator = draft.includes('2020-12') ? Ajv2020 : draft.includes('2019-09') ? Ajv2019 : Ajv;
  const ajv = new Validator({
    strict: false,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    ownProperties: true,
    logger: false,
  });
  // Ajv refuses draft 4's "id", which the documents have already taken into account.
  ajv.removeKeyword('id');
  for (const [keyword, [relation, test]] of Object.entries(NUMBER_TESTS))
    ajv.removeKeyword(keyword).addKeyword(numberKeyword(keyword, relation, test));
  for (const [url, { root, url: own }] of documents.byUrl) {
    const schema = url === own ? toPlain(root) : { $ref: own };
    ajv.addSchema(
      typeof schema === 'boolean' ? schema : Object.assign(schema as Plain, { $id: url, $async: false }),
      url,
    );
  }
  return ajv.compile({ $ref: documents.main.url });
}

function describe({ instancePath, keyword, params, message }: ErrorObject): RiffleError {
  const path = instancePath
    .split('/')
    .slice(1)
    .reduce((outer, step) => (/^\d+$/.test(step) ? `${outer}[${step}]` : memberPath(outer, step)), '');
  const extra = params.additionalProperty ?? params.unevaluatedProperty;
  if (extra !== undefined) return misfit(memberPath(path, extra), 'is not in the schema', 'Remove it.');
  if (keyword === 'required') return misfit(memberPath(path, params.missingProperty), 'is missing', 'Add it.');
  if (keyword === 'enum') return misfit(path, `must be one of ${excerpt(JSON.stringify(params.allowedValues))}`);
  return misfit(path, message ?? 'does not fit');
}

const timed = { script: new Script('run()'), context: createContext({}) };

/** A schema's patterns are JavaScript's, and one that backtracks can be stopped only this way. */
function withinTime(run: () => boolean): boolean {
  timed.context.run = run;
  try {
    return timed.script.runInContext(timed.context, { timeout: LIMITS.validationTime.max * 1000 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw limitError('validationTime', 'The value', { hint: 'Simplify the patterns of the schema.' });
  }
}

/** Gives a check that throws a RiffleError for a value that does not fit. */
export function validatorOf(documents: SchemaDocuments): (value: JsonValue) => void {
  let validate: ValidateFunction;
  try {
    validate = compile(documents);
  } catch (error) {
    throw new RiffleError('INVALID_SCHEMA', `The JSON Schema is not valid: ${(error as Error).message}.`, {
      hint: 'Correct the schema, or add the reference that it lacks.',
    });
  }
  return (value) => {
    const parentData = toPlain([value]) as [Plain];
    const place = { instancePath: '', parentData, parentDataProperty: 0, rootData: parentData[0], dynamicAnchors: {} };
    if (withinTime(() => validate(parentData[0], place))) return;
    // Of a union's branches, the one that got deepest is most likely the one that was meant.
    const errors = validate.errors!.toSorted((a, b) => b.instancePath.length - a.instancePath.length);
    throw describe(errors.find(({ params }) => params.type !== 'null') ?? errors[0]!);
  };
}
