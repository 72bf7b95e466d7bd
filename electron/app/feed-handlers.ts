import type { FeedReport, FeedSource, feedCalls } from '../../shared/calls/feldera-feed.ts';
import { RiffleError, toErrorInfo } from '../../shared/errors.ts';
import type { FeedOutcome, FeedProgress } from '../../shared/feed.ts';
import type { Relation } from '../../shared/feldera.ts';
import type { TakeBatch } from '../feldera/feed/batches.ts';
import type { Sender } from '../feldera/feed/sender.ts';
import type { RunClient } from '../runs/run-client.ts';
import { scoped } from '../system/signals.ts';
import type { FileList } from '../workspace/file-list.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

const NOTHING_SENT: FeedOutcome = { sent: 0, rejected: 0, rejectedRows: [], unknown: 0, notices: [] };

/** A run's process reads and converts the rows, and main sends them. */
export function feedHandlers(
  { window, connections, runs, writes, notify }: Services,
  files: FileList,
): Pick<Handlers, keyof typeof feedCalls> {
  const jobs = new Map<string, AbortController>();
  window.webContents.on('did-navigate', () => {
    for (const job of jobs.values()) job.abort();
  });

  async function asJob<Value>(jobId: string, work: (cancelled: AbortSignal) => Promise<Value>): Promise<Value> {
    const job = new AbortController();
    jobs.set(jobId, job);
    try {
      return await work(job.signal);
    } finally {
      jobs.delete(jobId);
    }
  }

  async function read(
    jobId: string,
    source: FeedSource,
    table: Relation,
    take: TakeBatch,
    signal: AbortSignal,
  ): Promise<void> {
    signal.throwIfAborted();
    const taking = async (client: RunClient, stop: () => Promise<void>, ask: () => Promise<boolean>): Promise<void> => {
      if (client.takeBatch) throw new RiffleError('FORBIDDEN', 'This result is already being fed to a table.');
      client.takeBatch = take;
      signal.addEventListener('abort', stop);
      try {
        if (!(await ask())) throw new RiffleError('INTERRUPTED', 'The result was closed before all of it was read.');
      } finally {
        signal.removeEventListener('abort', stop);
        client.takeBatch = undefined;
      }
    };
    if (source.kind === 'result') {
      const client = runs.client(source.runId);
      return taking(
        client,
        () => runs.cancelExport(source.runId),
        () => client.call('feedResult', table),
      );
    }
    files.check(source.file);
    await runs.once(jobId, (client) =>
      taking(
        client,
        () => runs.close(jobId),
        () => client.call('feedFile', source.file, table).then(() => true),
      ),
    );
  }

  return {
    'feed.send': ({ jobId, connectionId, pipeline, table: name, source }) =>
      asJob(jobId, async (cancelled): Promise<FeedReport> => {
        const access = connections.feldera(connectionId);
        const permit = (): AbortSignal | undefined => writes.permit(connectionId);
        let sender: Sender | undefined;
        const end = await scoped([cancelled, permit()], async (signal) => {
          const { openFeldera } = await import('../feldera/client/open.ts');
          const { Sender } = await import('../feldera/feed/sender.ts');
          const server = openFeldera(access);
          const table = (await server.pipeline(pipeline, signal)).tables.find((each) => each.name === name);
          if (!table) {
            throw new RiffleError('FELDERA', `${pipeline} has no table ${name}.`, { hint: 'Its program has changed.' });
          }
          const onProgress = (progress: FeedProgress): void => notify('feed.progress', { jobId, progress });
          sender = new Sender(server, pipeline, table, { signal, permit, onProgress });
          await sender.feed((take) => read(jobId, source, table, take, signal));
        }).then<FeedReport['end'], FeedReport['end']>(
          () => ({ kind: 'complete' }),
          (error) => (cancelled.aborted ? { kind: 'cancelled' } : { kind: 'failed', error: toErrorInfo(error) }),
        );
        return { ...(sender?.outcome ?? NOTHING_SENT), end };
      }),

    'feed.awaitInputs': ({ jobId, connectionId, pipeline }) =>
      asJob(jobId, async (signal) => {
        const { openFeldera } = await import('../feldera/client/open.ts');
        const { untilInputsEnd } = await import('../feldera/feed/completion.ts');
        const server = openFeldera(connections.feldera(connectionId));
        try {
          return await untilInputsEnd(server, await server.pipeline(pipeline, signal), {
            signal,
            onProgress: (progress) => notify('feed.inputsProgress', { jobId, progress }),
          });
        } catch (error) {
          if (signal.aborted) return undefined;
          throw error;
        }
      }),

    'feed.cancel': async ({ jobId }) => jobs.get(jobId)?.abort(),
  };
}
