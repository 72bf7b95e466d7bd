import { RiffleError, type Span } from '../../../shared/errors.ts';
import { readTokens } from '../../../shared/ksql/grammar/tokens.ts';
import { scan } from '../../../shared/ksql/lexer.ts';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import { printStatement } from '../../../shared/ksql/printer.ts';
import { splitStatements, verbOf } from '../../../shared/ksql/script.ts';
import type { Variables } from '../../../shared/ksql/variables.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import type { RequestSettings } from '../server.ts';
import { type Edit, edited, excerptOf, type SentText } from './sent-text.ts';
import { Session } from './session.ts';

/** A `setting` is Riffle's to remember, and is not sent. */
type StepKind = 'query' | 'read' | 'setting' | 'write';

type ListSources = () => Promise<readonly ServerSource[]>;

export interface Step {
  readonly kind: StepKind;
  /** Its first word, in upper case. */
  readonly verb: string;
  readonly sent: SentText;
  /** In the user's text. */
  readonly span: Span;
  readonly settings: RequestSettings;
}

const KINDS = new Map<string, StepKind>([
  ...['SELECT', 'PRINT'].map((verb) => [verb, 'query'] as const),
  ...['SHOW', 'LIST', 'DESCRIBE', 'EXPLAIN', 'ASSERT'].map((verb) => [verb, 'read'] as const),
  ...['SET', 'UNSET', 'DEFINE', 'UNDEFINE'].map((verb) => [verb, 'setting'] as const),
]);

/**
 * Variables are filled in here, token by token, and the server is given none. So it runs the very text that was classed
 * as a read, and no value can end a string or start another statement.
 */
function withValues(text: string, span: Span, variables: Variables): SentText {
  if (span.end - span.start > LIMITS.queryLength.max) throw limitError('queryLength', 'The statement', { span });
  const typed = excerptOf(text, span);
  const tokens = readTokens(text, span, variables);
  const edits = tokens.flatMap(({ image, startOffset, endOffset = startOffset }): Edit[] => {
    const [start, end] = [startOffset - span.start, endOffset + 1 - span.start];
    // After another minus, a negative number would open a comment.
    const value = image.startsWith('-') ? ` ${image}` : image;
    return typed.text.slice(start, end) === image ? [] : [{ start, end, text: value }];
  });
  const { length } = typed.text;
  if (tokens.at(-1)?.image !== ';') edits.push({ start: length, end: length, text: ';' });
  return edited(typed, edits);
}

/** To a server, a `--` with nothing after it takes in the next line too, which would drop a clause or hide a statement. */
function withEmptyCommentsPadded(sent: SentText): SentText {
  const empty = [...scan(sent.text)].filter(({ kind, span }) => kind === 'comment' && span.end - span.start === 2);
  return edited(
    sent,
    empty.map(({ span: { end } }) => ({ start: end, end, text: ' ' })),
  );
}

function stepOf(written: SentText, span: Span, { properties, variables }: Session): Step {
  const sent = withEmptyCommentsPadded(written);
  const verb = verbOf(sent.text);
  const isAlone = splitStatements(sent.text).length === 1;
  const listsVariables = /^(SHOW|LIST)\s+VARIABLES\s*;$/i.test(sent.text);
  const settings = { properties, variables: listsVariables ? Object.fromEntries(variables) : undefined };
  return { kind: (isAlone && KINDS.get(verb)) || 'write', verb, sent, span, settings };
}

function ksqlSteps({ text, span: chosen = { start: 0, end: text.length } }: QueryRequest, session: Session): Step[] {
  for (const span of splitStatements(text)) {
    const holdsLater = span.end <= chosen.start && KINDS.get(verbOf(text, span)) === 'setting';
    if (holdsLater) session.apply(parseStatement(text, span, session.variables));
  }
  return splitStatements(text, chosen).map((span) => {
    const step = stepOf(withValues(text, span, session.variables), span, session);
    if (step.kind === 'setting') session.apply(parseStatement(text, span, session.variables));
    return step;
  });
}

async function fluentSteps(request: QueryRequest, session: Session, listSources: ListSources): Promise<Step[]> {
  const { text, span: chosen = { start: 0, end: text.length } } = request;
  const [{ compileSpan }, sources] = await Promise.all([import('../../engine/fluent-statements.ts'), listSources()]);
  const known = sources.map(({ name, fields }) => ({ name, columns: fields }));
  return compileSpan(text, chosen, known, session.variables).flatMap((statement) => {
    const { span } = statement;
    const steps =
      span.end > chosen.start ? [stepOf({ text: printStatement(statement), locate: () => span }, span, session)] : [];
    session.apply(statement);
    return steps;
  });
}

/** The statements to run. Of those that come before them in the text, only the settings apply. */
export async function stepsOf(request: QueryRequest, listSources: ListSources): Promise<Step[]> {
  const session = new Session(request);
  const steps =
    request.language === 'fluent' ? await fluentSteps(request, session, listSources) : ksqlSteps(request, session);
  if (steps.length > 0) return steps;
  const hint = request.language === 'fluent' ? "Try from('a_stream')." : 'Try SHOW STREAMS;';
  throw new RiffleError('SYNTAX', 'There is no statement to run.', { hint });
}
