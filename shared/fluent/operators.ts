import type { BinaryExpression, LogicalExpression, UnaryExpression } from '@babel/types';
import { entryOf } from '../entry-of.ts';
import type { Span } from '../errors.ts';
import type { ComparisonOperator, Expression, WrittenType } from '../ksql/ast.ts';
import { childrenOf } from '../ksql/children.ts';
import { negate } from './literals.ts';
import {
  asText,
  BOOLEAN,
  call,
  cast,
  compare,
  compute,
  condition,
  DOUBLE,
  expressionOf,
  isNullTest,
  isNumber,
  isRead,
  logical,
  numberLike,
  STRING,
  scalar,
  toScalar,
} from './scalars.ts';
import { untranslatable } from './syntax.ts';
import type { Scalar, Value } from './values.ts';
import { withoutWrapping } from './whole-numbers.ts';

const COMPARISONS: Readonly<Record<string, ComparisonOperator>> = {
  '===': '=',
  '==': '=',
  '!==': '!=',
  '!=': '!=',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
};

const HINTS: Readonly<Record<string, string>> = {
  in: "Use t.field != null, map.has('key') or [1, 2].includes(value).",
  instanceof: 'A column has one type. To convert, use cast<T>(value).',
  typeof: 'A column has one type. To test for a missing value, write value == null.',
  '^': 'For a power, use **.',
};

function refuse(operator: string, span: Span): never {
  const hint = entryOf(HINTS, operator) ?? 'ksql has no such operator. For conditions, use &&, || and !.';
  throw untranslatable(`the operator ${operator}`, hint, span);
}

/** In ksql a quotient of whole numbers drops its fraction, and in JavaScript only one of BigInts does. */
function divide(left: Scalar, right: Scalar, span: Span): Scalar {
  const keepsFraction = ({ type }: Scalar): boolean =>
    type?.kind === 'DOUBLE' || (type?.kind === 'DECIMAL' && !!type.digits);
  const asWritten = [left, right].some((side) => side.isBigInt || keepsFraction(side));
  return compute(asWritten ? left : cast(left, DOUBLE, left.span), '/', right, span);
}

/** ksql's own + takes only two texts, and gives null if either is. */
function joined(left: Scalar, right: Scalar, span: Span): Scalar {
  const isJoined = left.expression.kind === 'call' && left.expression.name.text === 'CONCAT';
  const before = isJoined ? childrenOf(left.expression).map((part) => scalar(part)) : [asText(left)];
  return call('CONCAT', [...before, asText(right)], span, STRING);
}

/** Of two undeclared fields the records decide, so that texts are joined just as declared ones are. */
function sumOrJoined(left: Scalar, right: Scalar, span: Span): Scalar {
  const sum = compute(left, '+', right, span);
  const text = joined(left, right, span).expression;
  const unlessText = (otherwise: Expression, { expression: subject }: Scalar): Expression => ({
    ...sum.expression,
    byType: { subject, text, onlyText: text, otherwise },
  });
  return { ...sum, expression: [left, right].filter(isRead).reduce(unlessText, sum.expression) };
}

function arithmetic(operator: string, left: Scalar, right: Scalar, span: Span): Scalar {
  if (operator === '**') return call('POWER', [left, right], span, DOUBLE);
  if (operator === '/') return divide(left, right, span);
  if (operator === '+' && [left, right].some(({ type }) => type?.kind === 'STRING')) return joined(left, right, span);
  if (operator === '+' && !left.type && !right.type && isRead(right)) return sumOrJoined(left, right, span);
  if (operator === '+' || operator === '-' || operator === '*') return withoutWrapping(left, operator, right, span);
  if (operator === '%') return compute(left, operator, right, span);
  return refuse(operator, span);
}

export function binary(operator: BinaryExpression['operator'], one: Value, other: Value, span: Span): Scalar {
  if (Object.hasOwn(HINTS, operator)) refuse(operator, span);
  const [left, right] = [toScalar(one), toScalar(other)];
  const comparison = entryOf(COMPARISONS, operator);
  if (!comparison) return { ...arithmetic(operator, left, right, span), isBigInt: left.isBigInt || right.isBigInt };
  const tested = right.expression.kind === 'null' ? left : left.expression.kind === 'null' ? right : undefined;
  if (tested && (comparison === '=' || comparison === '!=')) return isNullTest(tested, comparison === '!=', span);
  return compare(left, comparison, right, span);
}

export function chain(operator: LogicalExpression['operator'], operands: readonly Value[], span: Span): Scalar {
  const scalars = operands.map((each) => toScalar(each));
  if (operator === '??') {
    const choices = scalars.map((each) => numberLike(each, scalars));
    return call('COALESCE', choices, span, choices.find(({ type }) => type)?.type);
  }
  const value = scalars.find(({ type }) => type && type.kind !== 'BOOLEAN');
  if (value) {
    const hint = 'Both sides must be conditions. For a default, use ??; for a choice, use ? and :.';
    throw untranslatable(`${operator} on a value that is not true or false`, hint, value.span);
  }
  return scalar(logical(operator === '&&' ? 'AND' : 'OR', scalars.map(expressionOf), span), BOOLEAN);
}

const NEVER_NULL = ['boolean', 'comparison', 'isNull', 'between', 'in', 'like', 'not'];

/** NOT of a null is null, so `!t.deleted` would leave out the records that lack the field. */
function orFalse(test: Expression): Expression {
  const { span } = test;
  if (test.kind === 'logical') return { ...test, operands: test.operands.map(orFalse) };
  if (NEVER_NULL.includes(test.kind) || (test.kind === 'call' && test.name.text === 'ARRAY_CONTAINS')) return test;
  return call('COALESCE', [scalar(test), scalar({ kind: 'boolean', value: false, span })], span).expression;
}

function not(operand: Value, span: Span): Scalar {
  const { expression } = condition(operand);
  const canNegate = expression.kind === 'isNull' || (expression.kind === 'in' && !expression.byType);
  if (canNegate) return scalar({ ...expression, negated: !expression.negated, span }, BOOLEAN);
  return scalar({ kind: 'not', operand: orFalse(expression), span }, BOOLEAN);
}

/** `value as T`, `Number(value)` and the like convert only what is not yet of that type. */
export function convert(value: Value, type: WrittenType, span: Span): Scalar {
  const given = toScalar(value, type);
  return type.kind !== 'DECIMAL' && given.type?.kind === type.kind && !isNumber(given)
    ? given
    : cast(given, type, span);
}

export function unary(operator: UnaryExpression['operator'], operand: () => Value, span: Span): Scalar {
  if (operator === '!') return not(operand(), span);
  if (operator !== '-' && operator !== '+') return refuse(operator, span);
  const given = toScalar(operand());
  if (operator === '-') return negate(given, span);
  return isNumber(given) ? given : cast(given, DOUBLE, span);
}
