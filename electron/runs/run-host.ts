import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowseRequest, RecordDetail } from '../../shared/browse.ts';
import type { StreamCommand, StreamRequest } from '../../shared/calls/events.ts';
import type { HistoryRequest, Version } from '../../shared/calls/history.ts';
import type { ColumnRef, Profile, RowFilter } from '../../shared/calls/profiles.ts';
import type { InferredSource, Promotion } from '../../shared/calls/promote.ts';
import type { FoundStreams, StreamQuery } from '../../shared/calls/streams.ts';
import type { Cell } from '../../shared/cell.ts';
import type { FieldInfo } from '../../shared/connections.ts';
import { type ErrorInfo, RiffleError, toErrorInfo } from '../../shared/errors.ts';
import type { ReadEvent } from '../../shared/events.ts';
import type { FilePreview, FileSource } from '../../shared/files.ts';
import type { Reply } from '../../shared/ipc.ts';
import type { Shape } from '../../shared/ksql/check/shape.ts';
import type { KsqlDbAccess } from '../../shared/ksqldb-settings.ts';
import type { Relation, Relative } from '../../shared/related-events.ts';
import type { ChartData, RowPage } from '../../shared/result.ts';
import type { QueryRequest, RecordProblem, RunPhase } from '../../shared/run.ts';
import type { Capture, CaptureRequest, CaseDraft, CaseResult } from '../../shared/testbench.ts';
import { Browse } from '../browse/browse.ts';
import type { Presentation } from '../browse/browse-result.ts';
import { StreamBrowse } from '../events/browse/stream-browse.ts';
import { StreamFinder } from '../events/find/finder.ts';
import type { Looking, LookUpContext } from '../events/look-up.ts';
import { type EventAccess, type OpenReader, openEventReader } from '../events/open.ts';
import { findRelated } from '../events/related/find-related.ts';
import type { EventReader } from '../events/store.ts';
import { History } from '../history/history.ts';
import { type Outline, outlineOf } from '../language/outline.ts';
import type { InferJob } from '../promote/infer-source.ts';
import type { PromoteJob } from '../promote/promote.ts';
import { RunReport } from '../results/run-report.ts';
import type { ResultSink } from '../results/sink.ts';
import type { Loaded, RefreshJob } from '../snapshot/load.ts';
import type { Manifest } from '../snapshot/store/manifest.ts';
import { withNeighbours } from '../sources/neighbours.ts';
import type { openSource, SourceSettings } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import type { TopicWriter } from '../sources/writer.ts';
import { fileError } from '../system/file-error.ts';
import { MainClient, type MainRequest } from './main-calls.ts';
import type { QueryText, RunCalls, RunEvent } from './protocol.ts';
import type { ResultSnapshot, ServedResult } from './served-result.ts';
import { ShownResult } from './shown-result.ts';
import { StatusPublisher, type UntimedStatus } from './status-publisher.ts';
import { StoredResult } from './stored-result.ts';
import { withWindowColumn } from './window-column.ts';
import { writeCsv } from './write-csv.ts';

/** How long a stopped engine may take to hand over its last rows before the run is shown as stopped regardless. */
const FLUSH_MS = 150;

export interface Engine {
  openSource: typeof openSource;
  runQuery(
    query: QueryRequest,
    context: { source: Source; sink: ResultSink; report: RunReport; signal: AbortSignal; writer: TopicWriter },
  ): Promise<void>;
  sampleFields(query: QueryText, source: Source, signal: AbortSignal): Promise<readonly FieldInfo[]>;
  sampleTopic(topic: string, source: Source, signal: AbortSignal): Promise<{ readonly shape: Shape }>;
}

/** What lives in a run's process: one query or browse, its result and its report. */
export class RunHost implements RunCalls {
  private readonly engine: Engine;
  private readonly emit: (event: RunEvent) => void;
  private readonly main: MainClient;
  private readonly stored = new StoredResult(() => this.changed());
  private readonly report = new RunReport(() => this.changed());
  private readonly shown = new ShownResult(
    () => this.result,
    () => this.publisher?.changed(this.result.rowCount),
  );
  private readonly reading = new AbortController();
  private readonly closing = new AbortController();
  private browsing: Browse | undefined;
  private stream: StreamBrowse | undefined;
  private past: History | undefined;
  private relatives: readonly Relative[] = [];
  private looking: Looking | undefined;
  private publisher: StatusPublisher | undefined;
  private finished: Promise<void> = Promise.resolve();
  private sourceClosed: Promise<unknown> = Promise.resolve();
  private finalPhase: RunPhase | undefined;
  private declarationsSent: RunReport['declarations'];
  private exporting: AbortController | undefined;

  constructor(engine: Engine, emit: (event: RunEvent | MainRequest) => void) {
    this.engine = engine;
    this.emit = emit;
    this.main = new MainClient(emit, () => this.changed());
  }

  fields(settings: SourceSettings, query: QueryText): Promise<readonly FieldInfo[]> {
    return this.withSource(settings, (source) => this.engine.sampleFields(query, source, this.reading.signal));
  }

  async outline(settings: SourceSettings, topic: string): Promise<Outline> {
    const sample = await this.withSource(settings, (source) =>
      this.engine.sampleTopic(topic, source, this.reading.signal),
    );
    return outlineOf(sample.shape);
  }

  async previewFile(file: FileSource): Promise<FilePreview> {
    return (await import('../files/preview.ts')).previewFile(file, this.reading.signal);
  }

  async test(cases: readonly CaseDraft[]): Promise<readonly CaseResult[]> {
    return (await import('../testbench/run-case.ts')).checkDrafts(cases);
  }

  async capture(settings: SourceSettings, request: CaptureRequest): Promise<Capture> {
    const { capture } = await import('../testbench/capture.ts');
    return this.withSource(settings, (source) => capture(request, source, this.reading.signal));
  }

  async promote(settings: SourceSettings, job: PromoteJob): Promise<Promotion> {
    const { promote } = await import('../promote/promote.ts');
    return this.withSource(settings, (source) => promote(job, source, this.reading.signal));
  }

  async inferSource(settings: SourceSettings, job: InferJob): Promise<InferredSource> {
    const { inferThrough } = await import('../promote/infer-source.ts');
    return this.withSource(settings, (source) => inferThrough(job, source, this.reading.signal));
  }

  async inferByPrint(access: KsqlDbAccess, topic: string): Promise<InferredSource> {
    const { inferByPrint } = await import('../promote/sample-print.ts');
    const { openKsqlDb } = await import('../ksqldb/client/open.ts');
    return inferByPrint(openKsqlDb(access), topic, this.reading.signal);
  }

  start(settings: SourceSettings, query: QueryRequest): void {
    const { stored: sink, report } = this;
    const { signal } = this.reading;
    const context = { sink, report, signal, writer: this.main };
    this.run(() => this.withSource(settings, (source) => this.engine.runQuery(query, { ...context, source })));
  }

  startOnSnapshots(settings: SourceSettings, query: QueryRequest): void {
    const { stored: sink, report } = this;
    const context = { sink, report, signal: this.reading.signal, register: this.main.snapshots, keep: true };
    this.run(async () => {
      const { runOnSnapshots } = await import('../snapshot/run.ts');
      await this.withSource(settings, (source) => runOnSnapshots(query, { ...context, source }));
    });
  }

  async refreshSnapshot(settings: SourceSettings, job: RefreshJob): Promise<Loaded> {
    const { refresh } = await import('../snapshot/load.ts');
    return this.withSource(settings, (source) => refresh(job, source, this.reading.signal, this.snapshotProgress()));
  }

  async saveSnapshot(folder: string): Promise<Manifest | undefined> {
    const { captureRows } = await import('../snapshot/store/capture.ts');
    return this.copyResult((rows, signal) => captureRows(rows, folder, signal, this.snapshotProgress()));
  }

  startOnServer(access: KsqlDbAccess, query: QueryRequest): void {
    const { stored: sink, report } = this;
    this.run(async () => {
      const [{ openKsqlDb }, { runOnServer }] = await Promise.all([
        import('../ksqldb/client/open.ts'),
        import('../ksqldb/run/run-script.ts'),
      ]);
      const server = openKsqlDb(access);
      await runOnServer(query, { server, sink, report, signal: this.reading.signal, writer: this.main });
    });
    // The run ends by closing its query on the server, which the process must live to do.
    this.sourceClosed = this.finished;
  }

  browse(settings: SourceSettings, request: BrowseRequest): void {
    const browse = new Browse(request, this.report, this.reading.signal, this.closing.signal);
    this.browsing = browse;
    this.run(() => this.withSource(settings, (source) => browse.run(source)));
  }

  show(presentation: Presentation): Promise<void> {
    return this.browsed.result.show(presentation);
  }

  pause(paused: boolean): void {
    this.browsed.pause(paused);
  }

  record(row: number): Promise<RecordDetail> {
    return this.browsed.result.record(row);
  }

  records(start: number, count: number): Uint8Array {
    return this.browsed.result.packed(start, count);
  }

  history(settings: SourceSettings, request: HistoryRequest, packed: Uint8Array | undefined): void {
    const past = new History(request, this.report);
    this.past = past;
    this.run(() =>
      this.withSource(settings, (source) => past.run(source, packed, this.reading.signal, this.closing.signal)),
    );
  }

  historyRecord(): RecordDetail | undefined {
    return this.past?.record;
  }

  async versions(start: number, count: number, whole: boolean): Promise<readonly Version[]> {
    return (await this.past?.versions(start, count, whole)) ?? [];
  }

  browseEvents(access: EventAccess, request: StreamRequest): void {
    const stream = new StreamBrowse(request, this.report);
    this.stream = stream;
    this.run(() => this.withEvents(access, (reader) => stream.run(reader, this.reading.signal)));
  }

  steerEvents(command: StreamCommand): void {
    this.stream?.steer(command);
  }

  event(key: number): ReadEvent {
    return this.viewed.result.event(key);
  }

  eventCell(key: number, column: number): Cell {
    return this.viewed.result.cell(key, column);
  }

  findRelated(access: EventAccess, relation: Relation): void {
    const { lookUp, found } = findRelated(this.lookUpContext(access), relation);
    [this.looking, this.relatives] = [lookUp, found];
    void lookUp.further();
  }

  relatedFound(start: number): readonly Relative[] {
    return this.relatives.slice(start);
  }

  findStreams(access: EventAccess): void {
    this.looking = new StreamFinder(this.lookUpContext(access));
    this.looking.further();
  }

  foundStreams(query: StreamQuery, start: number, count: number): FoundStreams {
    if (this.looking instanceof StreamFinder) return this.looking.found(query, start, count);
    throw new RiffleError('UNSUPPORTED', 'This run does not look for streams.');
  }

  lookFurther(): void {
    this.looking?.further();
  }

  stopLooking(): void {
    this.looking?.stop();
  }

  async stop(): Promise<void> {
    this.reading.abort();
    await Promise.race([this.finished, sleep(FLUSH_MS)]);
    if (!this.finalPhase) this.finish({ kind: 'stopped' });
  }

  fail(error: ErrorInfo): void {
    if (this.finalPhase) return;
    this.finish({ kind: 'failed', error });
    this.reading.abort();
  }

  answered(id: number, reply: Reply<unknown>): void {
    this.main.answered(id, reply);
  }

  async close(): Promise<void> {
    this.cancelExport();
    this.closing.abort();
    this.shown.close();
    await this.stop();
    await Promise.all([this.sourceClosed, this.result.close(), this.past?.close()]);
  }

  async rows(start: number, count: number, above?: number, view?: number): Promise<RowPage> {
    if (view !== undefined) return this.shown.rows(view, start, count, above);
    const added = this.stream && above !== undefined ? this.stream.result.above - above : 0;
    return { version: this.result.version, start, rows: await this.result.rows(start + added, count) };
  }

  filter(filters: readonly RowFilter[]): void {
    this.shown.filter(filters);
  }

  profile(column: ColumnRef): Promise<Profile | undefined> {
    return this.shown.profile(column);
  }

  cancelProfile(): void {
    this.shown.cancelProfile();
  }

  chart(measure: number | undefined): ChartData {
    return this.stored.chartData(measure, this.shown.tableRows);
  }

  problems(): readonly RecordProblem[] {
    return this.report.problems;
  }

  export(temporaryPath: string, path: string): Promise<number | undefined> {
    if (this.stream) this.emit({ kind: 'exportProgress', rows: 0, total: this.result.rowCount });
    return this.copyResult(async (snapshot, signal) => {
      const total = snapshot.rowCount;
      const onProgress = (rows: number): void => this.emit({ kind: 'exportProgress', rows, total });
      await writeCsv(snapshot, temporaryPath, signal, onProgress).catch((error: unknown) => {
        throw fileError(`save ${path}`, error);
      });
      return total;
    });
  }

  cancelExport(): void {
    this.exporting?.abort();
  }

  /** Hands over the whole result. Gives `undefined` if that is cancelled. */
  private async copyResult<Value>(
    copy: (rows: ResultSnapshot, signal: AbortSignal) => Promise<Value>,
  ): Promise<Value | undefined> {
    this.exporting = new AbortController();
    const { signal } = this.exporting;
    if (this.stream && !(await this.stream.loadRest(signal))) return undefined;
    try {
      return await this.shown.withSnapshot((rows) => copy(withWindowColumn(rows, this.result.shape), signal), signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  /** Tells of each whole percent. */
  private snapshotProgress(): (fraction: number) => void {
    let told = 0;
    return (fraction) => {
      if (fraction - told < 0.01) return;
      told = fraction;
      this.emit({ kind: 'snapshotProgress', fraction });
    };
  }

  private get result(): ServedResult {
    return this.browsing?.result ?? this.stream?.result ?? this.stored;
  }

  private get viewed(): StreamBrowse {
    if (!this.stream) throw new RiffleError('UNSUPPORTED', 'This run does not show a stream.');
    return this.stream;
  }

  private get browsed(): Browse {
    if (!this.browsing) throw new RiffleError('UNSUPPORTED', "A query's result does not keep its records.");
    return this.browsing;
  }

  private run(work: () => Promise<void>): void {
    const { signal } = this.reading;
    this.publisher = new StatusPublisher(
      () => this.describe(),
      (status) => this.emit({ kind: 'status', status }),
    );
    this.publisher.publish();
    this.finished = work().then(
      () => this.finish({ kind: signal.aborted ? 'stopped' : 'done' }),
      (error: unknown) => {
        const cancelled = signal.aborted && error instanceof Error && error.name === 'AbortError';
        this.finish(cancelled ? { kind: 'stopped' } : { kind: 'failed', error: toErrorInfo(error) });
      },
    );
  }

  private async withSource<Value>(settings: SourceSettings, use: (source: Source) => Promise<Value>): Promise<Value> {
    const open = (each: SourceSettings): Promise<Source> =>
      this.engine.openSource(each, this.main, (access) => this.openTraced(access));
    const source = withNeighbours(await open(settings), settings, { open, find: (name) => this.main.neighbour(name) });
    try {
      return await use(source);
    } finally {
      // The answer is complete, so a slow or failed goodbye neither delays it nor spoils it.
      this.sourceClosed = Promise.allSettled([source.close()]);
    }
  }

  private async withEvents<Value>(access: EventAccess, use: (reader: EventReader) => Promise<Value>): Promise<Value> {
    const reader = await this.openTraced(access);
    try {
      return await use(reader);
    } finally {
      this.sourceClosed = Promise.allSettled([this.sourceClosed, reader.close()]);
    }
  }

  private async openTraced(access: EventAccess): Promise<OpenReader> {
    const reader = await openEventReader(access, this.main.events);
    // The Sandbox's store is in main, and is traced there.
    if (access.kind === 'sandbox' || access.connectionId === undefined) return reader;
    const { tracedReader } = await import('../tracing/traced-reader.ts');
    const traced = tracedReader(reader, access.connectionId, (operations) => this.emit({ kind: 'traced', operations }));
    return { ...traced, close: () => reader.close() };
  }

  private lookUpContext(access: EventAccess): LookUpContext {
    return {
      withReader: (use) => this.withEvents(access, use),
      publish: (status) => this.emit({ kind: 'lookUp', status }),
      signal: this.closing.signal,
    };
  }

  private sendDeclarations(): void {
    const { declarations } = this.report;
    if (declarations && declarations !== this.declarationsSent) this.emit({ kind: 'declarations', declarations });
    this.declarationsSent = declarations;
  }

  private changed(): void {
    this.shown.follow();
    this.sendDeclarations();
    this.publisher?.changed(this.result.rowCount);
  }

  private finish(phase: RunPhase): void {
    if (this.finalPhase?.kind !== 'failed') this.finalPhase = phase;
    this.sendDeclarations();
    this.publisher?.publish();
  }

  private phase(): RunPhase {
    if (this.finalPhase) return this.finalPhase;
    const { obstacle } = this.result;
    if (!obstacle) return this.report.phase;
    return { kind: 'waiting', reason: `${obstacle.message} Reading is paused. ${obstacle.hint}` };
  }

  private describe(): UntimedStatus {
    const { version, generation, shape, columns, rowCount } = this.result;
    const { counts, notices } = this.report;
    const plan = this.report.plan.map((node) => ({ ...node }));
    return {
      phase: this.phase(),
      version,
      generation,
      shape,
      columns,
      rowCount,
      counts: { ...counts },
      written: this.main.written,
      notices,
      plan,
      browse: this.browsing?.status,
      events: this.stream?.status,
      above: this.stream?.result.above,
      snapshots: this.report.snapshots,
      server: this.report.server,
      history: this.past?.status,
      ...this.shown.status,
    };
  }
}
