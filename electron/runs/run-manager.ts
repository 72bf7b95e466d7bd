import type { BrowseRequest } from '../../shared/browse.ts';
import type { StreamRequest } from '../../shared/calls/events.ts';
import type { ExportOutcome, ExportRequest } from '../../shared/calls/export.ts';
import { NOT_BEGUN } from '../../shared/calls/look-ups.ts';
import type { FieldInfo } from '../../shared/connections.ts';
import { RiffleError, toErrorInfo } from '../../shared/errors.ts';
import type { FelderaAccess } from '../../shared/feldera-settings.ts';
import type { Events } from '../../shared/ipc.ts';
import type { KsqlDbAccess } from '../../shared/ksqldb-settings.ts';
import { noCounts, type QueryRequest, type RunStatus, type SavedDeclaration } from '../../shared/run.ts';
import type { EventAccess } from '../events/open.ts';
import type { PipelineWriter } from '../feldera/listen/writer.ts';
import type { ServerWriter } from '../ksqldb/run/writer.ts';
import type { Outline } from '../language/outline.ts';
import type { SnapshotCalls } from '../snapshot/calls.ts';
import type { SourceSettings } from '../sources/registry.ts';
import { replaceFile } from '../system/replace-file.ts';
import type { Lent } from './main-calls.ts';
import { ProcessPool } from './process-pool.ts';
import type { QueryText } from './protocol.ts';
import { type RunClient, runLost, type SpawnRun } from './run-client.ts';
import type { WriterForRun } from './write-gate.ts';

const STOP_PATIENCE_MS = 3000;
const SAMPLE_PATIENCE_MS = 30_000;

export type Notify = <Name extends keyof Events>(name: Name, event: Events[Name]) => void;

interface Run {
  readonly client: RunClient;
  status?: RunStatus;
  watcher?: (status: RunStatus | undefined) => void;
  export?: { readonly cancel: AbortController; readonly outcome: Promise<unknown> };
}

function lostStatus(last: RunStatus | undefined, error: RiffleError): RunStatus {
  return {
    phase: { kind: 'failed', error: toErrorInfo(error) },
    version: (last?.version ?? 0) + 1,
    generation: (last?.generation ?? 0) + 1,
    columns: [],
    rowCount: 0,
    counts: last?.counts ?? noCounts(),
    written: last?.written,
    recordsPerSecond: 0,
    elapsedMs: last?.elapsedMs ?? 0,
    notices: [],
    plan: last?.plan ?? [],
  };
}

function endOf({ client }: Run): AbortSignal {
  const ended = new AbortController();
  void client.exited.then(() => ended.abort());
  return ended.signal;
}

/** Main's register of runs, each in a process of its own. */
export class RunManager {
  private readonly pool: ProcessPool;
  private readonly notify: Notify;
  private readonly runs = new Map<string, Run>();
  private readonly closing = new Set<Promise<unknown>>();

  constructor(spawn: SpawnRun, notify: Notify, lent: Lent) {
    this.pool = new ProcessPool(spawn, lent);
    this.notify = notify;
  }

  warmUp(): void {
    this.pool.warmUp();
  }

  fields(settings: SourceSettings, query: QueryText): Promise<readonly FieldInfo[]> {
    return this.sample((client) => client.call('fields', settings, query));
  }

  outline(settings: SourceSettings, topic: string): Promise<Outline> {
    return this.sample((client) => client.call('outline', settings, topic));
  }

  async start(
    runId: string,
    settings: SourceSettings,
    query: QueryRequest,
    writerFor: WriterForRun,
    onDeclarations?: (declarations: readonly SavedDeclaration[]) => void,
  ): Promise<void> {
    const run = this.begin(runId, onDeclarations);
    run.client.writer = writerFor(endOf(run), (reason) => {
      void Promise.allSettled([run.client.call('fail', toErrorInfo(reason))]);
    });
    await run.client.call('start', settings, query);
  }

  /** What the run holds of `snapshots` is let go when its process ends, at the latest. */
  async startOnSnapshots(
    runId: string,
    settings: SourceSettings,
    query: QueryRequest,
    snapshots: SnapshotCalls,
  ): Promise<void> {
    const { client } = this.begin(runId);
    client.snapshots = snapshots;
    void client.exited.then(snapshots.releaseSnapshots);
    await client.call('startOnSnapshots', settings, query);
  }

  async startOnServer(
    runId: string,
    access: KsqlDbAccess,
    query: QueryRequest,
    writerFor: (ended: AbortSignal) => ServerWriter,
  ): Promise<void> {
    const run = this.begin(runId);
    run.client.serverWriter = writerFor(endOf(run));
    await run.client.call('startOnServer', access, query);
  }

  async startOnPipeline(
    runId: string,
    access: FelderaAccess,
    query: QueryRequest,
    writerFor: (ended: AbortSignal) => PipelineWriter,
  ): Promise<void> {
    const run = this.begin(runId);
    run.client.pipelineWriter = writerFor(endOf(run));
    await run.client.call('startOnPipeline', access, query);
  }

  async browse(runId: string, settings: SourceSettings, request: BrowseRequest): Promise<void> {
    await this.begin(runId).client.call('browse', settings, request);
  }

  async browseEvents(runId: string, access: EventAccess, request: StreamRequest): Promise<void> {
    await this.begin(runId).client.call('browseEvents', access, request);
  }

  /** A process whose statuses go to the window. It is for the caller to start a run there. */
  open(runId: string): RunClient {
    return this.begin(runId).client;
  }

  /** A process for a look-up, whose statuses go to the window. It is for the caller to start one there. */
  lookUp(runId: string): RunClient {
    const { client } = this.begin(runId);
    let status = NOT_BEGUN;
    client.onLost = (error) =>
      this.notify('lookUp.changed', {
        runId,
        status: { ...status, phase: { kind: 'failed', error: toErrorInfo(error) } },
      });
    const { onEvent } = client;
    client.onEvent = (event) => {
      if (event.kind !== 'lookUp') return onEvent(event);
      status = event.status;
      this.notify('lookUp.changed', { runId, status });
    };
    return client;
  }

  /** The last that the run has told. */
  status(runId: string): RunStatus | undefined {
    return this.runs.get(runId)?.status;
  }

  /** The watcher is told each status of the run, and nothing when it is closed. */
  watch(runId: string, watcher: Run['watcher']): void {
    const run = this.runs.get(runId);
    if (run) run.watcher = watcher;
  }

  /** Makes one call in a process of its own, which `close` cuts short. */
  async once<Value>(runId: string, ask: (client: RunClient) => Promise<Value>): Promise<Value> {
    void this.close(runId);
    const run: Run = { client: this.pool.take() };
    this.runs.set(runId, run);
    try {
      return await ask(run.client);
    } finally {
      if (this.runs.get(runId) === run) void this.close(runId);
    }
  }

  /** For reading a run's rows, chart and problems. */
  client(runId: string): RunClient {
    return this.find(runId).client;
  }

  /** The run's status tells how it ended, also when its process had to be killed. */
  async stop(runId: string): Promise<void> {
    const client = this.runs.get(runId)?.client;
    const complaint = runLost('The query did not answer Stop, so its process was ended, and its rows with it.');
    await Promise.allSettled([client?.within(STOP_PATIENCE_MS, complaint, client.call('stop'))]);
  }

  async export(runId: string, path: string, request: ExportRequest): Promise<ExportOutcome> {
    const run = this.find(runId);
    if (run.export) {
      throw new RiffleError('FILE', 'This result is already being exported.', { hint: 'Wait, or cancel that export.' });
    }
    const cancel = new AbortController();
    const outcome = replaceFile(path, async (temporaryPath) => {
      try {
        cancel.signal.throwIfAborted();
        const rows = await run.client.call('export', temporaryPath, path, request);
        cancel.signal.throwIfAborted();
        return rows;
      } catch (error) {
        if (cancel.signal.aborted) return undefined;
        throw error;
      }
    });
    run.export = { cancel, outcome };
    try {
      const rows = await outcome;
      return rows === undefined ? { kind: 'cancelled' } : { kind: 'saved', path, rows };
    } finally {
      run.export = undefined;
    }
  }

  async cancelExport(runId: string): Promise<void> {
    const run = this.runs.get(runId);
    run?.export?.cancel.abort();
    await Promise.allSettled([run?.client.call('cancelExport')]);
  }

  /** Resolves when the run's process is gone, and the temporary file of any export with it. */
  async close(runId: string): Promise<void> {
    const run = this.runs.get(runId);
    if (!run) return;
    this.runs.delete(runId);
    run.watcher?.(undefined);
    run.export?.cancel.abort();
    const closed = Promise.allSettled([run.client.close(), run.export?.outcome]);
    this.closing.add(closed);
    await closed;
    this.closing.delete(closed);
  }

  async closeRuns(except: readonly string[] = []): Promise<void> {
    for (const runId of this.runs.keys()) if (!except.includes(runId)) void this.close(runId);
    await Promise.all(this.closing);
  }

  async shutDown(): Promise<void> {
    await Promise.all([this.closeRuns(), this.pool.close()]);
  }

  /** Gives the run a process, whose statuses go to the window. */
  private begin(runId: string, onDeclarations?: (declarations: readonly SavedDeclaration[]) => void): Run {
    void this.close(runId);
    const run: Run = { client: this.pool.take() };
    this.runs.set(runId, run);
    const publish = (status: RunStatus): void => {
      run.status = status;
      if (status.phase.kind === 'reading') this.pool.postponeRefill();
      run.watcher?.(status);
      this.notify('run.changed', { runId, status });
    };
    run.client.onLost = (error) => publish(lostStatus(run.status, error));
    run.client.onEvent = (event) => {
      if (event.kind === 'status') publish(event.status);
      else if (event.kind === 'declarations') onDeclarations?.(event.declarations);
      else if (event.kind === 'snapshotProgress')
        this.notify('snapshot.progress', { id: runId, fraction: event.fraction });
      else if (event.kind === 'exportProgress')
        this.notify('run.exportProgress', { runId, rows: event.rows, total: event.total });
    };
    return run;
  }

  private async sample<Value>(ask: (client: RunClient) => Promise<Value>): Promise<Value> {
    const client = this.pool.take();
    const complaint = runLost('Sampling the topic took too long.', 'Check the connection, and try again.');
    try {
      return await client.within(SAMPLE_PATIENCE_MS, complaint, ask(client));
    } finally {
      void client.close();
    }
  }

  private find(runId: string): Run {
    const run = this.runs.get(runId);
    if (!run) throw runLost('The result has been closed.');
    return run;
  }
}
