import { RiffleError, type Span } from '../../../shared/errors.ts';
import { Substitution } from '../../../shared/ksql/grammar/substitution.ts';
import { predefined, type Variables, variablesAfter } from '../../../shared/ksql/variables.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { type Token, tokenize } from '../../../shared/sql/tokens.ts';
import { quoteName } from '../../duckdb/quoting.ts';
import { spanOf } from './text.ts';

/** After these words an expression or a name is due, so an `offset` there cannot start the clause. */
const BEFORE_A_VALUE = new Set(
  `SELECT DISTINCT BY WHERE HAVING QUALIFY ON USING AS AND OR NOT BETWEEN IN LIKE ILIKE FROM FOR
   CASE WHEN THEN ELSE EXCLUDE`.split(/\s+/),
);

function statementsIn(text: string, span: Span): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokenize(text, span)) {
    if (token.key === ';') statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements.filter((tokens) => tokens.length > 0);
}

function definesVariable([first]: readonly Token[]): boolean {
  return first?.key === 'DEFINE' || first?.key === 'UNDEFINE';
}

async function variablesOf({ text, variables }: QueryRequest, definitions: readonly Token[][]): Promise<Variables> {
  if (definitions.length === 0) return predefined(variables);
  const { parseStatement } = await import('../../../shared/ksql/parser.ts');
  return definitions.reduce(
    (known, tokens) => variablesAfter(parseStatement(text, spanOf(tokens), known), known),
    predefined(variables),
  );
}

function withoutBackquotes(image: string): string {
  return /^`.*`$/s.test(image) ? quoteName(image.slice(1, -1).replaceAll('``', '`')) : image;
}

function substituted({ kind, text, span }: Token, substitution: Substitution): string {
  if (kind === 'string') return substitution.inQuotes(text, span);
  if (kind === 'quotedName') return withoutBackquotes(substitution.inQuotes(text, span));
  // The spaces keep `1-${n}` from becoming a comment when n is negative.
  return kind === 'template' ? ` ${withoutBackquotes(substitution.template(text, span).image)} ` : text;
}

/** DuckDB reserves the word, and Kafka's users mean the column. */
function isOffsetColumn(tokens: readonly Token[], index: number): boolean {
  const [previous, token, next] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (token?.key !== 'OFFSET' || !previous || /^\s*\d/.test(next?.text ?? '')) return false;
  return previous.kind === 'other' ? !')]}'.includes(previous.key) : BEFORE_A_VALUE.has(previous.key);
}

/** The one query that a request means, as DuckDB spells it, with the variables in place. */
export async function readStatement(request: QueryRequest): Promise<Token[]> {
  const { text, span = { start: 0, end: text.length } } = request;
  if (text.length > LIMITS.queryLength.max) throw limitError('queryLength', 'The query');
  const chosen = statementsIn(text, span);
  const [query, another] = chosen.filter((tokens) => !definesVariable(tokens));
  if (!query) throw new RiffleError('SYNTAX', 'There is no query to run.', { hint: 'Try SELECT * FROM a topic.' });
  if (another) {
    throw new RiffleError('UNSUPPORTED', 'SQL runs one query at a time, and only DEFINE may come before it.', {
      hint: 'Run them one by one, or name the earlier ones in a WITH clause.',
      span: spanOf(another),
    });
  }
  const before = [...statementsIn(text, { start: 0, end: span.start }), ...chosen.slice(0, chosen.indexOf(query))];
  const substitution = new Substitution(await variablesOf(request, before.filter(definesVariable)));
  for (const token of query) {
    token.text = substituted(token, substitution);
    // DuckDB would take it for the end of the text.
    if (token.text.includes('\0')) {
      throw new RiffleError('SYNTAX', 'The query holds a NUL character.', { hint: 'Write chr(0).', span: token.span });
    }
  }
  for (const [index, token] of query.entries()) if (isOffsetColumn(query, index)) token.text = quoteName(token.text);
  return query;
}
