import { randomUUID } from 'node:crypto';
import type { LoggedQuery, RunEnd } from '../../shared/calls/query-log.ts';
import type { Span } from '../../shared/errors.ts';
import { splitFluent, textToRun } from '../../shared/fluent/script.ts';
import { splitStatements, verbOf } from '../../shared/ksql/script.ts';
import { LIMITS } from '../../shared/limits.ts';
import { Masking } from '../../shared/masking.ts';
import type { QueryRequest, RunPhase } from '../../shared/run.ts';
import type { QueryLog } from './query-log.ts';

/** Statements of these kinds hold for a later one, in the app or on a server. */
const LASTING_VERBS = ['CREATE', 'ALTER', 'DROP', 'DEFINE', 'UNDEFINE', 'INSERT', 'SET', 'UNSET'];
const ERROR_LENGTH = 2000;

/** How a run stands, or nothing once it is closed. */
export type RunWatcher = (status: { readonly phase: RunPhase; readonly rowCount?: number } | undefined) => void;

function neededBy(span: Span, { text, language, feldera }: QueryRequest): Span[] {
  if (language === 'datalog' || feldera) return [];
  if (language === 'fluent')
    return splitFluent(textToRun(text, span)).filter(({ start, end }) => end <= span.start || start >= span.end);
  return splitStatements(text).filter((each) => each.end <= span.start && LASTING_VERBS.includes(verbOf(text, each)));
}

function preambleOf(request: QueryRequest, span: Span): string {
  const statements = neededBy(span, request).map(({ start, end }) => request.text.slice(start, end));
  return statements.map((statement) => statement.replace(/;?$/, ';\n')).join('');
}

type Described = Pick<LoggedQuery, 'text' | 'preamble' | 'settings' | 'masked'>;

function describe(request: QueryRequest, masking: Masking): Described | undefined {
  const { span = { start: 0, end: request.text.length }, range, timeField, currentState, snapshots, feldera } = request;
  const [chosen, needed] = [request.text.slice(span.start, span.end), preambleOf(request, span)];
  // Masking a longer one would hold up every window's calls, and a few of them would push out all the rest.
  if (needed.length + chosen.length > LIMITS.historyQueryLength.max) return undefined;
  // A variable's use as a secret may lie anywhere in the tab.
  masking.learnVariables(Object.entries({ ...request.variables, ...request.properties, '': request.text }));
  const variables = masking.pairs(request.variables);
  const properties = masking.pairs(request.properties);
  const language = feldera ? 'sql' : request.language;
  return {
    text: masking.text(chosen),
    preamble: masking.text(needed) || undefined,
    settings: {
      language,
      range,
      variables,
      properties,
      timeField,
      currentState,
      snapshots,
      pipeline: feldera?.pipeline,
    },
    masked: masking.masked || undefined,
  };
}

/** Logs the query as running, and gives the watcher that logs its end. Listening to a view is no query. */
export function recordRun(
  log: QueryLog,
  connection: { readonly id: string; readonly name: string; readonly settingsKey?: string },
  request: QueryRequest,
): RunWatcher {
  if (!request.text.trim() || request.text.length > LIMITS.queryLength.max) return () => {};
  const masking = new Masking();
  const described = describe(request, masking);
  if (!described) return () => {};
  const id = randomUUID();
  const startedAt = Date.now();
  const place = { connectionId: connection.id, connectionName: connection.name, settingsKey: connection.settingsKey };
  void log.add({ id, startedAt, ...place, ...described, outcome: 'running' });

  let rows: number | undefined;
  let ended = false;
  const end = (outcome: RunEnd['outcome'], error?: string): void => {
    ended = true;
    void log.end(id, { outcome, error, rows, durationMs: Date.now() - startedAt });
  };
  return (status) => {
    if (ended) return;
    rows = status?.rowCount ?? rows;
    const phase = status?.phase ?? { kind: 'stopped' };
    if (phase.kind === 'failed') end('failed', masking.message(phase.error.message).slice(0, ERROR_LENGTH));
    else if (phase.kind === 'done' || phase.kind === 'stopped') end(phase.kind);
  };
}
