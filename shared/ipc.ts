import { z } from 'zod';
import { type ActivityEvents, type ActivityOutputs, activityCalls } from './calls/activity.ts';
import { type AdminOutputs, adminCalls } from './calls/admin.ts';
import { type AppendOutputs, appendCalls } from './calls/append.ts';
import { type BrowseOutputs, browseCalls } from './calls/browse.ts';
import { type ChartOutputs, chartCalls } from './calls/charts.ts';
import { type ConnectionOutputs, connectionCalls } from './calls/connections.ts';
import { type EventOutputs, eventCalls } from './calls/events.ts';
import { type ExportOutputs, exportCalls } from './calls/export.ts';
import { type FelderaEvents, type FelderaOutputs, felderaCalls } from './calls/feldera.ts';
import { type FeedEvents, type FeedOutputs, feedCalls } from './calls/feldera-feed.ts';
import { id, index } from './calls/fields.ts';
import { type FileEvents, type FileOutputs, fileCalls } from './calls/files.ts';
import { type HistoryOutputs, historyCalls } from './calls/history.ts';
import { type KsqlDbEvents, type KsqlDbOutputs, ksqlDbCalls } from './calls/ksqldb.ts';
import { type LookUpEvents, lookUpCalls } from './calls/look-ups.ts';
import { type MenuEvents, menuCalls } from './calls/menu.ts';
import { type ProduceEvents, type ProduceOutputs, produceCalls } from './calls/produce.ts';
import { type ProfileOutputs, profileCalls } from './calls/profiles.ts';
import { type PromoteOutputs, promoteCalls } from './calls/promote.ts';
import { type QueryLogEvents, type QueryLogOutputs, queryLogCalls } from './calls/query-log.ts';
import { type RecoveryOutputs, recoveryCalls } from './calls/recovery.ts';
import { type RelatedOutputs, relatedCalls } from './calls/related-events.ts';
import { type SchemaOutputs, schemaCalls } from './calls/schemas.ts';
import { type SnapshotEvents, type SnapshotOutputs, snapshotCalls } from './calls/snapshots.ts';
import { type StreamAdminOutputs, streamAdminCalls } from './calls/stream-admin.ts';
import { type StreamOutputs, streamCalls } from './calls/streams.ts';
import { type SubscriptionEvents, type SubscriptionOutputs, subscriptionCalls } from './calls/subscriptions.ts';
import { type WorkspaceEvents, type WorkspaceOutputs, workspaceCalls } from './calls/workspaces.ts';
import type { FieldInfo } from './connections.ts';
import type { ErrorInfo } from './errors.ts';
import type { ColumnInfo, Explanation, Finding, Suggestions } from './language.ts';
import { LIMITS } from './limits.ts';
import { queryRequestSchema } from './request-schemas.ts';
import type { RowPage } from './result.ts';
import type { RecordProblem, RunStatus } from './run.ts';
import type { Capture, CaseResult, OpenedTest } from './testbench.ts';
import { declarationSchema, testDraftSchema, type WorkspaceDeclaration } from './workspace.ts';

const target = queryRequestSchema.pick({ text: true, span: true, language: true, variables: true });
const draft = target.omit({ span: true }).extend({ connectionId: id.optional(), mayConnect: z.boolean() });

/** What the window may ask of main. The window makes up each `runId`, so no event can arrive ahead of its id. */
export const callInputs = {
  ...workspaceCalls,
  ...recoveryCalls,
  ...connectionCalls,
  ...fileCalls,
  ...feedCalls,
  ...ksqlDbCalls,
  ...felderaCalls,
  ...adminCalls,
  ...appendCalls,
  ...subscriptionCalls,
  ...activityCalls,
  ...browseCalls,
  ...lookUpCalls,
  ...menuCalls,
  ...streamCalls,
  ...eventCalls,
  ...schemaCalls,
  ...relatedCalls,
  ...streamAdminCalls,
  ...produceCalls,
  ...promoteCalls,
  ...profileCalls,
  ...exportCalls,
  ...historyCalls,
  ...queryLogCalls,
  ...chartCalls,
  ...snapshotCalls,
  /** Samples the topic that the query in `span` reads. */
  'query.fields': target.extend({ connectionId: id }),
  'language.check': draft,
  /** The ksql that the text means. Contacts no cluster. */
  'language.translate': target.extend({ connectionId: id.optional() }),
  /** `explicit` when the user asked for suggestions, and did not just type. */
  'language.complete': draft.extend({ position: index, explicit: z.boolean() }),
  'language.explain': draft.extend({ position: index }),
  /** Contacts no cluster. */
  'declaration.columns': declarationSchema.pick({ connectionId: true, name: true }),
  'declaration.drop': declarationSchema,
  'run.start': z.object({ runId: id, connectionId: id, query: queryRequestSchema }),
  'run.stop': z.object({ runId: id }),
  'run.close': z.object({ runId: id }),
  /** `above` is the `RunStatus.above` that `start` goes by, since more rows may have been added at the top. With a
   * `ViewStatus.id`, they are that view's rows. */
  'run.rows': z.object({
    runId: id,
    start: index,
    count: index.max(1000),
    above: index.optional(),
    view: index.optional(),
  }),
  'run.problems': z.object({ runId: id }),
  /** This and a capture are stopped by `run.close`. */
  'test.run': testDraftSchema.pick({ cases: true }).extend({ runId: id }),
  'test.capture': z.object({
    runId: id,
    connectionId: id,
    topic: z.string(),
    count: index.min(1).max(LIMITS.capturedRecords.max),
    statements: z.string(),
  }),
  'test.checkRecords': z.object({ text: z.string() }),
  /** Main asks for the path, so the window never names one. */
  'test.open': z.object({}),
  'test.save': testDraftSchema.extend({ suggestedName: z.string() }),
};

interface CallOutputs
  extends ConnectionOutputs,
    FileOutputs,
    FeedOutputs,
    KsqlDbOutputs,
    FelderaOutputs,
    AdminOutputs,
    AppendOutputs,
    SubscriptionOutputs,
    ActivityOutputs,
    BrowseOutputs,
    StreamOutputs,
    EventOutputs,
    SchemaOutputs,
    RelatedOutputs,
    StreamAdminOutputs,
    PromoteOutputs,
    ProfileOutputs,
    ExportOutputs,
    HistoryOutputs,
    QueryLogOutputs,
    ChartOutputs,
    SnapshotOutputs,
    WorkspaceOutputs,
    RecoveryOutputs,
    ProduceOutputs {
  'query.fields': readonly FieldInfo[];
  'language.check': readonly Finding[];
  'language.translate': string;
  'language.complete': Suggestions | undefined;
  'language.explain': Explanation | undefined;
  /** `open` where its records may have more fields than these. */
  'declaration.columns': { columns: readonly ColumnInfo[]; open: boolean };
  'run.rows': RowPage;
  'run.problems': readonly RecordProblem[];
  'test.run': readonly CaseResult[];
  'test.capture': Capture;
  'test.checkRecords': readonly ErrorInfo[];
  'test.open': OpenedTest | undefined;
  /** The path, unless the user cancelled. */
  'test.save': string | undefined;
}

export interface Events
  extends ActivityEvents,
    FileEvents,
    FeedEvents,
    SnapshotEvents,
    WorkspaceEvents,
    FelderaEvents,
    SubscriptionEvents,
    LookUpEvents,
    QueryLogEvents,
    MenuEvents,
    ProduceEvents,
    KsqlDbEvents {
  'connection.writesChanged': { connectionId: string; allowed: boolean };
  'connection.topicsChanged': { connectionId: string };
  'declarations.changed': { declarations: WorkspaceDeclaration[] };
  /** A list of topics or a sample has arrived, so a check may now find more. */
  'language.learned': { connectionId: string };
  /** Coalesced: a few dozen a second at most. */
  'run.changed': { runId: string; status: RunStatus };
  'run.exportProgress': { runId: string; rows: number; total: number };
}

export type CallName = keyof typeof callInputs;
export type CallInput<Name extends CallName> = z.infer<(typeof callInputs)[Name]>;
export type CallOutput<Name extends CallName> = Name extends keyof CallOutputs ? CallOutputs[Name] : undefined;

/** Electron keeps only the message of a thrown error, so failures travel as values. */
export type Reply<Value> = { ok: true; value: Value } | { ok: false; error: ErrorInfo };

/** What the preload script puts at `window.riffle`. */
export interface Bridge {
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<Reply<CallOutput<Name>>>;
  /** Takes the `File`s of a drop. Main answers with `files.dropped`, for those that are on a disk. */
  drop(files: readonly object[]): void;
  /** Returns the function that unsubscribes. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void;
}
