import type { Pipeline, Relation } from '../../../shared/feldera.ts';
import { clausesOf } from '../../../shared/feldera-sql/order-by.ts';
import { counted, freeName } from '../../../shared/wording.ts';
import type { RunReport } from '../../results/run-report.ts';
import type { ResultSink } from '../../results/sink.ts';
import type { FelderaServer } from '../server.ts';
import { chunkReader, type RowChange } from './chunks.ts';
import { checkEnding } from './ending.ts';
import { tableLayout } from './layout.ts';
import { Multiset } from './multiset.ts';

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

type ChangeWriter = (changes: readonly RowChange[]) => void;

const NOT_MATERIALIZED =
  'Rows from before listening began are missing: the pipeline had already taken input, and only a MATERIALIZED view can send its present rows.';
const NO_SNAPSHOTS =
  "Rows from before listening began are missing: the pipeline had already taken input, and this server is too old to send a view's present rows.";

function beginTable(program: string, view: Relation, { sink, report }: ListenContext): ChangeWriter {
  const clauses = clausesOf(program, view);
  const { shape, columns } = tableLayout(view, clauses);
  if (clauses.unsortable !== undefined) {
    report.setNotice('order', `The rows are not sorted by ${clauses.unsortable}, as it is not a column of the view.`);
  }
  sink.begin(shape, columns);
  const rows = new Multiset();
  return (changes) => {
    sink.change(rows.apply(changes));
    if (rows.unmatched > 0) report.incomplete ??= 'The server deleted a row that had never arrived.';
  };
}

function beginLog(view: Relation, { sink }: ListenContext): ChangeWriter {
  const columns = view.columns.map(({ name, type }) => ({ name, type }));
  const taken = columns.map(({ name }) => name);
  sink.begin({ kind: 'log' }, [{ name: freeName('$change', taken), type: { kind: 'STRING' } }, ...columns]);
  return (changes) => sink.append(changes.map(({ kind, cells }) => ({ cells: [kind, ...cells] })));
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
  const chunks = await server.listen(pipeline.name, view, { snapshot }, signal);
  // Asked after subscribing: if nothing has come in even now, no change can have gone by.
  const isLate = (await server.stats(pipeline.name, signal)).received > 0;
  const write = as === 'table' ? beginTable(pipeline.code, view, context) : beginLog(view, context);
  if (isLate && !snapshot) report.incomplete = NOT_MATERIALIZED;
  report.phase = { kind: 'live' };
  report.onChange();

  const follow = async (): Promise<void> => {
    const read = chunkReader(view.columns);
    let expected = 0;
    let lost = 0;
    for await (const bytes of untilStopped(chunks, (broke) => checkEnding(server, pipeline.name, broke, signal))) {
      const { sequence, knowsSnapshots, changes } = read(bytes);
      if (isLate && !knowsSnapshots) report.incomplete ??= NO_SNAPSHOTS;
      if (sequence !== expected) {
        lost += Math.max(1, sequence - expected);
        report.incomplete = `There is a gap in the server's sequence: ${counted(lost, 'chunk')} of changes never arrived.`;
      }
      expected = sequence + 1;
      write(changes);
      report.counts.read += changes.length;
      report.onChange();
      await sink.ready(signal);
    }
  };
  const done = follow();
  // The caller may have other work to wait for first.
  done.catch(() => {});
  return { done };
}
