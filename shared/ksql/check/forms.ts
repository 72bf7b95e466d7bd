import type { SqlType } from '../../types.ts';
import type { Expression } from '../ast.ts';
import { HOLDS, kindsOfType } from './shape.ts';
import type { Typed } from './typed.ts';

function heldKind(kinds: number | undefined): 'boolean' | 'text' | 'array' | 'object' | undefined {
  return (['boolean', 'text', 'array', 'object'] as const).find((kind) => HOLDS[kind] === kinds);
}

/** The form of an expression with `byType` for a subject of this type, or else the one that prints. */
export function formFor({ byType, ...printed }: Expression, type: SqlType | undefined): Expression {
  const held = type && heldKind(kindsOfType(type));
  return (held && byType?.[held]) ?? printed;
}

/** For an undeclared subject the records decide, and a later one that differs is a conflict. */
export function chooseForm(expression: Expression, check: (subject: Expression) => Typed): Expression {
  const { byType } = expression;
  if (!byType) return expression;
  const { type, shape } = check(byType.subject);
  if (type.kind !== 'JSON') return formFor(expression, type);
  const held = heldKind(shape?.kinds);
  return (held && byType[held === 'text' ? 'onlyText' : held]) ?? chooseForm(byType.otherwise, check);
}
