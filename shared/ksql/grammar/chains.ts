import type { IToken } from 'chevrotain';
import type { Span } from '../../errors.ts';
import type { Expression } from '../ast.ts';
import { PRECEDENCE, type ValueOperator } from '../precedence.ts';
import { KEYWORD, spanOf } from './tokens.ts';

// The grammar reads `a + b * c` as a flat chain, and these give it its shape. A rule for each level of precedence
// would spend so much stack on each bracket that the nesting limit could not be reached.

export interface Term {
  readonly expression: Expression;
  /** With any brackets around the expression. */
  readonly span: Span;
}

export interface Link extends Term {
  /** The operator before this term. */
  readonly operator: IToken;
}

export function foldValues(first: Term, links: readonly Link[]): Expression {
  let next = 0;
  const foldAbove = (floor: number, start: Term): Term => {
    let left = start;
    for (let link = links[next]; link && precedenceOf(link) > floor; link = links[next]) {
      next++;
      left = combine(left, link.operator, foldAbove(precedenceOf(link), link));
    }
    return left;
  };
  return foldAbove(0, first).expression;
}

function precedenceOf({ operator }: Link): number {
  return PRECEDENCE[operator.image as ValueOperator];
}

function combine(left: Term, token: IToken, right: Term): Term {
  const operator = token.image as ValueOperator;
  const span = { start: left.span.start, end: right.span.end };
  if (operator !== '||') {
    return { expression: { kind: 'arithmetic', operator, left: left.expression, right: right.expression, span }, span };
  }
  const name = { text: 'CONCAT', quoted: false, span: spanOf(token) };
  return { expression: { kind: 'call', name, args: [left.expression, right.expression], span }, span };
}

type Terms = [Term, ...Term[]];

export function foldConditions(first: Term, links: readonly Link[]): Expression {
  let conjuncts: Terms = [first];
  const alternatives = [conjuncts];
  for (const link of links) {
    if (link.operator.tokenType === KEYWORD.AND) {
      conjuncts.push(link);
    } else {
      conjuncts = [link];
      alternatives.push(conjuncts);
    }
  }
  return join('OR', alternatives.map((terms) => join('AND', terms)) as Terms).expression;
}

function join(operator: 'AND' | 'OR', terms: Terms): Term {
  const [first] = terms;
  if (terms.length === 1) return first;
  const span = { start: first.span.start, end: (terms.at(-1) ?? first).span.end };
  return { expression: { kind: 'logical', operator, operands: terms.map((term) => term.expression), span }, span };
}
