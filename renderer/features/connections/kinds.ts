import { DatabaseZap, Files, FlaskConical, History, type LucideIcon, Server, Workflow } from 'lucide-react';
import type { Connection } from '../../../shared/connections.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { listPipelines } from '../feldera/listing.ts';
import { fileContents } from '../files/rows.ts';
import { serverContents } from '../ksqldb/rows.ts';
import { sandboxContents, storeContents } from '../streams/rows.ts';
import { type Contents, topicContents } from './rows.ts';

type Kind = Connection['kind'];

export const CONNECTION_ICONS: Record<Kind, LucideIcon> = {
  sandbox: FlaskConical,
  files: Files,
  kafka: Server,
  ksqldb: DatabaseZap,
  kurrent: History,
  feldera: Workflow,
};

function listed<Value>(reply: Reply<Value>, contentsOf: (value: Value) => Contents): Reply<Contents> {
  return reply.ok ? { ok: true, value: contentsOf(reply.value) } : reply;
}

async function listTopics(connectionId: string): Promise<Reply<Contents>> {
  return listed(await window.riffle.call('connection.topics', { connectionId }), topicContents);
}

/** The Sandbox's event store is made when it is first read, so a start of the app must not list it. */
export const sandboxStreams = { wanted: false };

async function listSandbox(connectionId: string): Promise<Reply<Contents>> {
  const topics = await listTopics(connectionId);
  const recent = sandboxStreams.wanted ? await window.riffle.call('streams.recent', { connectionId }) : undefined;
  if (recent?.ok === false) return recent;
  return listed(topics, (contents) => sandboxContents(contents, recent?.value));
}

/** What the sidebar shows under each kind of connection. */
export const LISTERS: Record<Kind, (connectionId: string) => Promise<Reply<Contents>>> = {
  sandbox: listSandbox,
  files: async () => listed(await window.riffle.call('files.list', {}), fileContents),
  kafka: listTopics,
  ksqldb: async (connectionId) => listed(await window.riffle.call('ksqldb.catalog', { connectionId }), serverContents),
  kurrent: async (connectionId) => listed(await window.riffle.call('streams.recent', { connectionId }), storeContents),
  feldera: listPipelines,
};
