import { canonicalName, type Expression, type Identifier } from '../../../shared/ksql/ast.ts';

type Tree = Readonly<Record<string, unknown>>;

function isTree(value: unknown): value is Tree {
  return typeof value === 'object' && value !== null;
}

function isIdentifier(value: object): value is Identifier {
  return 'quoted' in value;
}

function same(one: unknown, other: unknown): boolean {
  if (!isTree(one) || !isTree(other)) return one === other;
  if (isIdentifier(one) && isIdentifier(other)) return canonicalName(one) === canonicalName(other);
  // A server refuses a bare name that two sources have, so one that it takes is the qualified column.
  const ignored = one.kind === 'column' && !(one.source && other.source) ? ['span', 'source'] : ['span'];
  return Object.keys({ ...one, ...other }).every((key) => ignored.includes(key) || same(one[key], other[key]));
}

/** Whether a server takes the two for the same, however they are spelt. */
export function sameExpression(one: Expression, other: Expression): boolean {
  return same(one, other);
}
