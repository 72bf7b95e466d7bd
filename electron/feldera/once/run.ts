import { RiffleError } from '../../../shared/errors.ts';
import type { FeedOutcome } from '../../../shared/feed.ts';
import type { ConnectorStats, Pipeline, Relation } from '../../../shared/feldera.ts';
import type { FileSource } from '../../../shared/files.ts';
import { counted } from '../../../shared/wording.ts';
import { anySignal } from '../../system/signals.ts';
import { untilInputsEnd } from '../feed/completion.ts';
import { feedFile } from '../feed/feed.ts';
import { explained, untilCompiled, untilDeployed } from '../lifecycle.ts';
import { type ListenContext, type ListenOptions, listenTo } from '../listen/listen.ts';
import type { FelderaServer } from '../server.ts';
import { untilAllReceived } from './received.ts';
import { lastView, tableFor } from './relations.ts';

export interface Job {
  readonly files: readonly FileSource[];
  readonly as: ListenOptions['as'];
  /** It goes on listening when the inputs have ended, or if they never do. */
  readonly follow: boolean;
}

export interface Observer {
  progress(text: string): void;
  compiled(pipeline: Pipeline): void;
  fed(table: Relation, outcome: FeedOutcome): void;
  /** An input connector that skipped records, or had trouble fetching them. */
  faulty(connector: ConnectorStats): void;
  following(): void;
}

export interface JobContext extends ListenContext {
  readonly server: FelderaServer;
  readonly observer: Observer;
}

export function endlessError(reason: string): RiffleError {
  return new RiffleError('UNSUPPORTED', reason, { hint: "Add --follow to print the view's changes until Ctrl-C." });
}

/** Takes a new pipeline from its compilation to the last row of its last view, which goes to the sink. */
export async function runToEnd(name: string, job: Job, context: JobContext): Promise<void> {
  const { server, observer, signal } = context;
  const waiting = (label: string): Parameters<typeof untilCompiled>[2] => ({
    signal,
    onStage: (stage) => observer.progress(`${label}: ${stage}`),
  });
  const pipeline = await untilCompiled(server, name, waiting('compiling'));
  observer.compiled(pipeline);
  const view = lastView(pipeline);
  for (const file of job.files) tableFor(file, pipeline);

  // No input may be taken before subscribing, or its changes would be merged into the snapshot.
  await server.act(name, 'startPaused', signal);
  await untilDeployed(server, name, 'Paused', waiting('starting'));
  const over = new AbortController();
  const running = { ...context, signal: anySignal(signal, over.signal) };
  const tasks: Promise<void>[] = [];
  try {
    const { done } = await listenTo(server, pipeline, view, { as: job.as, snapshot: view.materialized }, running);
    tasks.push(done.then(failAsStopped), drive(pipeline, view, job, running, done));
    await Promise.race(tasks);
  } catch (error) {
    throw await explained(server, name, error, signal);
  } finally {
    over.abort();
    await Promise.allSettled(tasks);
  }
}

function failAsStopped(): never {
  throw new RiffleError('INTERRUPTED', 'Someone stopped the pipeline before the end.', { hint: 'Run it again.' });
}

async function drive(
  pipeline: Pipeline,
  view: Relation,
  job: Job,
  { server, observer, report, signal }: JobContext,
  listening: Promise<void>,
): Promise<void> {
  const { name } = pipeline;
  await server.act(name, 'resume', signal);
  await untilDeployed(server, name, 'Running', { signal });
  for (const file of job.files) {
    const table = tableFor(file, pipeline);
    const outcome = await feedFile(server, name, table, file, {
      signal,
      onProgress: ({ stage, sent, fraction }) =>
        observer.progress(`${stage} ${table.name}: ${Math.floor(fraction * 100)}%, ${counted(sent, 'row')}`),
    });
    observer.fed(table, outcome);
  }
  if (job.follow) {
    observer.following();
    return listening.then(failAsStopped);
  }
  const end = await untilInputsEnd(server, pipeline, {
    signal,
    onProgress: ({ received }) => observer.progress(`waiting for the inputs to end: ${counted(received, 'record')}`),
  });
  if (end.kind === 'endless') throw endlessError(end.reason);
  for (const connector of end.faulty) observer.faulty(connector);
  observer.progress(`receiving ${view.name}`);
  await untilAllReceived(server, name, view, report, signal);
}
