import { RiffleError, type Span } from '../../errors.ts';
import { parseIsoTime } from '../../time.ts';
import { type SqlType, typeName } from '../../types.ts';
import { comparatorFor, identityOf, valuesEqual } from '../../values/compare.ts';
import { likeMatcher } from '../../values/like.ts';
import { isNull, type Value } from '../../values/value.ts';
import type { ComparisonOperator } from '../ast.ts';
import { settlePair } from './arithmetic.ts';
import { cast, commonType, convertConstant, expect, isUndeclared, widen } from './coercion.ts';
import { unifyList } from './lists.ts';
import { apply, BIGINT, BOOLEAN, constant, node, STRING, type Typed } from './typed.ts';

const TIMESTAMP: SqlType = { kind: 'TIMESTAMP' };

/** A BIGINT that holds epoch milliseconds, which ksqlDB lets one compare with ISO-8601 text. */
export function isEpochColumn(expression: Typed): boolean {
  if (expression.kind === 'windowBound') return true;
  return (
    expression.kind === 'field' &&
    expression.place.in === 'record' &&
    ['ROWTIME', 'WINDOWSTART', 'WINDOWEND'].includes(expression.place.name)
  );
}

/** Text that is compared with a time is read as one. */
function readAsTime(text: Typed, other: Typed): Typed {
  const { kind } = other.type;
  if (text.type.kind === 'DATE' && kind === 'TIMESTAMP') return convertConstant(text, TIMESTAMP);
  if (text.type.kind !== 'STRING') return text;
  if (kind === 'TIMESTAMP' || kind === 'DATE' || kind === 'TIME') return convertConstant(text, other.type);
  return isEpochColumn(other) && text.kind === 'constant'
    ? { ...convertConstant(text, TIMESTAMP), type: BIGINT }
    : text;
}

/** As text, `10:00:00.500Z` would come before `10:00:00Z`, and offsets would count for nothing. */
function isTimeLiteral(expression: Typed): boolean {
  const text = expression.kind === 'constant' ? expression.value : undefined;
  return typeof text === 'string' && text.length >= 10 && parseIsoTime(text) !== undefined;
}

function areTimesInText(operands: readonly Typed[]): boolean {
  return operands.some(isUndeclared) && operands.some(isTimeLiteral);
}

/** The part of a millisecond that an ISO-8601 time has beyond what a TIMESTAMP holds. */
function beyondMillis(text: Value): number {
  return Number(`0.${/:\d\d[.,]\d{3}(\d+)/.exec(String(text))?.[1] ?? 0}`);
}

function comparablePair(
  leftOperand: Typed,
  rightOperand: Typed,
  ordered: boolean,
  span: Span,
): [Typed, Typed, SqlType] {
  // Two undeclared fields are equal or not whatever they hold.
  const asRead = !ordered && isUndeclared(leftOperand) && isUndeclared(rightOperand);
  const asTimes = ordered && areTimesInText([leftOperand, rightOperand]);
  const [one, other] = asTimes
    ? [convertConstant(leftOperand, TIMESTAMP), convertConstant(rightOperand, TIMESTAMP)]
    : asRead
      ? [leftOperand, rightOperand]
      : settlePair(leftOperand, rightOperand, ordered);
  if (one.type.kind === 'NULL' || other.type.kind === 'NULL') {
    throw new RiffleError('TYPE_MISMATCH', 'A comparison with NULL is never true.', {
      span,
      hint: 'Use IS NULL or IS NOT NULL.',
    });
  }
  const [left, right] = [readAsTime(one, other), readAsTime(other, one)];
  const type = commonType(left.type, right.type);
  if (!type) {
    const message = `${typeName(left.type)} cannot be compared with ${typeName(right.type)}.`;
    throw new RiffleError('TYPE_MISMATCH', message, { span, hint: "CAST one side to the other's type." });
  }
  return [widen(left, type), widen(right, type), type];
}

/** NaN is neither less nor more than any number. */
function compareUnlessNaN(one: Value, other: Value): number {
  return one === other ? 0 : (one as number) - (other as number);
}

const ORDERINGS = {
  '<': (order: number) => order < 0,
  '<=': (order: number) => order <= 0,
  '>': (order: number) => order > 0,
  '>=': (order: number) => order >= 0,
};

/** In ksqlDB a comparison with a NULL value is false, never NULL. */
export function checkComparison(
  operator: ComparisonOperator,
  leftOperand: Typed,
  rightOperand: Typed,
  span: Span,
): Typed {
  const holds = operator in ORDERINGS ? ORDERINGS[operator as keyof typeof ORDERINGS] : undefined;
  const [left, right, type] = comparablePair(leftOperand, rightOperand, holds !== undefined, span);
  const build = (run: (one: Value, other: Value) => boolean): Typed => ({
    ...apply(operator, BOOLEAN, [left, right], span, run, true),
    operator,
  });
  if (holds) {
    const compare = type.kind === 'DOUBLE' ? compareUnlessNaN : comparatorFor(type);
    if (!compare) throw new RiffleError('TYPE_MISMATCH', `${typeName(type)} values have no order.`, { span });
    if (areTimesInText([leftOperand, rightOperand])) {
      const texts = [leftOperand, rightOperand].map((each) => cast(each, STRING));
      const run = (one: Value, other: Value, oneText: Value, otherText: Value): boolean =>
        !isNull(one) && !isNull(other) && holds(compare(one, other) || beyondMillis(oneText) - beyondMillis(otherText));
      return apply(operator, BOOLEAN, [left, right, ...texts], span, run, true);
    }
    return build((one, other) => !isNull(one) && !isNull(other) && holds(compare(one, other)));
  }
  if (operator === '=') return build((one, other) => !isNull(one) && valuesEqual(one, other));
  if (operator === '!=') return build((one, other) => !isNull(one) && !isNull(other) && !valuesEqual(one, other));
  const distinct = operator === 'IS DISTINCT FROM';
  return build((one, other) => valuesEqual(one ?? null, other ?? null) !== distinct);
}

export function logical(kind: 'and' | 'or' | 'not', operands: readonly Typed[], span: Span): Typed {
  const args = operands.map((operand) => condition(operand, kind.toUpperCase()));
  return { kind, ...node(kind, BOOLEAN, args, span) };
}

/** `user` is the clause or operator that needs the condition. */
export function condition(expression: Typed, user: string): Typed {
  const settled = expect(expression, BOOLEAN);
  if (settled.type.kind === 'BOOLEAN') return settled;
  throw new RiffleError('TYPE_MISMATCH', `${user} needs a condition, but this is a ${typeName(settled.type)}.`, {
    span: expression.span,
  });
}

function membership(subject: Typed, items: readonly Typed[], span: Span): Typed {
  const values = items.flatMap((item) => (item.kind === 'constant' ? [item.value] : []));
  if (values.length < items.length) {
    return logical(
      'or',
      items.map((item) => checkComparison('=', subject, item, item.span)),
      span,
    );
  }
  const members = new Set(values.map(identityOf));
  const run = (value: Value): boolean => !isNull(value) && members.has(identityOf(value));
  return apply(`IN ${items.map(({ id }) => id).join()}`, BOOLEAN, [subject], span, run, true);
}

export function checkIn(operand: Typed, list: readonly Typed[], span: Span): Typed {
  const given = list.filter((item) => item.type.kind !== 'NULL');
  if (given.length === 0 || operand.type.kind === 'NULL') return constant(false, BOOLEAN, span);
  if (![operand, ...given].some(isUndeclared) && !isEpochColumn(operand)) {
    const [subject, ...items] = unifyList('The values of this IN', [operand, ...given], span).args;
    return membership(subject as Typed, items, span);
  }
  // These read the operand as each item calls for.
  const tests = given.map((item) => checkComparison('=', operand, item, item.span));
  const subject = tests[0]?.args[0] as Typed;
  if (tests.some(({ args }) => args[0]?.id !== subject.id)) return logical('or', tests, span);
  return membership(
    subject,
    tests.map(({ args }) => args[1] as Typed),
    span,
  );
}

export function checkLike(operand: Typed, pattern: Typed, escapeCharacter: string | undefined, span: Span): Typed {
  const args = [expect(operand, STRING), expect(pattern, STRING)];
  const wrong = args.find(({ type }) => type.kind !== 'STRING');
  if (wrong) {
    throw new RiffleError('TYPE_MISMATCH', `LIKE works on STRING, not ${typeName(wrong.type)}.`, { span: wrong.span });
  }
  if (escapeCharacter !== undefined && [...escapeCharacter].length !== 1) {
    throw new RiffleError('INVALID_QUERY', 'ESCAPE takes exactly one character.', { span });
  }
  let latest = { pattern: '', matches: likeMatcher('') };
  const run = (text: string | null, wanted: string | null): boolean => {
    if (text === null || wanted === null) return false;
    if (wanted !== latest.pattern) latest = { pattern: wanted, matches: likeMatcher(wanted, escapeCharacter) };
    return latest.matches(text);
  };
  return apply(`LIKE ${escapeCharacter}`, BOOLEAN, args, span, run, true);
}
