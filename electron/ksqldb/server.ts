import type { Cell } from '../../shared/cell.ts';
import type {
  ServerExplanation,
  ServerField,
  ServerLag,
  ServerQuery,
  ServerSource,
  ServerTopic,
} from '../../shared/ksqldb.ts';
import type { Patience } from '../network/silence-watch.ts';

export interface RequestSettings {
  readonly properties?: Readonly<Record<string, string>>;
  readonly variables?: Readonly<Record<string, string>>;
  /** The server first waits until it has applied the command of this sequence number. */
  readonly after?: number;
}

/** A query's variables are filled in before it is sent, as the route of older servers would not apply them. */
export type QuerySettings = Omit<RequestSettings, 'variables'> & Pick<Patience, 'waiting'>;

/** One of the things that `/ksql` answers with, as the server wrote it. A whole number past 2^53 is its digits as text. */
export type Entity = { readonly '@type': string } & Readonly<Record<string, unknown>>;

export interface RowBatch {
  readonly rows: readonly (readonly Cell[])[];
  /** The indexes of the rows that are tombstones, ascending. */
  readonly tombstones: readonly number[];
}

export interface RowStream {
  readonly columns: readonly ServerField[];
  /**
   * Read only as it is asked for, so a slow reader slows the server. A failure, a cut, or the server's closing a push
   * query short of its LIMIT throws, after the rows before it.
   */
  readonly batches: AsyncIterable<RowBatch>;
  /** Closes the query on the server too. Never rejects, and closing twice is harmless. */
  close(): Promise<void>;
}

/** A ksqlDB server. Its refusals are RiffleErrors with its message, and a span within the text sent where it names a place. */
export interface KsqlDbServer {
  info(signal: AbortSignal): Promise<{ version: string; serviceId: string; kafkaClusterId: string; status: string }>;
  /**
   * Sends any statement but a query, once, with no check that writes are allowed, and waits for a queued command's
   * outcome. It fails as INTERRUPTED when that outcome is not known.
   */
  execute(statement: string, settings: RequestSettings, signal: AbortSignal): Promise<readonly Entity[]>;
  /** A SELECT, or a PRINT as one column of lines. The signal closes it, then or later. */
  query(statement: string, settings: QuerySettings, signal: AbortSignal): Promise<RowStream>;
  sources(signal: AbortSignal): Promise<readonly ServerSource[]>;
  /** By its exact name. */
  describe(name: string, signal: AbortSignal): Promise<ServerSource & { readonly lag: readonly ServerLag[] }>;
  topics(signal: AbortSignal): Promise<readonly ServerTopic[]>;
  queries(signal: AbortSignal): Promise<readonly ServerQuery[]>;
  /** A persistent query. */
  explain(id: string, signal: AbortSignal): Promise<ServerExplanation>;
}
