import { assertNever } from '../errors.ts';
import type { Expression } from './ast.ts';

/** The expressions directly inside this one, in the order they are written. */
export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'null':
    case 'boolean':
    case 'string':
    case 'number':
    case 'column':
      return [];
    case 'field':
      return [node.base];
    case 'subscript':
      return [node.base, node.index];
    case 'negate':
    case 'not':
    case 'isNull':
    case 'cast':
      return [node.operand];
    case 'arithmetic':
    case 'comparison':
      return [node.left, node.right];
    case 'logical':
      return node.operands;
    case 'between':
      return [node.operand, node.low, node.high];
    case 'in':
      return [node.operand, ...node.list];
    case 'like':
      return [node.operand, node.pattern];
    case 'case':
      return [node.operand, ...node.branches.flatMap(({ when, result }) => [when, result]), node.otherwise].filter(
        (child) => child !== undefined,
      );
    case 'array':
      return node.elements;
    case 'map':
      return node.entries.flatMap(({ key, value }) => [key, value]);
    case 'struct':
      return node.fields.map(({ value }) => value);
    case 'lambda':
      return [node.body];
    case 'call':
      return node.args;
    default:
      return assertNever(node);
  }
}

/** A copy of the expression, with each of those replaced. */
export function mapChildren(node: Expression, map: (child: Expression) => Expression): Expression {
  const children = new Set<unknown>(childrenOf(node));
  const copy = (part: unknown): unknown => {
    if (children.has(part)) return map(part as Expression);
    if (typeof part !== 'object' || part === null) return part;
    return Array.isArray(part)
      ? part.map(copy)
      : Object.fromEntries(Object.entries(part).map(([key, each]) => [key, copy(each)]));
  };
  return copy(node) as Expression;
}
