import { assertNever, RiffleError, type Span } from '../../errors.ts';
import { type SqlType, typeName } from '../../types.ts';
import { parseBoolean } from '../../values/cast.ts';
import { valueText } from '../../values/text.ts';
import { isNull, type Value } from '../../values/value.ts';
import { canonicalName, type Expression } from '../ast.ts';
import { TIME_UNITS, UNIT_MS } from '../words.ts';
import { checkMember, checkSubscript } from './access.ts';
import { abortingOnNull, checkArithmetic, checkNegation } from './arithmetic.ts';
import { checkCall, findFunction, takesUnit } from './calls.ts';
import { candidateOf, cast, unbounded, unifyTypes, widen } from './coercion.ts';
import { checkArray, checkMap, checkStruct } from './constructors.ts';
import { chooseForm } from './forms.ts';
import type { FunctionCatalog } from './functions.ts';
import { lambda } from './lambdas.ts';
import { noCommonType } from './lists.ts';
import { checkLiteral } from './literals.ts';
import type { Names } from './names.ts';
import type { Argument, UncheckedLambda } from './overloads.ts';
import { checkComparison, checkIn, checkLike, condition, logical } from './predicates.ts';
import { apply, BIGINT, BOOLEAN, constant, node, type Typed } from './typed.ts';

type Written<Kind> = Extract<Expression, { kind: Kind }>;

interface Context {
  readonly names: Names;
  readonly functions: FunctionCatalog;
  /** Of the lambdas around the expression, which number `depth`. */
  readonly parameters: ReadonlyMap<string, Typed>;
  readonly depth: number;
}

export function checkExpression(expression: Expression, names: Names, functions: FunctionCatalog): Typed {
  // A whole column that is cast has the type that was asked for: nothing computes with it here, so nothing wraps.
  const check = expression.kind === 'cast' ? checkNode : checkWithin;
  return check(expression, { names, functions, parameters: new Map(), depth: 0 });
}

function checkWithin(expression: Expression, context: Context): Typed {
  const form = chooseForm(expression, (subject) => checkWithin(subject, context));
  const checked = checkNode(form, context);
  return context.names.infers ? unbounded(checked) : checked;
}

function checkCase({ operand, branches, otherwise, span }: Written<'case'>, context: Context): Typed {
  const check = (each: Expression): Typed => checkWithin(each, context);
  const { asServer } = context.names;
  if (operand && asServer) {
    const hint = 'Write CASE WHEN a = b THEN … END.';
    throw new RiffleError('INVALID_QUERY', 'ksqlDB takes no operand after CASE.', { span: operand.span, hint });
  }
  const subject = operand && check(operand);
  const tests = branches.map(({ when }) =>
    condition(subject ? checkComparison('=', subject, check(when), when.span) : check(when), 'WHEN'),
  );
  const results = [...branches.map(({ result }) => check(result)), check(otherwise ?? { kind: 'null', span })];
  const type = unifyTypes(results.map(candidateOf));
  const differs = (result: Typed): boolean =>
    result.type.kind !== 'NULL' && typeName(result.type) !== typeName(type ?? result.type);
  if (!type || type.kind === 'NULL' || (asServer && results.some(differs))) {
    throw noCommonType('The results of this CASE', results, span);
  }
  const args = results.flatMap((result, index) => [tests[index] ?? [], widen(result, type)].flat());
  return { kind: 'case', ...node('CASE', type, args, span) };
}

function checkCast(operand: Typed, type: SqlType, span: Span, asServer: boolean): Typed {
  if (asServer && operand.type.kind === 'STRING' && type.kind === 'BOOLEAN') {
    return apply('CAST BOOLEAN', type, [operand], span, (text: string) => parseBoolean(text.trim()) ?? false);
  }
  if (asServer && operand.type.kind === 'TIME' && type.kind === 'STRING') {
    // A server drops the milliseconds, and seconds that are zero.
    const run = (time: Value): string => valueText(time, operand.type).replace(/(:00)?\.\d+$|:00$/, '');
    return apply('CAST STRING', type, [operand], span, run);
  }
  return { ...cast(operand, type), span };
}

function uncheckedLambda({ parameters: written, body, span }: Written<'lambda'>, outer: Context): UncheckedLambda {
  const names = written.map(canonicalName);
  for (const [index, name] of names.entries()) {
    if (names.indexOf(name) === index && !(outer.names.asServer && outer.parameters.has(name))) continue;
    throw new RiffleError('INVALID_QUERY', `${name} already names a lambda's parameter.`, {
      span: written[index]?.span,
    });
  }
  return {
    kind: 'unchecked',
    arity: names.length,
    check: (types, finish) =>
      lambda(types, outer.depth, span, (own) => {
        const parameters = new Map([
          ...outer.parameters,
          ...own.map((each, index) => [names[index] as string, each] as const),
        ]);
        return finish(checkWithin(body, { ...outer, parameters, depth: outer.depth + 1 }));
      }),
  };
}

function checkWrittenCall({ name, args: written, span }: Written<'call'>, context: Context): Typed {
  const declaration = findFunction(context.functions, name);
  const args = written.map((arg, index): Argument => {
    if (arg.kind === 'lambda') return uncheckedLambda(arg, context);
    const unit = arg.kind === 'column' && !arg.source && !arg.name.quoted && TIME_UNITS.get(canonicalName(arg.name));
    if (!unit || !takesUnit(declaration, index)) return checkWithin(arg, context);
    return { kind: 'unit', millis: constant(UNIT_MS[unit], BIGINT, arg.span) };
  });
  return checkCall(
    declaration,
    { name: declaration.name, args, span, asServer: context.names.asServer },
    context.depth,
  );
}

function checkNode(expression: Expression, context: Context): Typed {
  const { names } = context;
  const check = (each: Expression): Typed => checkWithin(each, context);
  const computed = (result: Typed): Typed => (context.depth > 0 && !names.infers ? abortingOnNull(result) : result);
  const { span } = expression;
  const negatedIf = (negated: boolean, test: Typed): Typed => (negated ? logical('not', [test], span) : test);
  switch (expression.kind) {
    case 'null':
    case 'boolean':
    case 'string':
    case 'number':
      return checkLiteral(expression, names.asServer);
    case 'column': {
      const parameter = expression.source ? undefined : context.parameters.get(canonicalName(expression.name));
      return parameter ? { ...parameter, span } : names.column(expression.name, expression.source, span);
    }
    case 'field':
      return checkMember(check(expression.base), expression.name, span);
    case 'subscript':
      return checkSubscript(check(expression.base), check(expression.index), span);
    case 'negate':
      return computed(checkNegation(check(expression.operand), span));
    case 'not':
      return logical('not', [check(expression.operand)], span);
    case 'arithmetic':
      return computed(checkArithmetic(expression.operator, check(expression.left), check(expression.right), span));
    case 'comparison':
      return checkComparison(expression.operator, check(expression.left), check(expression.right), span);
    case 'logical':
      return logical(expression.operator === 'AND' ? 'and' : 'or', expression.operands.map(check), span);
    case 'isNull': {
      const test = apply('IS NULL', BOOLEAN, [check(expression.operand)], span, (value: Value) => isNull(value), true);
      return negatedIf(expression.negated, test);
    }
    case 'between': {
      const operand = check(expression.operand);
      const low = checkComparison('>=', operand, check(expression.low), span);
      const high = checkComparison('<=', operand, check(expression.high), span);
      return negatedIf(expression.negated, logical('and', [low, high], span));
    }
    case 'in':
      return negatedIf(expression.negated, checkIn(check(expression.operand), expression.list.map(check), span));
    case 'like': {
      const test = checkLike(check(expression.operand), check(expression.pattern), expression.escape, span);
      return negatedIf(expression.negated, test);
    }
    case 'cast':
      return checkCast(check(expression.operand), names.type(expression.type), span, names.asServer);
    case 'case':
      return checkCase(expression, context);
    case 'array':
      return checkArray(expression.elements.map(check), span);
    case 'map':
      return checkMap(
        expression.entries.map(({ key, value }) => ({ key: check(key), value: check(value) })),
        span,
      );
    case 'struct':
      return checkStruct(
        expression.fields.map(({ name, value }) => ({ name, value: check(value) })),
        span,
      );
    case 'lambda':
      throw new RiffleError('INVALID_QUERY', "A lambda can only be a function's argument.", { span });
    case 'call':
      return checkWrittenCall(expression, context);
    default:
      return assertNever(expression);
  }
}
