import { RiffleError, type Span } from '../../errors.ts';
import { type DecimalDigits, isNumeric, type SqlType, typeName } from '../../types.ts';
import {
  addExact,
  divideWhole,
  type Exact,
  fromDecimal,
  isInRange,
  multiplyExact,
  negateExact,
  remainderExact,
  roundExact,
  toDecimal,
  toDouble,
  wrap,
} from '../../values/exact.ts';
import { pastLimit, type Value, ValueError } from '../../values/value.ts';
import type { ArithmeticOperator } from '../ast.ts';
import { digitsOf, expect, expectLikely, isUndeclared, relyOnWhole, widen, widerNumeric } from './coercion.ts';
import { INFERRED_BIGINT } from './shape.ts';
import { apply, DOUBLE, STRING, type Typed } from './typed.ts';

type Operation<Operand> = (left: Operand, right: Operand) => Operand;

const ON_DOUBLES: Record<ArithmeticOperator, Operation<number>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

function divisor(value: Exact): Exact {
  if (value === 0) throw new ValueError('Division by zero');
  return value;
}

/** Each squaring doubles a number's length, so a few dozen would never end. */
function factor(value: Exact): Exact {
  if (!isInRange(value)) throw pastLimit('decimalPrecision', 'A factor');
  return value;
}

const ON_EXACT: Record<ArithmeticOperator, Operation<Exact>> = {
  '+': addExact,
  '-': (left, right) => addExact(left, negateExact(right)),
  '*': (left, right) => multiplyExact(factor(left), factor(right)),
  '/': (left, right) => divideWhole(left, divisor(right)),
  '%': (left, right) => remainderExact(left, divisor(right)),
};

function resultDigits(operator: ArithmeticOperator, left: DecimalDigits, right: DecimalDigits): DecimalDigits {
  const [leftWhole, rightWhole] = [left.precision - left.scale, right.precision - right.scale];
  const scale = Math.max(left.scale, right.scale);
  if (operator === '*') return { precision: left.precision + right.precision + 1, scale: left.scale + right.scale };
  if (operator === '%') return { precision: Math.min(leftWhole, rightWhole) + scale, scale };
  if (operator !== '/') return { precision: Math.max(leftWhole, rightWhole) + scale + 1, scale };
  const quotientScale = Math.max(6, left.scale + right.precision + 1);
  return { precision: leftWhole + right.scale + quotientScale, scale: quotientScale };
}

/** How many bits a type's arithmetic keeps, where it wraps at all. */
export function wrappingBits(type: SqlType): 32 | 64 | undefined {
  return type.kind === 'INT' ? 32 : type.kind === 'BIGINT' && !type.unbounded ? 64 : undefined;
}

function numeric(operator: ArithmeticOperator, left: Typed, right: Typed, span: Span): Typed {
  const type = widerNumeric(left.type, right.type);
  const build = (result: SqlType, run: Operation<Exact>): Typed => apply(operator, result, [left, right], span, run);
  const exact = ON_EXACT[operator];
  if (type.kind === 'DOUBLE') {
    return apply(operator, type, [widen(left, type), widen(right, type)], span, ON_DOUBLES[operator]);
  }
  if (type.kind !== 'DECIMAL') {
    if (operator === '/') [left, right].forEach(relyOnWhole);
    const bits = wrappingBits(type);
    return build(type, bits ? (one, other) => wrap(exact(one, other), bits) : exact);
  }
  const [one, other] = [digitsOf(left.type), digitsOf(right.type)];
  const digits = one && other && resultDigits(operator, one, other);
  if (operator !== '/') return build({ kind: 'DECIMAL', digits }, exact);
  // A quotient needs a scale to be exact at, and inferred numbers have none.
  if (!digits) return build(DOUBLE, (top, bottom) => toDouble(top) / toDouble(divisor(bottom)));
  return build({ kind: 'DECIMAL', digits }, (top, bottom) =>
    roundExact(fromDecimal(toDecimal(top).div(toDecimal(divisor(bottom)))), digits.scale),
  );
}

/** Of two operands, lets an undeclared one follow the other's type. */
export function settlePair(left: Typed, right: Typed, strict: boolean): [Typed, Typed] {
  if (!isUndeclared(left)) return [left, expect(right, left.type, strict)];
  if (!isUndeclared(right)) return [expect(left, right.type, strict), right];
  const guide = expectLikely(left.shape?.kinds ? left : right).type;
  return [expect(left, guide, true), expect(right, guide, true)];
}

export function checkArithmetic(
  operator: ArithmeticOperator,
  leftOperand: Typed,
  rightOperand: Typed,
  span: Span,
): Typed {
  const [left, right] =
    operator === '+'
      ? settlePair(leftOperand, rightOperand, true)
      : [expect(leftOperand, INFERRED_BIGINT), expect(rightOperand, INFERRED_BIGINT)];
  if (isNumeric(left.type) && isNumeric(right.type)) return numeric(operator, left, right, span);
  if (operator === '+' && left.type.kind === 'STRING' && right.type.kind === 'STRING') {
    return apply('+', STRING, [left, right], span, (one: string, other: string) => one + other);
  }
  const message = `${operator} does not work on ${typeName(left.type)} and ${typeName(right.type)}.`;
  throw new RiffleError('TYPE_MISMATCH', message, { span, hint: 'CAST one side, so that both are numbers.' });
}

export function checkNegation(operand: Typed, span: Span): Typed {
  const number = expect(operand, INFERRED_BIGINT);
  const { type } = number;
  if (!isNumeric(type)) throw new RiffleError('TYPE_MISMATCH', `A ${typeName(type)} cannot be negated.`, { span });
  if (type.kind === 'DOUBLE') return apply('-', type, [number], span, (value: number) => -value);
  const bits = wrappingBits(type);
  return apply('-', type, [number], span, bits ? (value: Exact) => wrap(negateExact(value), bits) : negateExact);
}

/** As in ksqlDB, arithmetic on a NULL inside a lambda fails the whole call that the lambda was given to. */
export function abortingOnNull(operation: Typed): Typed {
  if (operation.kind !== 'apply' || !isNumeric(operation.type)) return operation;
  const compute = operation.run as (...operands: Value[]) => Value;
  const run = (...operands: Value[]): Value => {
    if (operands.includes(null)) throw new ValueError('A lambda did arithmetic on a NULL');
    return compute(...operands);
  };
  return { ...operation, run, takesNulls: true, aborts: true };
}
