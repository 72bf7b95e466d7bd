import { DatabaseZap, FlaskConical, History, type LucideIcon, Server } from 'lucide-react';
import type { Connection } from '../../../shared/connections.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { serverContents } from '../ksqldb/rows.ts';
import { type Contents, topicContents } from './rows.ts';

type Kind = Connection['kind'];

export const CONNECTION_ICONS: Record<Kind, LucideIcon> = {
  sandbox: FlaskConical,
  kafka: Server,
  ksqldb: DatabaseZap,
  kurrent: History,
};

function listed<Value>(reply: Reply<Value>, contentsOf: (value: Value) => Contents): Reply<Contents> {
  return reply.ok ? { ok: true, value: contentsOf(reply.value) } : reply;
}

async function listTopics(connectionId: string): Promise<Reply<Contents>> {
  return listed(await window.riffle.call('connection.topics', { connectionId }), topicContents);
}

/** What the sidebar shows under each kind of connection. */
export const LISTERS: Record<Kind, (connectionId: string) => Promise<Reply<Contents>>> = {
  sandbox: listTopics,
  kafka: listTopics,
  ksqldb: async (connectionId) => listed(await window.riffle.call('ksqldb.catalog', { connectionId }), serverContents),
  kurrent: async () => ({ ok: true, value: () => {} }),
};
