import { RiffleError } from '../../shared/errors.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { ResultSink } from '../results/sink.ts';
import { Library, type LibrarySettings } from './library.ts';

/** Runs SQL or Datalog, and puts its result into the sink. */
export async function runOnSnapshots(
  request: QueryRequest,
  { sink, ...settings }: LibrarySettings & { readonly sink: ResultSink },
): Promise<void> {
  const { register, report, signal } = settings;
  if (request.toTopic !== undefined) throw new RiffleError('UNSUPPORTED', 'Only ksql and Fluent can write to a topic.');
  const run =
    request.language === 'sql' ? (await import('./sql/run.ts')).runSql : (await import('./datalog/run.ts')).runDatalog;
  try {
    const scratchFolder = await register.snapshotFolder();
    await run(request, { snapshots: new Library(request, settings), sink, report, signal, scratchFolder });
  } finally {
    await register.releaseSnapshots();
  }
}
