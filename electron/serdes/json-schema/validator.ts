import { Ajv, type ErrorObject, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { interruptible } from '../../system/interruptible.ts';
import { type JsonValue, textOf } from '../json/tree.ts';
import { memberPath, misfit } from '../values/fit.ts';
import type { SchemaDocuments } from './documents.ts';
import { EXACT_KEYWORDS, toPlain } from './keywords.ts';

type Plain = Record<string | number, unknown>;

function invalid(error: unknown): RiffleError {
  // Ajv runs out of stack on a `$ref` that leads only to itself.
  const fault = error instanceof RangeError ? 'it refers to itself without end' : (error as Error).message;
  return new RiffleError('INVALID_SCHEMA', `The JSON Schema is not valid: ${fault}.`, {
    hint: 'Correct the schema, or add the reference that it lacks.',
  });
}

/** Patterns written for Java escape more than the `u` flag allows, as in `\-`. */
function toRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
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
    code: { regExp: Object.assign(toRegExp, { code: 'toRegExp' }) },
  });
  // Ajv refuses draft 4's "id", which the documents have already taken into account.
  ajv.removeKeyword('id');
  for (const definition of EXACT_KEYWORDS) ajv.removeKeyword(definition.keyword).addKeyword(definition);
  for (const [url, { root, url: own }] of documents.byUrl) {
    if (url !== own) ajv.refs[url] = own;
    else if (typeof root === 'boolean') ajv.addSchema(root, url);
    else ajv.addSchema(Object.assign(toPlain(root) as Plain, { $id: url, $async: false }));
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
  return misfit(path, message ?? 'does not fit');
}

/** A schema's patterns are JavaScript's, which may backtrack without end. */
function withinTime(run: () => boolean): boolean {
  const late = (): Error => limitError('validationTime', 'The value', { hint: 'Simplify the patterns of the schema.' });
  try {
    return interruptible(run, { millis: LIMITS.validationTime.max * 1000, late });
  } catch (error) {
    throw error instanceof RiffleError ? error : invalid(error);
  }
}

/** Gives a check that throws a RiffleError for a value that does not fit. */
export function validatorOf(documents: SchemaDocuments): (value: JsonValue) => void {
  let validate: ValidateFunction;
  try {
    validate = compile(documents);
  } catch (error) {
    throw invalid(error);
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
