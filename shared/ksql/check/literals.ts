import { RiffleError, type Span } from '../../errors.ts';
import { limitError } from '../../limits.ts';
import type { SqlType } from '../../types.ts';
import { type Exact, exactText, parseExact, wrap } from '../../values/exact.ts';
import type { Literal } from '../ast.ts';
import { INFERRED_BIGINT } from './shape.ts';
import { BIGINT, BOOLEAN, constant, DOUBLE, STRING, type Typed } from './typed.ts';

/** The narrowest exact type for text that `parseExact` reads. */
export function numberType(text: string): SqlType {
  const value = parseExact(text) as Exact;
  const [whole = '', fraction] = (/e/i.test(text) ? exactText(value) : text).replace(/^[+-]?0*/, '').split('.');
  if (/[.e]/i.test(text)) {
    const scale = fraction?.length ?? 0;
    return { kind: 'DECIMAL', digits: { precision: Math.max(1, whole.length + scale), scale } };
  }
  return wrap(value, 32) === value ? { kind: 'INT' } : wrap(value, 64) === value ? BIGINT : INFERRED_BIGINT;
}

function numberLiteral(text: string, span: Span, asServer: boolean): Typed {
  const tooLarge = (type: string): RiffleError =>
    new RiffleError('TYPE_MISMATCH', `${text} is too large for a ${type}.`, { span });
  if (/e/i.test(text)) {
    if (!Number.isFinite(Number(text))) throw tooLarge('DOUBLE');
    return constant(Number(text), DOUBLE, span);
  }
  const value = parseExact(text);
  if (value === undefined) throw limitError('decimalPrecision', 'This number', { span });
  const type = numberType(text);
  if (asServer && type === INFERRED_BIGINT) throw tooLarge('BIGINT');
  return constant(value, type, span);
}

export function checkLiteral(literal: Literal, asServer: boolean): Typed {
  if (literal.kind === 'number') return numberLiteral(literal.text, literal.span, asServer);
  if (literal.kind === 'null') return constant(null, { kind: 'NULL' }, literal.span);
  return constant(literal.value, literal.kind === 'string' ? STRING : BOOLEAN, literal.span);
}
