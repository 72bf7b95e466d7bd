import type { BrowseRequest, RecordDetail, TopicView } from '../../shared/browse.ts';
import type { ChartPick, Drawing } from '../../shared/calls/charts.ts';
import type { StreamCommand, StreamRequest } from '../../shared/calls/events.ts';
import type { ExportOutputs, ExportRequest, TextRequest } from '../../shared/calls/export.ts';
import type { HistoryRequest, Version } from '../../shared/calls/history.ts';
import type { LookUpStatus } from '../../shared/calls/look-ups.ts';
import type { ColumnRef, Condition, Match, Profile, Shown, Sought } from '../../shared/calls/profiles.ts';
import type { InferredSource, Promotion } from '../../shared/calls/promote.ts';
import type { FoundStreams, StreamQuery } from '../../shared/calls/streams.ts';
import type { Cell } from '../../shared/cell.ts';
import type { ChartData, RecordsQuery } from '../../shared/chart.ts';
import type { FieldInfo } from '../../shared/connections.ts';
import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import type { ReadEvent } from '../../shared/events.ts';
import type { Relation as FelderaTable } from '../../shared/feldera.ts';
import type { FelderaAccess } from '../../shared/feldera-settings.ts';
import type { FilePreview, FileSource } from '../../shared/files.ts';
import type { Reply } from '../../shared/ipc.ts';
import type { KsqlDbAccess } from '../../shared/ksqldb-settings.ts';
import type { Relation, Relative } from '../../shared/related-events.ts';
import type { RowPage } from '../../shared/result.ts';
import type { QueryRequest, RecordProblem, RunStatus, SavedDeclaration } from '../../shared/run.ts';
import type { Capture, CaptureRequest, CaseDraft, CaseResult } from '../../shared/testbench.ts';
import type { EventAccess } from '../events/open.ts';
import type { Outline } from '../language/outline.ts';
import type { InferJob } from '../promote/infer-source.ts';
import type { PromoteJob } from '../promote/promote.ts';
import type { Loaded, RefreshJob } from '../snapshot/load.ts';
import type { Manifest } from '../snapshot/store/manifest.ts';
import type { SourceSettings } from '../sources/registry.ts';
import type { Operation } from '../tracing/operation.ts';
import type { MainRequest } from './main-calls.ts';

export type QueryText = Pick<QueryRequest, 'text' | 'span' | 'language' | 'variables' | 'declarations' | 'decoders'>;

/** Work that gives one answer, and has no result to serve. */
export interface JobCalls {
  fields(settings: SourceSettings, query: QueryText): Promise<readonly FieldInfo[]>;
  outline(settings: SourceSettings, topic: string): Promise<Outline>;
  previewFile(file: FileSource): Promise<FilePreview>;
  /** Hands main its rows, written for `table`. */
  feedFile(file: FileSource, table: FelderaTable): Promise<void>;
  test(cases: readonly CaseDraft[]): Promise<readonly CaseResult[]>;
  capture(settings: SourceSettings, request: CaptureRequest): Promise<Capture>;
  promote(settings: SourceSettings, job: PromoteJob): Promise<Promotion>;
  inferSource(settings: SourceSettings, job: InferJob): Promise<InferredSource>;
  inferByPrint(access: KsqlDbAccess, topic: string): Promise<InferredSource>;
  refreshSnapshot(settings: SourceSettings, job: RefreshJob): Promise<Loaded>;
}

export interface QueryCalls {
  /** Returns at once. How the run fares, failure included, is told by its status. */
  start(settings: SourceSettings, query: QueryRequest): void;
  /** As `start`, for SQL or Datalog. */
  startOnSnapshots(settings: SourceSettings, query: QueryRequest): void;
  /** As `start`, on a ksqlDB server. */
  startOnServer(access: KsqlDbAccess, query: QueryRequest): void;
  /** As `start`, on a Feldera server. */
  startOnPipeline(access: FelderaAccess, query: QueryRequest): void;
}

export interface BrowseCalls {
  /** As `start`, for a topic's records. */
  browse(settings: SourceSettings, request: BrowseRequest): void;
  show(presentation: Pick<TopicView, 'columns' | 'decoders'>): Promise<void>;
  pause(paused: boolean): void;
  record(row: number): Promise<RecordDetail>;
  /** A browse's rows from `start` on, for `unpackKept`: at least one if there is any, and at most a few megabytes more. */
  records(start: number, count: number): Uint8Array;
  /** As `start`, for a stream's events. */
  browseEvents(access: EventAccess, request: StreamRequest): void;
  steerEvents(command: StreamCommand): void;
  event(key: number): ReadEvent;
  eventCell(key: number, column: number): Cell;
  /** As `start`, for a record's versions. `packed` is the record, from `records`. */
  history(settings: SourceSettings, request: HistoryRequest, packed: Uint8Array | undefined): void;
  historyRecord(): RecordDetail | undefined;
  versions(start: number, count: number, whole: boolean): Promise<readonly Version[]>;
}

export interface LookUpCalls {
  /** Starts a look-up, whose status tells how it fares. */
  findRelated(access: EventAccess, relation: Relation): void;
  relatedFound(start: number): readonly Relative[];
  findStreams(access: EventAccess): void;
  foundStreams(query: StreamQuery, start: number, count: number): FoundStreams;
  lookFurther(): void;
  stopLooking(): void;
}

/** These serve a query's result and a browse's alike. */
export interface ResultCalls {
  rows(start: number, count: number, above?: number, view?: number): Promise<RowPage>;
  showRows(shown: Shown): void;
  checkCondition(condition: Condition): Promise<void>;
  refreshView(): void;
  findText(sought: Sought | undefined): void;
  nextMatch(from: number | undefined, backwards: boolean): Match | undefined;
  profile(column: ColumnRef): Promise<Profile | undefined>;
  cancelProfile(): void;
  chart(drawing: Drawing): Promise<ChartData>;
  chartRecords(pick: ChartPick): Promise<RecordsQuery>;
  problems(): readonly RecordProblem[];
  text(request: TextRequest): Promise<ExportOutputs['result.text']>;
  /** Writes to `temporaryPath`, which main renames to `path`. Gives the row count, or `undefined` if cancelled. */
  export(temporaryPath: string, path: string, request: ExportRequest): Promise<number | undefined>;
  /** Writes the result into `folder`. Gives `undefined` if cancelled, which `cancelExport` does. */
  saveSnapshot(folder: string): Promise<Manifest | undefined>;
  /** As `feedFile`. Gives false if cancelled, which `cancelExport` does. */
  feedResult(table: FelderaTable): Promise<boolean>;
  cancelExport(): void;
}

/** What main may ask of a run's process. A process serves one run, sample, test or capture in its life. */
export interface RunCalls extends JobCalls, QueryCalls, BrowseCalls, LookUpCalls, ResultCalls {
  stop(): Promise<void>;
  /** Ends a run that is still going, as a failure. */
  fail(error: ErrorInfo): void;
  close(): Promise<void>;
  /** Main's reply to a `MainRequest`. */
  answered(id: number, reply: Reply<unknown>): void;
}

export type RunCallName = keyof RunCalls;

export interface RunRequest {
  readonly id: number;
  readonly name: RunCallName;
  readonly args: readonly unknown[];
}

export type RunEvent =
  | { readonly kind: 'status'; readonly status: RunStatus }
  | { readonly kind: 'declarations'; readonly declarations: readonly SavedDeclaration[] }
  | { readonly kind: 'lookUp'; readonly status: LookUpStatus }
  | { readonly kind: 'traced'; readonly operations: readonly Operation[] }
  | { readonly kind: 'snapshotProgress'; readonly fraction: number }
  | { readonly kind: 'exportProgress'; readonly rows: number; readonly total: number };

export type RunMessage =
  RunEvent | MainRequest | { readonly kind: 'reply'; readonly id: number; readonly reply: Reply<unknown> };

export async function replyWith<Value>(work: () => Value | Promise<Value>): Promise<Reply<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, error: toErrorInfo(error) };
  }
}

/** Carries out one request from main. */
export async function answer(calls: RunCalls, { id, name, args }: RunRequest): Promise<RunMessage> {
  return { kind: 'reply', id, reply: await replyWith(() => Reflect.apply(calls[name], calls, args)) };
}
