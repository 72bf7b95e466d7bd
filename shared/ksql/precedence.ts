import type { ArithmeticOperator, Expression } from './ast.ts';

/** How tightly each form binds, as in ksqlDB. */
export const PRECEDENCE = {
  OR: 1,
  AND: 2,
  NOT: 3,
  predicate: 4,
  '||': 5,
  '+': 6,
  '-': 6,
  '*': 7,
  '/': 7,
  '%': 7,
  sign: 8,
  primary: 9,
} as const;

export type ValueOperator = ArithmeticOperator | '||';

/** ksqlDB takes no bare condition as an operand, a subscript, a key or the subject of a CASE. */
export const VALUE_PRECEDENCE = PRECEDENCE.predicate + 1;

export function precedenceOf(node: Expression): number {
  switch (node.kind) {
    case 'logical':
    case 'arithmetic':
      return PRECEDENCE[node.operator];
    case 'not':
      return PRECEDENCE.NOT;
    case 'comparison':
    case 'isNull':
    case 'between':
    case 'in':
    case 'like':
      return PRECEDENCE.predicate;
    case 'negate':
      return PRECEDENCE.sign;
    case 'number':
      return node.text.startsWith('-') ? PRECEDENCE.sign : PRECEDENCE.primary;
    default:
      return PRECEDENCE.primary;
  }
}
