import type { Span } from '../errors.ts';
import { LIMITS, limitError } from '../limits.ts';
import type { Expression, Statement } from './ast.ts';
import { depthError } from './grammar/depth.ts';
import { StatementGrammar } from './grammar/statements.ts';
import { syntaxError } from './grammar/syntax-error.ts';
import { readTokens } from './grammar/tokens.ts';
import type { Variables } from './variables.ts';

const NO_VARIABLES: Variables = new Map();

let sharedGrammar: StatementGrammar | undefined;

/** Parses the one statement in `span`. Spans in the tree, and in a thrown RiffleError, count from the start of `text`. */
export function parseStatement(
  text: string,
  span: Span = { start: 0, end: text.length },
  variables: Variables = NO_VARIABLES,
): Statement {
  return parse(text, span, variables, (grammar) => grammar.wholeStatement());
}

export function parseExpression(text: string, variables: Variables = NO_VARIABLES): Expression {
  return parse(text, { start: 0, end: text.length }, variables, (grammar) => grammar.wholeExpression());
}

function parse<Tree>(text: string, span: Span, variables: Variables, rule: (grammar: StatementGrammar) => Tree): Tree {
  if (span.end - span.start > LIMITS.queryLength.max) {
    throw limitError('queryLength', 'The statement', { hint: 'Split it into shorter statements.', span });
  }
  // Validating the grammar is slow, so a test does it. Building it also indexes the token types, so it comes first.
  sharedGrammar ??= new StatementGrammar({ skipValidations: true });
  const tokens = readTokens(text, span, variables);
  sharedGrammar.input = tokens;
  try {
    const tree = rule(sharedGrammar);
    const [failure] = sharedGrammar.errors;
    if (failure) throw syntaxError(failure, { text, span, tokens });
    return tree;
  } catch (error) {
    // Calls nested to the limit take most of V8's default stack, and some platforms give less.
    throw error instanceof RangeError ? depthError(span) : error;
  }
}
