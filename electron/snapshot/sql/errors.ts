import { RiffleError } from '../../../shared/errors.ts';
import { spelling } from '../../../shared/sql/tokens.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import { duckDbError } from '../duckdb-errors.ts';
import type { SnapshotContext } from '../snapshot.ts';
import { sameName } from './references.ts';
import { type OpenSource, recordColumnOf, SHORT_NAMES } from './sources.ts';
import type { SqlText } from './text.ts';
import { spanOfLocation } from './tree.ts';
import { VIEW_SCHEMA } from './views.ts';

/** With `errors_as_json`. */
interface Failure {
  readonly exception_type?: string;
  readonly exception_message: string;
  readonly location?: string;
}

const UNKNOWN_COLUMN =
  /^(?:Referenced column|.* does not have a column named|Column) "(.*?)"(?:$| not found| was not found| does not exist| in \w+ list not found)/;
const UNKNOWN_MEMBER = /^Could not find key "(.*)" in struct/;
const MOST_LISTED = 12;

const HINTS: readonly (readonly [cause: RegExp, hint: string])[] = [
  [/^Division by zero/, 'Divide by nullif(divisor, 0), which gives NULL there.'],
  [/^Overflow|^Out of Range/, 'Cast an operand to a wider type first: HUGEINT, DECIMAL(38, 2) or DOUBLE.'],
  [/^Conversion/, 'TRY_CAST gives NULL where a value does not fit. Text goes in single quotes.'],
  [/^No function matches|^Cannot (compare|mix)/, "Cast a value, as in total::DOUBLE. DESCRIBE gives a table's types."],
  [/^Ambiguous/, 'Give each table an alias, and put it before the column.'],
];

function failureOf(message: string): Failure {
  const start = message.indexOf('{"');
  try {
    return { exception_message: message, ...JSON.parse(message.slice(start)) };
  } catch {
    return { exception_message: message };
  }
}

function columnHint(name: string, bound: readonly string[], sources: readonly OpenSource[], isQuoted: boolean): string {
  const fields = [...new Set(sources.flatMap(({ snapshot }) => snapshot.fieldNames))];
  if (recordColumnOf(name) || fields.some((field) => field === name)) {
    return `Check which table has "${name}". A subquery passes on only what it selects, and * is the fields alone.`;
  }
  const listed = fields.slice(0, MOST_LISTED).join(', ') + (fields.length > MOST_LISTED ? ', …' : '');
  const others = [...fields, ...bound, ...[...SHORT_NAMES].flat()].filter((each) => each !== name);
  const quoting = isQuoted ? `Text goes in single quotes: '${name}'. ` : '';
  return didYouMean(name, others) ?? quoting + (listed ? `The fields are ${listed}.` : 'Name a source in FROM.');
}

/** DuckDB's cause, at its place in the user's text. */
export function queryError(
  message: string,
  sql: SqlText,
  sources: readonly OpenSource[],
  context: SnapshotContext,
): RiffleError {
  const { exception_type: type, exception_message, location } = failureOf(message);
  const [cause = '', ...advice] = exception_message.replace(VIEW_SCHEMA, '').trim().split(/\n+/);
  const span = spanOfLocation(location, sql);
  const candidates = [...advice.join().matchAll(/"([^"]*)"/g)].map(([, name = '']) => name);

  const column = UNKNOWN_COLUMN.exec(cause)?.[1];
  const name = column ?? UNKNOWN_MEMBER.exec(cause)?.[1];
  if (name !== undefined) {
    const token = sql.tokens.find(
      (each) => each.span.start >= (span?.start ?? 0) && each.kind !== 'string' && sameName(spelling(each), name),
    );
    const hint =
      column === undefined
        ? (didYouMean(name, candidates) ?? `Its members include ${candidates.join(', ')}.`)
        : columnHint(name, candidates, sources, token?.kind === 'quotedName');
    const what = column === undefined ? 'member' : 'column';
    return new RiffleError('UNKNOWN_COLUMN', `There is no ${what} "${name}" here.`, {
      hint,
      span: span ?? token?.span,
    });
  }
  // No setting can be changed, and no extension loaded, so advice to do so is left out.
  const text = cause.replace(/,? (Use TRY\(|or SET |You might need to add|Please try installing).*/, '');
  const hint = HINTS.find(([pattern]) => pattern.test(cause) || pattern.test(type ?? ''))?.[1];
  if (/Function with name/.test(cause)) {
    return new RiffleError('UNKNOWN_FUNCTION', text, {
      hint: advice.find((line) => line.startsWith('Did you mean')) ?? 'Only built-in functions are available.',
      span,
    });
  }
  const isAdvice = advice.length > 0 && !/^\s*Candidate|\bSET\b|\bINSTALL\b/.test(advice.join(' '));
  return duckDbError(type ? `${type} Error: ${type === 'Out of Memory' ? exception_message : text}` : text, context, {
    hint: hint ?? (isAdvice && type === 'Binder' ? advice.join(' ') : undefined),
    span,
  });
}
