import type { QueryDetails, ServerCatalog } from '../../shared/calls/ksqldb.ts';
import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import type { ServerLag, ServerQuery } from '../../shared/ksqldb.ts';
import type { KsqlDbServer } from './server.ts';

function sorted<Item>(items: readonly Item[], nameOf: (item: Item) => string): Item[] {
  // Made here, as a process's first collator is slow and main loads this file at its start.
  const collator = new Intl.Collator('en', { numeric: true });
  return items.toSorted((a, b) => collator.compare(nameOf(a), nameOf(b)));
}

function orFailure<Item>(list: Promise<readonly Item[]>): Promise<{ items: readonly Item[]; failure?: ErrorInfo }> {
  return list.then(
    (items) => ({ items }),
    (error: unknown) => ({ items: [], failure: toErrorInfo(error) }),
  );
}

export async function readCatalog(server: KsqlDbServer, signal: AbortSignal): Promise<ServerCatalog> {
  // Alone and first, so that a wrong password is tried only once.
  const sources = await server.sources(signal);
  const [topics, queries] = await Promise.all([orFailure(server.topics(signal)), orFailure(server.queries(signal))]);
  return {
    sources: sorted(sources, ({ name }) => name),
    topics: sorted(topics.items, ({ name }) => name),
    queries: sorted(queries.items, ({ id }) => id),
    failures: { topics: topics.failure, queries: queries.failure },
  };
}

/** A sink reports the lag of all the queries that write it. Each one's consumer group ends with its id. */
async function lagOf(server: KsqlDbServer, { id, sinks }: ServerQuery, signal: AbortSignal): Promise<ServerLag[]> {
  const described = await Promise.all(sinks.map((name) => server.describe(name, signal)));
  return described.flatMap(({ lag, writeQueries }) => {
    const longer = writeQueries.filter((other) => other.id.length > id.length);
    return lag.filter(({ group }) => group.endsWith(id) && !longer.some((other) => group.endsWith(other.id)));
  });
}

export async function readQuery(server: KsqlDbServer, id: string, signal: AbortSignal): Promise<QueryDetails | null> {
  const query = (await server.queries(signal)).find((each) => each.id === id);
  if (!query) return null;
  if (query.kind === 'push') return { query, lag: [] };
  const [explanation, lag] = await Promise.all([server.explain(id, signal), orFailure(lagOf(server, query, signal))]);
  return { query, explanation, lag: lag.items, lagFailure: lag.failure };
}
