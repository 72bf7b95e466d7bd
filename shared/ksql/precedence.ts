import type { ArithmeticOperator } from './ast.ts';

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
