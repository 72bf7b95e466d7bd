import { RiffleError } from '../../shared/errors.ts';
import { canonicalName, type Select } from '../../shared/ksql/ast.ts';
import { checkSelect, expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import { parseFieldPath, type StreamCatalog } from '../../shared/ksql/check/streams.ts';
import { STRING } from '../../shared/ksql/check/typed.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ResultSink } from '../results/sink.ts';
import type { ReadListener, Source, TopicRead } from '../sources/source.ts';
import { assumptionsOf, conflictError } from './conflicts.ts';
import { FUNCTIONS } from './functions/catalog.ts';
import { type Conflict, Pass } from './pass.ts';
import { Sample } from './sample.ts';
import { findTopic, readScript } from './script.ts';
import { seekOf } from './seek.ts';
import { pathText } from './wording.ts';

export interface RunContext {
  readonly source: Source;
  readonly sink: ResultSink;
  readonly report: RunReport;
  readonly signal: AbortSignal;
}

/** A span of time back from now is fixed once, for the source, the filter and any restart alike. */
function fixRange(range: ReadRange): ReadRange {
  return range.from.kind === 'last'
    ? { ...range, from: { kind: 'time', time: Date.now() - range.from.millis } }
    : range;
}

function requireTime(plan: SelectPlan, read: TopicRead, select: Select): void {
  const rowtime = expressionsOf(plan).find(
    (each) => each.kind === 'field' && each.place.in === 'record' && each.name === 'ROWTIME',
  );
  const user = select.window ?? rowtime;
  if (!user || read.timestamped || plan.timeField) return;
  const { text } = plan.stream.topic;
  throw new RiffleError('INVALID_QUERY', `The records of ${text} have no timestamps, and no time field is chosen.`, {
    span: user.span,
    hint: `Name one: CREATE STREAM s WITH (KAFKA_TOPIC='${text}', TIMESTAMP='ts'); then select from s.`,
  });
}

function listenerFor(report: RunReport, sourceNotices: Set<string>): ReadListener {
  let before = report.phase;
  return {
    waiting(reason) {
      if (report.phase.kind !== 'waiting') before = report.phase;
      report.phase = reason === undefined ? before : { kind: 'waiting', reason };
      report.onChange();
    },
    notice(text) {
      sourceNotices.add(text);
      report.setNotice(text, text);
      report.onChange();
    },
  };
}

async function runSelect(
  select: Select,
  streams: StreamCatalog,
  query: QueryRequest,
  context: RunContext,
): Promise<void> {
  const { source, sink, report, signal } = context;
  const declared = streams.resolve(select.from.name);
  const picked = query.timeField === undefined ? undefined : parseFieldPath(query.timeField, { start: 0, end: 0 });
  const stream = { ...declared, timestamp: declared.timestamp ?? picked };
  const sample = new Sample();
  const check = (): SelectPlan => checkSelect(select, stream, sample.shape, FUNCTIONS);
  // What is wrong whatever the records hold is refused before anything connects.
  const blindPlan = check();
  const topic = await findTopic(stream.topic, streams, source, signal);
  const range = fixRange(query.range);
  const sourceNotices = new Set<string>();
  const request = { topic, range, seek: seekOf(blindPlan), listener: listenerFor(report, sourceNotices) };

  const canWiden = ({ conflict, plan }: Conflict): boolean => {
    conflict.expectation.args[0]?.shape?.noteConflict(conflict.found);
    try {
      return sink.canRestart() && assumptionsOf(expressionsOf(check())) !== assumptionsOf(expressionsOf(plan));
    } catch {
      // The query makes no sense with the wider type, and the conflict says more than that error would.
      return false;
    }
  };

  let open = (readSignal: AbortSignal): Promise<TopicRead> => source.read(request, readSignal);
  for (;;) {
    const reading = new AbortController();
    try {
      const read = await open(AbortSignal.any([signal, reading.signal]));
      requireTime(blindPlan, read, select);
      const outcome = await new Pass(check, { ...query, range, read, sample, sink, report, signal }).run();
      if (outcome === 'done') return;
      if (outcome !== 'revised' && !canWiden(outcome)) {
        outcome.keepRows();
        const name = query.text.slice(select.from.name.span.start, select.from.name.span.end);
        const { plan, conflict, position } = outcome;
        const timeField = plan.timeField && pathText(plan.timeField);
        throw conflictError(conflict, position, expressionsOf(plan), {
          name,
          kind: 'stream',
          topic,
          timeField,
          shape: sample.shape,
        });
      }
      open = (readSignal) => read.again(readSignal);
      report.reset();
      for (const text of sourceNotices) report.setNotice(text, text);
    } finally {
      reading.abort();
    }
  }
}

/**
 * Runs the last of the chosen statements into the sink. Resolves at the end of the range or LIMIT, and also when
 * aborted, with the rows so far in the sink.
 */
export async function runQuery(query: QueryRequest, context: RunContext): Promise<void> {
  const { last, streams } = readScript(query);
  if (last.kind === 'createStream') {
    await findTopic(streams.resolve(last.name).topic, streams, context.source, context.signal);
    context.sink.begin({ kind: 'log' }, [{ name: 'MESSAGE', type: STRING }]);
    context.sink.append([
      { cells: [`Stream ${canonicalName(last.name)} is declared for the statements that follow it.`] },
    ]);
    return;
  }
  try {
    await runSelect(last, streams, query, context);
  } catch (error) {
    if (!context.signal.aborted) throw error;
  }
}
