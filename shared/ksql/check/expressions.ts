import { assertNever, RiffleError, type Span } from '../../errors.ts';
import { limitError } from '../../limits.ts';
import { type SqlType, typeName } from '../../types.ts';
import { parseExact, wrap } from '../../values/exact.ts';
import { isNull, type Value } from '../../values/value.ts';
import type { Expression, Literal } from '../ast.ts';
import { checkMember, checkSubscript } from './access.ts';
import { checkArithmetic, checkNegation } from './arithmetic.ts';
import { checkCall } from './calls.ts';
import { cast, isUndeclared, unbounded, unify } from './coercion.ts';
import type { FunctionCatalog } from './functions.ts';
import { checkComparison, checkIn, checkLike, condition, logical } from './predicates.ts';
import type { Names } from './names.ts';
import { INFERRED_BIGINT } from './shape.ts';
import { apply, BIGINT, BOOLEAN, constant, DOUBLE, node, STRING, type Typed } from './typed.ts';

function numberLiteral(text: string, span: Span): Typed {
  if (/e/i.test(text)) {
    const value = Number(text);
    if (!Number.isFinite(value)) throw new RiffleError('TYPE_MISMATCH', `${text} is too large for a DOUBLE.`, { span });
    return constant(value, DOUBLE, span);
  }
  const value = parseExact(text);
  if (value === undefined) throw limitError('decimalPrecision', 'This number', { span });
  const [whole = '', fraction] = text.replace(/^[+-]?0*/, '').split('.');
  if (fraction !== undefined) {
    const digits = { precision: Math.max(1, whole.length + fraction.length), scale: fraction.length };
    return constant(value, { kind: 'DECIMAL', digits }, span);
  }
  const type: SqlType =
    wrap(value, 32) === value ? { kind: 'INT' } : wrap(value, 64) === value ? BIGINT : INFERRED_BIGINT;
  return constant(value, type, span);
}

function checkLiteral(literal: Literal): Typed {
  if (literal.kind === 'number') return numberLiteral(literal.text, literal.span);
  if (literal.kind === 'null') return constant(null, { kind: 'NULL' }, literal.span);
  return constant(literal.value, literal.kind === 'string' ? STRING : BOOLEAN, literal.span);
}

function checkCase(conditions: readonly Typed[], results: readonly Typed[], span: Span): Typed {
  const unified = unify(results);
  if (!unified || unified.type.kind === 'NULL') {
    const types = [...new Set(results.map(({ type }) => typeName(type)))].join(', ');
    throw new RiffleError('TYPE_MISMATCH', `The results of this CASE (${types}) have no type in common.`, {
      span,
      hint: 'CAST them to one type.',
    });
  }
  const args = unified.args.flatMap((result, index) => {
    const test = conditions[index];
    return test ? [condition(test, 'WHEN'), result] : [result];
  });
  return { kind: 'case', ...node('CASE', unified.type, args, span), shape: results.find(isUndeclared)?.shape };
}

export function checkExpression(expression: Expression, scope: Names, functions: FunctionCatalog): Typed {
  const checked = checkNode(expression, scope, functions);
  return scope.infers && ['number', 'call', 'cast', 'column'].includes(expression.kind) ? unbounded(checked) : checked;
}

function checkNode(expression: Expression, scope: Names, functions: FunctionCatalog): Typed {
  const check = (each: Expression): Typed => checkExpression(each, scope, functions);
  const { span } = expression;
  const negatedIf = (negated: boolean, test: Typed): Typed => (negated ? logical('not', [test], span) : test);
  switch (expression.kind) {
    case 'null':
    case 'boolean':
    case 'string':
    case 'number':
      return checkLiteral(expression);
    case 'column':
      return scope.column(expression.name, expression.source, span);
    case 'field':
      return checkMember(check(expression.base), expression.name, span);
    case 'subscript':
      return checkSubscript(check(expression.base), check(expression.index), span);
    case 'negate':
      return checkNegation(check(expression.operand), span);
    case 'not':
      return logical('not', [check(expression.operand)], span);
    case 'arithmetic':
      return checkArithmetic(expression.operator, check(expression.left), check(expression.right), span);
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
      return { ...cast(check(expression.operand), scope.type(expression.type)), span };
    case 'case': {
      const { branches, otherwise = { kind: 'null', span } } = expression;
      const operand = expression.operand && check(expression.operand);
      const conditions = branches.map(({ when }) =>
        operand ? checkComparison('=', operand, check(when), when.span) : check(when),
      );
      return checkCase(conditions, [...branches.map(({ result }) => check(result)), check(otherwise)], span);
    }
    case 'call':
      return checkCall(functions, expression.name, expression.args.map(check), span);
    default:
      return assertNever(expression);
  }
}
