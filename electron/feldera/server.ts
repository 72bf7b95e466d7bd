import type { Pipeline, PipelineAction, PipelineStats, PipelineStatus, Relation } from '../../shared/feldera.ts';
import type { Patience } from '../network/silence-watch.ts';

export type RelationName = Pick<Relation, 'name' | 'caseSensitive'>;

export interface ParseError {
  readonly description: string;
  /** Runs on across requests, so it is no line number. */
  readonly eventNumber?: number;
  readonly field?: string;
  readonly text?: string;
}

/** Received, which is not yet processed. Where some rows were rejected there is no token, yet the others were kept. */
export type Pushed =
  | { readonly kind: 'accepted'; readonly token: string }
  | { readonly kind: 'partly'; readonly rejected: number; readonly errors: readonly ParseError[] };

/**
 * One call each, with no waiting for a state. A refusal is a RiffleError with the server's own message: AUTHENTICATION,
 * FORBIDDEN, UNKNOWN_PIPELINE, or FELDERA with the server's `error_code` in `FelderaError.reason`. Reads are retried
 * briefly, and writes never. Whether writes are allowed is for the caller to say.
 */
export interface FelderaServer {
  pipelines(signal: AbortSignal): Promise<readonly PipelineStatus[]>;
  status(name: string, signal: AbortSignal): Promise<PipelineStatus>;
  pipeline(name: string, signal: AbortSignal): Promise<Pipeline>;
  stats(name: string, signal: AbortSignal): Promise<PipelineStats>;

  /** Bad SQL is accepted, and fails later. */
  create(name: string, code: string, description: string, signal: AbortSignal): Promise<Pipeline>;
  /** Leaves all but the program as it is. */
  update(name: string, code: string, signal: AbortSignal): Promise<Pipeline>;
  act(name: string, action: PipelineAction, signal: AbortSignal): Promise<void>;

  /** `lines` is NDJSON, of bare rows or of inserts and deletes. It does not block on a paused pipeline. */
  push(
    name: string,
    table: RelationName,
    lines: Uint8Array,
    form: 'raw' | 'insert_delete',
    signal: AbortSignal,
  ): Promise<Pushed>;
  isComplete(name: string, token: string, signal: AbortSignal): Promise<boolean>;

  /**
   * Resolves once the server has answered, from when on no change is missed. Each item is one whole chunk of JSON, as
   * bytes. It ends when the pipeline stops, and a reader that does not ask for the next holds the pipeline back.
   */
  listen(
    name: string,
    relation: RelationName,
    options: { readonly snapshot: boolean } & Pick<Patience, 'waiting'>,
    signal: AbortSignal,
  ): Promise<AsyncIterable<Buffer>>;
  /** Each item is whole lines of JSON, a row each. An error that follows them is thrown once they have been given. */
  query(name: string, sql: string, signal: AbortSignal, waiting?: Patience['waiting']): AsyncIterable<Buffer>;
}
