import type { ZodType } from 'zod';
import { backquote } from '../../../shared/ksql/quoting.ts';
import type { KsqlDbAccess } from '../../../shared/ksqldb-settings.ts';
import { restate } from '../../network/failures.ts';
import type { KsqlDbServer, RequestSettings } from '../server.ts';
import { MAY_HAVE_RUN, settled } from './commands.ts';
import { type Call, Endpoint } from './endpoint.ts';
import { startQuery } from './query.ts';
import * as replies from './replies.ts';
import { terminated } from './statement-text.ts';

const INFO_TIMEOUT_MILLIS = 15_000;
/** A server asks Kafka about each source that it describes. */
const READ_TIMEOUT_MILLIS = 60_000;
const LOST_BY_PROXY = [502, 504];

function statementCall(statement: string, { properties = {}, variables = {}, after }: RequestSettings = {}): Call {
  const ksql = terminated(statement);
  const json = { ksql, streamsProperties: properties, sessionVariables: variables, commandSequenceNumber: after };
  return { path: '/ksql', json };
}

/** Contacts nothing, and holds no connection between calls. A bad address fails the calls. */
export function openKsqlDb(access: KsqlDbAccess): KsqlDbServer {
  const endpoint = new Endpoint(access);
  const read = async <Reply>(call: Call, shape: ZodType<Reply>, signal: AbortSignal): Promise<Reply> =>
    endpoint.expect(await endpoint.ask(call, signal, READ_TIMEOUT_MILLIS), shape);

  return {
    info: async (signal) =>
      endpoint.expect(await endpoint.ask({ path: '/info' }, signal, INFO_TIMEOUT_MILLIS), replies.info),

    async execute(statement, settings, signal) {
      // No deadline: ASSERT waits for as long as it is told to, and giving up would not stop a write.
      const answer = await endpoint.ask({ ...statementCall(statement, settings), ifLost: MAY_HAVE_RUN }, signal);
      if (LOST_BY_PROXY.includes(answer.status))
        throw restate(endpoint.errorOf(answer), { code: 'INTERRUPTED', hint: MAY_HAVE_RUN });
      const entities = endpoint.expect(answer, replies.entities, statement);
      return Promise.all(entities.map((entity) => settled(endpoint, entity, signal)));
    },

    async query(statement, settings, signal) {
      // /query-stream cannot wait for a command, but an empty request to /ksql can.
      if (settings.after !== undefined)
        await read(statementCall('', { after: settings.after }), replies.entities, signal);
      return startQuery(endpoint, statement, settings, signal);
    },

    sources: (signal) => read(statementCall('SHOW STREAMS EXTENDED; SHOW TABLES EXTENDED;'), replies.sources, signal),

    async describe(name, signal) {
      const answer = await endpoint.ask(
        statementCall(`DESCRIBE ${backquote(name)} EXTENDED;`),
        signal,
        READ_TIMEOUT_MILLIS,
      );
      return { ...endpoint.expect(answer, replies.description), lag: endpoint.expect(answer, replies.lag) };
    },

    topics: (signal) => read(statementCall('SHOW TOPICS;'), replies.topics, signal),

    queries: (signal) => read(statementCall('SHOW QUERIES;'), replies.queries, signal),

    explain: (id, signal) => read(statementCall(`EXPLAIN ${backquote(id)};`), replies.explanation, signal),
  };
}
