import type { Span } from '../errors.ts';
import type { Expression } from '../ksql/ast.ts';
import { BIGINT, cast, compute, DOUBLE, isRead, scalar } from './scalars.ts';
import type { Scalar } from './values.ts';

const OPERATIONS = {
  '+': (one: bigint, other: bigint): bigint => one + other,
  '-': (one: bigint, other: bigint): bigint => one - other,
  '*': (one: bigint, other: bigint): bigint => one * other,
};

/** Kept, because constants can share an expression too many times over to work it out again. */
const constants = new WeakMap<Expression, bigint>();

function constantOf(expression: Expression): bigint | undefined {
  if (expression.kind === 'number') return /^-?\d+$/.test(expression.text) ? BigInt(expression.text) : undefined;
  if (expression.kind !== 'negate') return constants.get(expression);
  const operand = constantOf(expression.operand);
  return operand && -operand;
}

function fits(value: bigint, bits: number): boolean {
  return BigInt.asIntN(bits, value) === value;
}

/** ksql's INTs wrap at 32 bits, as `30 * 24 * 60 * 60 * 1000` and `t.seconds * 1000` would. JavaScript's numbers do not. */
export function withoutWrapping(left: Scalar, operator: keyof typeof OPERATIONS, right: Scalar, span: Span): Scalar {
  const written = compute(left, operator, right, span);
  const [one, other] = [constantOf(left.expression), constantOf(right.expression)];
  if (one === undefined || other === undefined) {
    const sides = [left, right];
    const mayWrap = operator === '*' && sides.every(({ type }) => type?.kind === 'INT') && sides.some(isRead);
    if (!mayWrap) return written;
    const widen = (side: Scalar): Scalar => cast(side, BIGINT, side.span);
    // The other side may be a number of unknown type, whose fraction a cast would drop.
    return isRead(left) ? compute(widen(left), '*', right, span) : compute(left, '*', widen(right), span);
  }
  const value = OPERATIONS[operator](one, other);
  if (!fits(value, 64)) return compute(cast(left, DOUBLE, left.span), operator, right, span);
  if (!fits(value, 32)) return scalar({ kind: 'number', text: String(value), span }, BIGINT);
  constants.set(written.expression, value);
  return written;
}
