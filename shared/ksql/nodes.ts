import type { Span } from '../errors.ts';
import type { ComparisonOperator, Expression, Identifier, Literal, Select, WrittenType } from './ast.ts';
import { quoteIdentifier } from './quoting.ts';
import { isBareOnServer } from './server-names.ts';

/** The span of a node that no text gave. */
export const NOWHERE: Span = { start: 0, end: 0 };
const span = NOWHERE;

function name(text: string, quoted = quoteIdentifier(text) !== text): Identifier {
  return { text, quoted, span };
}

function number(text: string): Literal {
  return { kind: 'number', text, span };
}

/** Makes trees for the printer, so that no name or value is ever pasted into SQL. */
export const build = {
  name,
  /** The name that a server has under exactly this spelling. */
  exactName: (text: string): Identifier => name(text, !isBareOnServer(text)),
  number,
  string: (value: string): Literal => ({ kind: 'string', value, span }),
  boolean: (value: boolean): Literal => ({ kind: 'boolean', value, span }),
  column: (text: string): Expression => ({ kind: 'column', name: name(text), span }),
  /** A record's own field, even one that is named like ROWTIME or WINDOWSTART. */
  field: (text: string): Expression => ({
    kind: 'column',
    name: /^(row|window)/i.test(text) ? name(text, true) : name(text),
    span,
  }),
  /** The steps count an array's elements from 0, and SQL from 1. */
  path: (root: Expression, steps: readonly (string | number)[]): Expression =>
    steps.reduce<Expression>(
      (base, step) =>
        typeof step === 'number'
          ? { kind: 'subscript', base, index: number(String(step + 1)), span }
          : { kind: 'field', base, name: name(step), span },
      root,
    ),
  call: (text: string, ...args: Expression[]): Expression => ({ kind: 'call', name: name(text), args, span }),
  cast: (operand: Expression, type: WrittenType): Expression => ({ kind: 'cast', operand, type, span }),
  isNull: (operand: Expression, negated: boolean): Expression => ({ kind: 'isNull', operand, negated, span }),
  comparison: (left: Expression, operator: ComparisonOperator, right: Expression): Expression => ({
    kind: 'comparison',
    operator,
    left,
    right,
    span,
  }),
  logical: (operator: 'AND' | 'OR', operands: readonly Expression[]): Expression | undefined =>
    operands.length > 1 ? { kind: 'logical', operator, operands, span } : operands[0],
  selectAll: (source: Identifier): Select => ({
    kind: 'select',
    items: [{ kind: 'all', span: source.span }],
    from: { kind: 'source', name: source, span: source.span },
    joins: [],
    groupBy: [],
    partitionBy: [],
    span: source.span,
  }),
};
