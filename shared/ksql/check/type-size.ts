import type { Span } from '../../errors.ts';
import { LIMITS, limitError } from '../../limits.ts';
import type { SqlType } from '../../types.ts';

/** A type that holds another twice is twice its size, so a few short declarations could spell out billions of fields. */
export function checkTypeSize(parts: readonly { readonly type: SqlType }[], subject: string, span: Span): void {
  let count = 0;
  const visit = (type: SqlType, depth: number): void => {
    if (++count > LIMITS.declaredFields.max) throw limitError('declaredFields', subject, { span });
    if (depth > LIMITS.jsonDepth.max) throw limitError('jsonDepth', subject, { span });
    if (type.kind === 'DECIMAL' && (type.digits?.precision ?? 0) > LIMITS.decimalPrecision.max)
      throw limitError('decimalPrecision', subject, { span });
    if (type.kind === 'STRUCT') for (const field of type.fields) visit(field.type, depth + 1);
    else if (type.kind === 'ARRAY') visit(type.element, depth + 1);
    else if (type.kind === 'MAP') for (const part of [type.key, type.value]) visit(part, depth + 1);
  };
  for (const { type } of parts) visit(type, 0);
}
