import { Substitution } from '../../../shared/ksql/grammar/substitution.ts';
import { predefined } from '../../../shared/ksql/variables.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { tokenize } from '../../../shared/sql/tokens.ts';

/** The chosen text as it was typed, but for its variables. Each stays one token, whatever its value holds. */
export function withVariables({ text, span = { start: 0, end: text.length }, variables }: QueryRequest): string {
  const substitution = new Substitution(predefined(variables));
  let sql = '';
  let end = span.start;
  for (const token of tokenize(text, span)) {
    sql += text.slice(end, token.span.start);
    end = token.span.end;
    // The spaces keep `1-${n}` from becoming a comment when n is negative.
    if (token.kind === 'template') sql += ` ${substitution.template(token.text, token.span).image} `;
    else if (token.kind === 'string' || token.kind === 'quotedName')
      sql += substitution.inQuotes(token.text, token.span);
    else sql += token.text;
  }
  return sql + text.slice(end, span.end);
}
