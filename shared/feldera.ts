import type { SqlType } from './types.ts';

export interface RelationColumn {
  /** As the server's JSON spells it: in lower case, unless it was quoted. */
  readonly name: string;
  readonly caseSensitive: boolean;
  /** As Feldera writes it, such as `DECIMAL(10, 2)`. */
  readonly typeText: string;
  readonly type: SqlType;
  readonly nullable: boolean;
}

/** A table or a view. */
export interface Relation {
  readonly name: string;
  readonly caseSensitive: boolean;
  /** Only then can it be queried, or listened to from its present rows. */
  readonly materialized: boolean;
  readonly columns: readonly RelationColumn[];
}

export interface CompilerMessage {
  readonly warning: boolean;
  readonly message: string;
  /** Lines and columns count from 1, and the end is inclusive. */
  readonly place?: {
    readonly line: number;
    readonly column: number;
    readonly endLine: number;
    readonly endColumn: number;
  };
}

/** The words are the server's own, and a newer one may have more. */
export interface PipelineStatus {
  readonly name: string;
  /** Pending, CompilingSql, SqlCompiled, CompilingRust and Success; or SqlError, RustError or SystemError. */
  readonly compilation: string;
  /** Stopped, Provisioning, Initializing, Running, Paused or Stopping, among others. */
  readonly deployment: string;
  readonly desired: string;
  /** InUse, Clearing or Cleared. */
  readonly storage: string;
  /** Why it has stopped, if it crashed or could not start. */
  readonly failure?: string;
  readonly programVersion: number;
}

export interface Pipeline extends PipelineStatus {
  readonly code: string;
  /** Also a Rust or system error, with no place. */
  readonly messages: readonly CompilerMessage[];
  /** Empty until its SQL has been compiled. */
  readonly tables: readonly Relation[];
  readonly views: readonly Relation[];
}

/** `stop` is forced, as the open-source edition has no other. */
export const PIPELINE_ACTIONS = ['start', 'startPaused', 'pause', 'resume', 'stop', 'clear', 'delete'] as const;
export type PipelineAction = (typeof PIPELINE_ACTIONS)[number];

export interface ConnectorStats {
  readonly name: string;
  readonly direction: 'input' | 'output';
  /** Its table or view. */
  readonly relation: string;
  readonly records: number;
  readonly bytes: number;
  readonly buffered: number;
  /** Of parsing or encoding. */
  readonly formatErrors: number;
  readonly transportErrors: number;
  readonly paused: boolean;
  readonly ended: boolean;
  readonly fatalError?: string;
  /** The last few of each kind, in the server's words. An older server gives none. */
  readonly recentErrors: readonly string[];
}

export interface PipelineStats {
  readonly received: number;
  readonly processed: number;
  readonly completed: number;
  readonly buffered: number;
  /** Takes no account of rows that are pushed over HTTP, and is never true with a Kafka input. */
  readonly complete: boolean;
  readonly connectors: readonly ConnectorStats[];
}
