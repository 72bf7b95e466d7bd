import { FlaskConical, type LucideIcon, Server } from 'lucide-react';
import { create } from 'zustand';
import type { ConnectionForm } from '../../../shared/calls/connections.ts';
import { type Connection, SANDBOX, type SavedConnection } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { closeRun, runOf } from '../runs/store.ts';
import { useWorkspace } from '../workspace/store.ts';
import type { TopicList } from './rows.ts';

export const CONNECTION_ICONS: Record<Connection['kind'], LucideIcon> = { sandbox: FlaskConical, kafka: Server };

/** The topics of each expanded connection, by its id. A collapsed connection has no entry. */
export const useTopicLists = create<Readonly<Record<string, TopicList | undefined>>>(() => ({}));

/** The connection that was added last, which may lie below thousands of topics. */
export const useAdded = create<{ readonly id?: string }>(() => ({}));

export function useConnections(): readonly Connection[] {
  return [SANDBOX, ...useWorkspace((state) => state.connections)];
}

export async function loadTopics(connectionId: string): Promise<void> {
  const earlier = useTopicLists.getState()[connectionId];
  const loading: TopicList = { kind: 'loading', topics: earlier && earlier.kind !== 'failed' ? earlier.topics : [] };
  useTopicLists.setState({ [connectionId]: loading });
  const reply = await window.riffle.call('connection.topics', { connectionId });
  if (useTopicLists.getState()[connectionId] !== loading) return;
  useTopicLists.setState({
    [connectionId]: reply.ok ? { kind: 'loaded', topics: reply.value } : { kind: 'failed', error: reply.error },
  });
}

export function collapseConnection(connectionId: string): void {
  useTopicLists.setState({ [connectionId]: undefined });
}

function whereTo({ bootstrap, addressMap, proxy, registry }: SavedConnection): string {
  return JSON.stringify([bootstrap, addressMap, proxy?.address, registry?.url]);
}

/** Records read from other addresses must not pass for this connection's: a resend would trust their schema ids. */
function closeStaleBrowses(edited: SavedConnection): void {
  const { connections, tabs } = useWorkspace.getState();
  const earlier = connections.find(({ id }) => id === edited.id);
  if (!earlier || whereTo(earlier) === whereTo(edited)) return;
  for (const tab of tabs) {
    const run = runOf(tab.id);
    if (run?.kind === 'browse' && run.connectionId === edited.id) closeRun(tab.id);
  }
}

export async function saveConnection(form: ConnectionForm): Promise<ErrorInfo | undefined> {
  const reply = await window.riffle.call('connection.save', form);
  if (!reply.ok) return reply.error;
  const connection = reply.value;
  closeStaleBrowses(connection);
  const isNew = !useWorkspace.getState().connections.some(({ id }) => id === connection.id);
  useWorkspace.setState(({ connections }) => {
    const index = connections.findIndex(({ id }) => id === connection.id);
    return { connections: index < 0 ? [...connections, connection] : connections.with(index, connection) };
  });
  // Its earlier topics may be another cluster's.
  collapseConnection(connection.id);
  void loadTopics(connection.id);
  if (isNew) useAdded.setState({ id: connection.id });
  return undefined;
}

export async function removeConnection(connectionId: string): Promise<ErrorInfo | undefined> {
  const reply = await window.riffle.call('connection.remove', { connectionId });
  if (!reply.ok) return reply.error;
  useWorkspace.setState(({ connections, declarations }) => ({
    connections: connections.filter(({ id }) => id !== connectionId),
    declarations: declarations?.filter((each) => each.connectionId !== connectionId),
  }));
  collapseConnection(connectionId);
  return undefined;
}
