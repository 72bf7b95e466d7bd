import type { BigIntLiteral, NumericLiteral } from '@babel/types';
import type { Span } from '../errors.ts';
import { LIMITS, limitError } from '../limits.ts';
import { DOUBLE, scalar } from './scalars.ts';
import { spanOf } from './syntax.ts';
import type { Scalar } from './values.ts';

/** Reads the digits as they are written: the value that Babel gives is a double. */
export function numberOf(node: NumericLiteral | BigIntLiteral): Scalar {
  const span = spanOf(node);
  const isBigInt = node.type === 'BigIntLiteral';
  const digits = String(node.extra?.raw).replace(/_|n$/g, '');
  if (digits.length > LIMITS.decimalPrecision.max) throw limitError('decimalPrecision', 'This number', { span });
  const text = /^0[box]/i.test(digits) ? BigInt(digits).toString() : digits;
  return { ...writtenNumber(text, span), isBigInt };
}

export function writtenNumber(text: string, span: Span): Scalar {
  const type = /e/i.test(text) ? DOUBLE : ({ kind: text.includes('.') ? 'DECIMAL' : 'INT' } as const);
  return scalar({ kind: 'number', text, span }, type);
}

/** A number's sign is part of it, so that the least BIGINT can be written. */
export function negate(operand: Scalar, span: Span): Scalar {
  const { expression } = operand;
  if (expression.kind !== 'number')
    return { ...operand, expression: { kind: 'negate', operand: expression, span }, span };
  const text = expression.text.startsWith('-') ? expression.text.slice(1) : `-${expression.text}`;
  return { ...operand, expression: { kind: 'number', text, span }, span };
}
