import type { Span } from '../errors.ts';
import type { Expression } from '../ksql/ast.ts';
import { childrenOf } from '../ksql/children.ts';
import { LIMITS, limitError } from '../limits.ts';
import { tooDeep } from './syntax.ts';

/** Constants and functions are written out wherever they are used, so a short script can stand for a vast one. */
export class Budget {
  private spent = 0;

  spend(amount: number, span: Span): void {
    this.spent += amount;
    if (this.spent <= LIMITS.queryLength.max) return;
    const hint = 'Each use of a constant, a function or an interface repeats it.';
    throw limitError('queryLength', 'The ksql for this script', { span, hint });
  }
}

/** Every expression inside this one, and itself. Refuses a tree that is past the limits. */
export function* within(root: Expression, budget = new Budget()): Generator<Expression> {
  const waiting: [Expression, number][] = [[root, 1]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, depth] = next;
    if (depth > LIMITS.expressionDepth.max) throw tooDeep(root.span);
    budget.spend(node.kind === 'string' ? node.value.length + 1 : 1, root.span);
    yield node;
    for (const child of childrenOf(node)) waiting.push([child, depth + 1]);
  }
}

/** A copy of plain data, in which `change` has seen each object before its parts. */
export function rewrite<Tree>(tree: Tree, change: (node: object) => object): Tree {
  if (Array.isArray(tree)) return tree.map((each) => rewrite(each, change)) as Tree;
  if (typeof tree !== 'object' || tree === null) return tree;
  return Object.fromEntries(Object.entries(change(tree)).map(([key, part]) => [key, rewrite(part, change)])) as Tree;
}
