import { RiffleError } from '../../shared/errors.ts';
import type { Identifier, Statement } from '../../shared/ksql/ast.ts';
import { StreamCatalog } from '../../shared/ksql/check/streams.ts';
import { tokenize } from '../../shared/ksql/lexer.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { Source } from '../sources/source.ts';

export interface Script {
  /** The statement whose result is wanted. */
  readonly last: Statement;
  readonly streams: StreamCatalog;
}

function isDeclaration(statement: string): boolean {
  const first = tokenize(statement).find(({ kind }) => kind !== 'comment');
  return first !== undefined && statement.slice(first.span.start, first.span.end).toUpperCase() === 'CREATE';
}

/** Parses the statements to run, and the declarations before them. Other statements may be half-written. */
export function readScript({
  text,
  span = { start: 0, end: text.length },
}: Pick<QueryRequest, 'text' | 'span'>): Script {
  const before = splitStatements(text).filter(
    ({ start, end }) => end <= span.start && isDeclaration(text.slice(start, end)),
  );
  const chosen = splitStatements(text, span);
  const statements = [...before, ...chosen].map((each) => parseStatement(text, each));
  const last = chosen.length > 0 ? statements.at(-1) : undefined;
  if (!last) throw new RiffleError('SYNTAX', 'There is no statement to run.', { hint: 'Try SELECT * FROM a topic.' });
  const streams = new StreamCatalog();
  for (const statement of statements) if (statement.kind === 'createStream') streams.declare(statement);
  return { last, streams };
}

/** The topic's own spelling of a name. */
export async function findTopic(
  { text, quoted, span }: Identifier,
  streams: StreamCatalog,
  source: Source,
  signal: AbortSignal,
): Promise<string> {
  const names = (await source.listTopics(signal)).map(({ name }) => name);
  if (names.includes(text)) return text;
  const alike = quoted ? [] : names.filter((name) => name.toUpperCase() === text.toUpperCase());
  if (alike.length === 1) return alike[0]!;
  if (alike.length > 1) {
    const hint = 'Spell it exactly.';
    throw new RiffleError('UNKNOWN_TOPIC', `"${text}" could be any of the topics ${alike.join(', ')}.`, { span, hint });
  }
  const listed = names.length > 0 && names.length <= 10 ? `The topics here are ${names.join(', ')}.` : undefined;
  throw new RiffleError('UNKNOWN_TOPIC', `There is no topic named "${text}".`, {
    span,
    hint:
      didYouMean(text, [...names, ...streams.names]) ??
      listed ??
      'Check its name, and that this is the right connection.',
  });
}
