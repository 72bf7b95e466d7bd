import { RiffleError, type Span } from '../../shared/errors.ts';
import type { KnownSource } from '../../shared/fluent/compile.ts';
import type { Statement } from '../../shared/ksql/ast.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { splitStatements, verbOf } from '../../shared/ksql/script.ts';
import { predefined, type Variables, variablesAfter } from '../../shared/ksql/variables.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { prepareFunctions } from './functions/catalog.ts';

export interface RequestText extends Pick<QueryRequest, 'text' | 'span' | 'language' | 'variables' | 'declarations'> {
  /** What is known of the sources that Fluent names. By default, what the declarations say. */
  readonly sources?: Catalog | readonly KnownSource[];
}

/** Their spans point into the request's text, whatever its language. */
export interface RequestStatements {
  /** Those before the chosen ones that hold for what follows: declarations, DEFINE, INSERT, and Fluent's set(). */
  readonly earlier: readonly Statement[];
  /** The chosen ones. There is at least one. */
  readonly statements: readonly Statement[];
  /** As they stand after the last. */
  readonly variables: Variables;
}

/** Statements of these kinds hold for those that follow, also when only a later one is run. */
const LASTING_WORDS = ['CREATE', 'ALTER', 'DROP', 'DEFINE', 'UNDEFINE', 'INSERT'];

const NO_STATEMENT_HINTS = {
  ksql: 'Try SELECT * FROM a topic.',
  fluent: "An interface or a constant runs nothing by itself. Try from('a_topic').",
};

let fluent: typeof import('./fluent-statements.ts') | undefined;

/** Babel is slow to load, so only Fluent waits for it. */
export async function loadLanguage({ language, declarations = [] }: RequestText): Promise<void> {
  if (language !== 'fluent') return;
  // Looking up a derived source checks its query, which needs its functions.
  [fluent] = await Promise.all([import('./fluent-statements.ts'), prepareFunctions(declarations.join('\n'))]);
}

function fromKsql({ text }: RequestText, span: Span, given: Variables): RequestStatements {
  let variables = given;
  const parse = (each: Span): Statement => {
    const statement = parseStatement(text, each, variables);
    variables = variablesAfter(statement, variables);
    return statement;
  };
  // Other statements before the chosen ones may be half-written.
  const lasts = (each: Span): boolean => each.end <= span.start && LASTING_WORDS.includes(verbOf(text, each));
  const earlier = splitStatements(text).filter(lasts).map(parse);
  const statements = splitStatements(text, span).map(parse);
  return { earlier, statements, variables };
}

function fromFluent(
  { text, sources, declarations = [] }: RequestText,
  span: Span,
  given: Variables,
): RequestStatements {
  if (!fluent) throw new RiffleError('INTERNAL', 'Fluent has not been loaded.');
  const all = fluent.compileSpan(text, span, sources ?? fluent.savedCatalog(declarations), given);
  const lasts = ({ kind }: Statement): boolean =>
    [...LASTING_WORDS, 'SET'].some((word) => kind.toUpperCase().startsWith(word));
  return {
    earlier: all.filter((each) => each.span.end <= span.start && lasts(each)),
    statements: all.filter((each) => each.span.end > span.start),
    variables: all.reduce((variables, each) => variablesAfter(each, variables), given),
  };
}

/** As `readStatements`, once `loadLanguage` has resolved. */
export function statementsOf(request: RequestText): RequestStatements {
  const { text, span = { start: 0, end: text.length }, language = 'ksql' } = request;
  const read = (language === 'fluent' ? fromFluent : fromKsql)(request, span, predefined(request.variables));
  if (read.statements.length > 0) return read;
  throw new RiffleError('SYNTAX', 'There is no statement to run.', {
    hint: NO_STATEMENT_HINTS[language === 'fluent' ? 'fluent' : 'ksql'],
  });
}

/** The statements that a request in either language means. */
export async function readStatements(request: RequestText): Promise<RequestStatements> {
  await loadLanguage(request);
  return statementsOf(request);
}
