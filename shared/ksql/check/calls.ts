import { RiffleError, type Span } from '../../errors.ts';
import { didYouMean } from '../../suggest.ts';
import { isNumeric, type SqlType, typeName } from '../../types.ts';
import type { Identifier } from '../ast.ts';
import { canExpect, expect, isUndeclared, relyOnWhole, shapeOf, unify, widen } from './coercion.ts';
import type { FunctionCatalog, Parameter, Signature } from './functions.ts';
import { INFERRED_BIGINT } from './shape.ts';
import { apply, descendants, node, type Typed } from './typed.ts';

const NUMERIC_ORDER: readonly string[] = ['INT', 'BIGINT', 'DECIMAL', 'DOUBLE'];
const NO_FIT = Number.POSITIVE_INFINITY;
/** An undeclared field may yet hold anything, so a parameter that its sample does not suit is only a last resort. */
const AGAINST_SAMPLE = 100;

function typeCost(type: SqlType, param: Parameter): number {
  if (param === 'T' || type.kind === 'NULL' || type.kind === param) return 0;
  if (!isNumeric(type)) return NO_FIT;
  if (param === 'NUMBER') return 0;
  const steps = NUMERIC_ORDER.indexOf(param) - NUMERIC_ORDER.indexOf(type.kind);
  if (steps > 0) return steps;
  return param === 'INT' && type.kind === 'BIGINT' && type.unbounded ? NUMERIC_ORDER.length : NO_FIT;
}

function parameterType(param: Exclude<Parameter, 'T'>): SqlType {
  return param === 'NUMBER' ? INFERRED_BIGINT : { kind: param };
}

function argumentCost(arg: Typed, param: Parameter): number {
  if (!isUndeclared(arg) || param === 'T') return typeCost(arg.type, param);
  return canExpect(parameterType(param)) ? Math.min(typeCost(shapeOf(arg).likelyType, param), AGAINST_SAMPLE) : NO_FIT;
}

function parameterAt({ params, variadic }: Signature, index: number): Parameter | undefined {
  return params[variadic ? Math.min(index, params.length - 1) : index];
}

function signatureCost(signature: Signature, args: readonly Typed[]): number {
  if (args.length < signature.params.length) return NO_FIT;
  return args.reduce((total, arg, index) => {
    const param = parameterAt(signature, index);
    return total + (param ? argumentCost(arg, param) : NO_FIT);
  }, 0);
}

function pass(arg: Typed, param: Exclude<Parameter, 'T'>, chosenBySample: boolean): Typed {
  const type = parameterType(param);
  const settled = expect(arg, type, chosenBySample);
  if (param === 'INT' || param === 'BIGINT') relyOnWhole(settled);
  return param === 'NUMBER' ? settled : widen(settled, type);
}

interface Resolved<Overload> {
  readonly overload: Overload;
  readonly args: readonly Typed[];
  readonly type: SqlType;
}

function resolve<Overload extends Signature>(
  name: string,
  overloads: readonly Overload[],
  given: readonly Typed[],
  span: Span,
): Resolved<Overload> {
  const fitting = overloads
    .map((overload) => ({ overload, cost: signatureCost(overload, given) }))
    .filter(({ cost }) => cost < NO_FIT)
    .sort((one, other) => one.cost - other.cost);
  const overload = fitting[0]?.overload;
  const generic = overload && unify(given.filter((_, index) => parameterAt(overload, index) === 'T'));
  if (!overload || !generic) {
    const forms = overloads.map(({ params, variadic }) => `${name}(${params.join(', ')}${variadic ? ', …' : ''})`);
    const types = given.map(({ type }) => typeName(type)).join(', ');
    throw new RiffleError('TYPE_MISMATCH', `${name} does not take (${types}).`, {
      span,
      hint: `Use ${forms.join(' or ')}.`,
    });
  }
  const args = given.map((arg, index) => {
    const param = parameterAt(overload, index) as Parameter;
    if (param === 'T') return generic.args.shift() as Typed;
    return pass(
      arg,
      param,
      fitting.some((other) => parameterAt(other.overload, index) !== param),
    );
  });
  const first = overload.params[0] === 'T' ? generic.type : (args[0]?.type as SqlType);
  return { overload, args, type: overload.returns === 'first' ? first : { kind: overload.returns } };
}

export function checkCall(
  functions: FunctionCatalog,
  identifier: Identifier,
  given: readonly Typed[],
  span: Span,
): Typed {
  const name = identifier.text.toUpperCase();
  const declaration = functions.get(name);
  if (!declaration) {
    throw new RiffleError('UNKNOWN_FUNCTION', `Riffle has no function named ${name}.`, {
      span: identifier.span,
      hint: didYouMean(name, functions.keys()) ?? `It has ${[...functions.keys()].sort().join(', ')}.`,
    });
  }
  if (declaration.kind === 'scalar') {
    const { overload, args, type } = resolve(name, declaration.overloads, given, span);
    return {
      ...apply(name, type, args, span, overload.run, overload.takesNulls),
      shape: args.find(isUndeclared)?.shape,
    };
  }
  for (const arg of given) refuseAggregates(arg, `inside ${name}`);
  const { overload, args, type } = resolve(name, declaration.overloads, given, span);
  return { kind: 'aggregate', create: overload.bind(args.map((arg) => arg.type)), ...node(name, type, args, span) };
}

/** `place` completes "An aggregate cannot be used …". Window bounds exist only where aggregates do. */
export function refuseAggregates(expression: Typed, place: string, hint?: string): void {
  for (const each of descendants(expression)) {
    if (each.kind !== 'aggregate' && each.kind !== 'windowBound') continue;
    const subject = each.kind === 'aggregate' ? 'An aggregate' : each.name;
    throw new RiffleError('INVALID_QUERY', `${subject} cannot be used ${place}.`, { span: each.span, hint });
  }
}
