import { CHANGE_FIELD } from '../../../shared/feed.ts';
import type { Pipeline, Relation } from '../../../shared/feldera.ts';
import { clausesOf } from '../../../shared/feldera-sql/order-by.ts';
import type { Row } from '../../../shared/result.ts';
import { counted, freeName } from '../../../shared/wording.ts';
import type { RunReport } from '../../results/run-report.ts';
import type { ResultSink } from '../../results/sink.ts';
import type { FelderaServer } from '../server.ts';
import { type ChangeTaker, readChunk } from './chunks.ts';
import { checkEnding } from './ending.ts';
import { tableLayout } from './layout.ts';
import { Multiset } from './multiset.ts';
import { RowReader } from './row-reader.ts';

export interface ListenOptions {
  readonly as: 'table' | 'changes';
  /** The present rows come first. Only a materialized view has them. */
  readonly snapshot: boolean;
}

export interface ListenContext {
  readonly sink: ResultSink;
  readonly report: RunReport;
  readonly signal: AbortSignal;
}

const NOT_MATERIALIZED =
  'Rows from before listening began are missing: the pipeline had already taken input, and only a MATERIALIZED view can send its present rows.';
const NO_SNAPSHOTS =
  "Rows from before listening began are missing: the pipeline had already taken input, and this server is too old to send a view's present rows.";
const UNKNOWN_ROW = 'The server deleted a row that had never arrived.';
const BEFORE_INPUT = 'Only a MATERIALIZED view can send the rows that it has before any input, such as a count of 0.';

function beginTable(program: string, view: Relation, { sink, report }: ListenContext): ChangeTaker {
  const clauses = clausesOf(program, view);
  const { shape, columns } = tableLayout(view, clauses);
  if (clauses.unsortable !== undefined) {
    report.setNotice('order', `The rows are not sorted by ${clauses.unsortable}, as it is not a column of the view.`);
  }
  sink.begin(shape, columns);
  const onUnknownRow = (): void => {
    // Any loss that is already known explains it.
    if (!report.incomplete) report.setLoss('row', view.materialized ? UNKNOWN_ROW : `${UNKNOWN_ROW} ${BEFORE_INPUT}`);
  };
  return new Multiset(new RowReader(view.columns), (changes) => sink.change(changes), onUnknownRow);
}

function beginLog(view: Relation, { sink }: ListenContext): ChangeTaker {
  const columns = view.columns.map(({ name, type }) => ({ name, type }));
  const taken = columns.map(({ name }) => name);
  sink.begin({ kind: 'log' }, [{ name: freeName(CHANGE_FIELD, taken), type: { kind: 'STRING' } }, ...columns]);
  const reader = new RowReader(view.columns);
  const rows: Row[] = [];
  return {
    take(kind, json, start) {
      const end = reader.read(json, start);
      rows.push({ cells: [kind, ...reader.cells] });
      return end;
    },
    flush: () => sink.append(rows.splice(0)),
  };
}

/** Gives the chunks, and then throws unless they ended with the pipeline's being stopped. */
async function* untilStopped(
  chunks: AsyncIterable<Buffer>,
  check: (breakage: unknown) => Promise<void>,
): AsyncGenerator<Buffer> {
  let breakage: unknown;
  try {
    yield* chunks;
  } catch (error) {
    breakage = error;
  }
  await check(breakage);
}

/**
 * Resolves once subscribed, from when on no change is missed. `done` resolves when the pipeline is stopped, and rejects
 * for a crash, a broken stream or `signal`. Rows are kept whatever happens, and `report.incomplete` says if some are missing.
 */
export async function listenTo(
  server: FelderaServer,
  pipeline: Pipeline,
  view: Relation,
  { as, snapshot }: ListenOptions,
  context: ListenContext,
): Promise<{ readonly done: Promise<void> }> {
  const { sink, report, signal } = context;
  const waiting = (reason: string | undefined): void => report.setWaiting(reason, { kind: 'live' });
  const chunks = await server.listen(pipeline.name, view, { snapshot, waiting }, signal);
  // Asked after subscribing: if nothing has come in even now, no change can have gone by.
  const isLate = (await server.stats(pipeline.name, signal)).received > 0;
  const taker = as === 'table' ? beginTable(pipeline.code, view, context) : beginLog(view, context);
  if (isLate && !snapshot) report.setLoss('start', NOT_MATERIALIZED);
  else if (!snapshot) report.setNotice('before input', BEFORE_INPUT);
  report.phase = { kind: 'live' };
  report.onChange();

  async function explainEnd(breakage: unknown): Promise<void> {
    signal.throwIfAborted();
    waiting('The stream of changes has ended. Riffle is asking the server why.');
    try {
      await checkEnding(server, pipeline.name, breakage, signal);
    } finally {
      // Finding the reason takes seconds, and a stop in the meantime must not pass for the end of a whole result.
      if (signal.aborted) report.setLoss('end', 'The stream of changes had broken off before it was stopped.');
    }
  }

  const follow = async (): Promise<void> => {
    let expected = 0;
    let lost = 0;
    for await (const bytes of untilStopped(chunks, explainEnd)) {
      const { sequence, knowsSnapshots, changes } = readChunk(bytes, taker);
      if (isLate && snapshot && !knowsSnapshots) report.setLoss('start', NO_SNAPSHOTS);
      if (sequence !== expected) {
        lost += Math.max(1, sequence - expected);
        report.setLoss(
          'gap',
          `There is a gap in the server's sequence: ${counted(lost, 'chunk')} of changes never arrived.`,
        );
      }
      expected = sequence + 1;
      report.counts.read += changes;
      report.onChange();
      await sink.ready(signal);
    }
  };
  const done = follow();
  // The caller may have other work to wait for first.
  done.catch(() => {});
  return { done };
}
