import type { ErrorInfo } from '../../../shared/errors.ts';
import type { QueryVerb } from '../../../shared/ksql/print/server.ts';
import type { ServerField, ServerQuery, ServerSource, ServerTopic } from '../../../shared/ksqldb.ts';

/** What a row of the sidebar shows of a server. */
export type ServerContent =
  | { readonly kind: 'source'; readonly source: ServerSource; readonly expanded: boolean }
  | { readonly kind: 'field'; readonly field: ServerField }
  | { readonly kind: 'query'; readonly query: ServerQuery }
  | { readonly kind: 'topic'; readonly topic: ServerTopic };

export interface QueryControl {
  readonly connectionId: string;
  readonly verb: QueryVerb;
  readonly query: ServerQuery;
  /** Of a first try, which was made without asking. */
  readonly failure?: ErrorInfo;
}

export type ServerDialog = { readonly connectionId: string } & (
  | { readonly kind: 'insertRow'; readonly source: ServerSource }
  | { readonly kind: 'createSource'; readonly topic: string }
  | ({ readonly kind: 'controlQuery' } & QueryControl)
);
