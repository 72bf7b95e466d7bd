import type { z } from 'zod';
import type { BrowseStatus } from './browse.ts';
import type { HistoryStatus } from './calls/history.ts';
import type { FindStatus, ViewStatus } from './calls/profiles.ts';
import type { Cell } from './cell.ts';
import type { ErrorInfo } from './errors.ts';
import type { queryRequestSchema } from './request-schemas.ts';
import type { Column, ResultShape } from './result.ts';
import type { UsedSnapshot } from './snapshots.ts';
import type { StreamStatus } from './stream-view.ts';

export type QueryRequest = z.infer<typeof queryRequestSchema>;

export interface RunCounts {
  read: number;
  /** Passed the WHERE clause. */
  matched: number;
  undecodable: number;
  /** Arrived after a window's grace period. */
  late: number;
  /** An expression failed on the record, and gave NULL. */
  failed: number;
}

export function noCounts(): RunCounts {
  return { read: 0, matched: 0, undecodable: 0, late: 0, failed: 0 };
}

export interface RecordProblem {
  readonly kind: 'undecodable' | 'failed';
  /** In the source's own terms: "orders, partition 2, offset 17" or "clicks.ndjson, line 18". */
  readonly position: string;
  readonly cause: string;
  readonly key: Cell;
  /** Text, or bytes where it is not UTF-8. Holds only the start of a value when `truncated`. */
  readonly value: Cell;
  readonly truncated: boolean;
}

export type RunPhase =
  | { readonly kind: 'starting' }
  /** `fraction` of the way to the end positions that were fixed at the start. */
  | { readonly kind: 'reading'; readonly fraction: number }
  | { readonly kind: 'live' }
  /** Held up, by a lost broker or a full store. */
  | { readonly kind: 'waiting'; readonly reason: string }
  | { readonly kind: 'done' }
  | { readonly kind: 'stopped' }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };

/** One step of a running query. */
export interface PlanNode {
  readonly id: number;
  /** The steps that feed it, all of which come before it. */
  readonly inputs: readonly number[];
  /** "Read", "Filter", "Left join", "Aggregate" */
  readonly operator: string;
  /** The part of the query that it stands for. */
  readonly detail: string;
  rowsIn: number;
  rowsOut: number;
  /** Of a join: the rows that have found no match. */
  unmatched?: number;
}

/** A statement that stays in force for a connection. */
export interface SavedDeclaration {
  /** INSERT is an INSERT … SELECT into the derived stream of this name. */
  readonly kind: 'STREAM' | 'TABLE' | 'TYPE' | 'INSERT';
  readonly name: string;
  readonly text: string;
}

/** How one statement of a script has fared on a server. */
export interface StatementStatus {
  /** Counts from 1. */
  readonly number: number;
  /** Its first words. */
  readonly text: string;
  /** `unknown` is a write that was sent, and whose answer never came. */
  readonly state: 'waiting' | 'running' | 'done' | 'warning' | 'failed' | 'stopped' | 'unknown' | 'not run';
  readonly message?: string;
  /** Of the persistent query that it started. */
  readonly queryId?: string;
}

export interface ServerStatus {
  readonly statementCount: number;
  /** The number of the statement that runs or ran last, or 0. */
  readonly reached: number;
  /** Of a long script, those near the one that is running, and those with a warning. */
  readonly statements: readonly StatementStatus[];
  /** The last statement is a query that only Stop ends. */
  readonly endless: boolean;
}

/** All that the window knows of a run, short of its rows. */
export interface RunStatus {
  readonly phase: RunPhase;
  /** Rises whenever rows or columns change. */
  readonly version: number;
  /** Rises when the run starts over and its earlier rows are gone. */
  readonly generation: number;
  readonly shape?: ResultShape;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  readonly counts: Readonly<RunCounts>;
  /** Of a run that writes: the records that are stored so far. */
  readonly written?: number;
  readonly recordsPerSecond: number;
  readonly elapsedMs: number;
  /** What a reader of the result must know, such as a field that no record had. */
  readonly notices: readonly string[];
  /** Why rows are missing, in a run that has gone on regardless. */
  readonly incomplete?: string;
  /** Of a stopped run. One that was live had read all that there was. */
  readonly stoppedWhile?: RunPhase['kind'];
  /** Empty for a statement that reads no records. */
  readonly plan: readonly Readonly<PlanNode>[];
  readonly browse?: BrowseStatus;
  readonly events?: StreamStatus;
  /** Of a result that also grows at its top: how many rows lie above the one that it began with. */
  readonly above?: number;
  /** While what is shown is filtered or sorted. The figures above are still those of the whole result. */
  readonly view?: ViewStatus;
  readonly find?: FindStatus;
  /** While a column is profiled: how far that has got, from 0 to 1. */
  readonly profiled?: number;
  readonly history?: HistoryStatus;
  /** Of SQL and Datalog: those opened so far. */
  readonly snapshots?: readonly UsedSnapshot[];
  /** Of a run on a server. */
  readonly server?: ServerStatus;
}

export const STOPPED_WHILE_HELD_UP = 'The read was stopped while it was held up.';

export function isActive({ kind }: RunPhase): boolean {
  return kind !== 'done' && kind !== 'stopped' && kind !== 'failed';
}
