import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import type { ServerExplanation, ServerLag, ServerQuery, ServerSource, ServerTopic } from '../ksqldb.ts';
import { id } from './fields.ts';

const server = z.object({ connectionId: id });
const named = server.extend({ name: z.string().min(1) });

/** These only read. Every change to a server is a statement that is run. */
export const ksqlDbCalls = {
  /** The editor learns from the answer too. */
  'ksqldb.catalog': server,
  'ksqldb.source': named,
  'ksqldb.query': named,
};

/** Each list is in order of name. */
export interface ServerCatalog {
  readonly sources: readonly ServerSource[];
  readonly topics: readonly ServerTopic[];
  readonly queries: readonly ServerQuery[];
  /** Why a list is empty: a user who may read the sources need not be allowed the rest. */
  readonly failures: { readonly topics?: ErrorInfo; readonly queries?: ErrorInfo };
}

export interface QueryDetails {
  readonly query: ServerQuery;
  /** A server explains only persistent queries. */
  readonly explanation?: ServerExplanation;
  readonly lag: readonly ServerLag[];
  /** Why the lag is not known. */
  readonly lagFailure?: ErrorInfo;
}

export interface KsqlDbOutputs {
  'ksqldb.catalog': ServerCatalog;
  'ksqldb.source': ServerSource & { readonly lag: readonly ServerLag[] };
  /** Null once it no longer runs. */
  'ksqldb.query': QueryDetails | null;
}

export interface KsqlDbEvents {
  /** A statement may have changed the server's sources, topics or queries. */
  'ksqldb.changed': { connectionId: string };
}
