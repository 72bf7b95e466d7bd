import type { RiffleError, Span } from '../../errors.ts';
import { LIMITS, limitError } from '../../limits.ts';
import type { Expression } from '../ast.ts';
import { childrenOf } from '../children.ts';

export function depthError(span: Span): RiffleError {
  return limitError('expressionDepth', 'This expression', {
    hint: 'Each bracket, call or operator in a chain is a level. Lists with IN, AND or OR can be of any length.',
    span,
  });
}

/** Loops in the grammar read `a + b + c` and `a->b->c`, but everything after the parser recurses down the tree. */
export function checkDepth(root: Expression): void {
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > LIMITS.expressionDepth.max) throw depthError(root.span);
    level = level.flatMap(childrenOf);
  }
}
