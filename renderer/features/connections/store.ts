import { useMemo } from 'react';
import { create } from 'zustand';
import type { ConnectionForm } from '../../../shared/calls/connections.ts';
import {
  allConnections,
  type Connection,
  holdsTopics,
  SANDBOX,
  type SavedConnection,
  type TopicConnection,
} from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { closeRun, runOf, stopRunsOn } from '../runs/store.ts';
import { useWorkspace } from '../workspace/store.ts';
import { LISTERS, sandboxStreams } from './kinds.ts';
import type { Listing } from './rows.ts';

export { CONNECTION_ICONS } from './kinds.ts';

const RELIST_MS = 2000;

/** The contents of each expanded connection, by its id. A collapsed connection has no entry. */
export const useListings = create<Readonly<Record<string, Listing | undefined>>>(() => ({}));

/** The connection that was added last, which may lie below thousands of topics. */
export const useAdded = create<{ readonly id?: string }>(() => ({}));

export function useConnections(): readonly Connection[] {
  const saved = useWorkspace((state) => state.connections);
  const files = useWorkspace((state) => state.files);
  return useMemo(() => allConnections(saved, files), [saved, files]);
}

export function useTopicConnections(): readonly TopicConnection[] {
  return useConnections().filter(holdsTopics);
}

/** A `quiet` one, which nobody asked for, shows no spinner. */
export async function loadListing(connectionId: string, { quiet = false } = {}): Promise<void> {
  const connection = allConnections(useWorkspace.getState().connections).find(({ id }) => id === connectionId);
  if (!connection) return;
  const earlier = useListings.getState()[connectionId];
  const contents = earlier?.kind === 'failed' ? undefined : earlier?.contents;
  const loading: Listing = { kind: quiet ? 'loaded' : 'loading', contents };
  useListings.setState({ [connectionId]: loading });
  const reply = await LISTERS[connection.kind](connectionId);
  if (useListings.getState()[connectionId] !== loading) return;
  useListings.setState({
    [connectionId]: reply.ok ? { kind: 'loaded', contents: reply.value } : { kind: 'failed', error: reply.error },
  });
  const loaded = useListings.getState()[connectionId];
  const relistMs = reply.ok && reply.value.relistMs;
  if (relistMs)
    setTimeout(
      () => useListings.getState()[connectionId] === loaded && loadListing(connectionId, { quiet: true }),
      relistMs,
    );
}

/** A collapsed connection stays so. */
export function refreshListing(connectionId: string): void {
  if (useListings.getState()[connectionId]) void loadListing(connectionId);
}

export function listSandboxStreams(): void {
  sandboxStreams.wanted = true;
  void loadListing(SANDBOX.id);
}

/** The topic may have been another connection's, which a query can name. */
function relistTopics(): void {
  for (const { id, kind } of useWorkspace.getState().connections)
    if (kind === 'kafka' && useListings.getState()[id]?.kind === 'loaded') void loadListing(id, { quiet: true });
}

export function watchServers(): void {
  let relistedFor: string | undefined;
  window.riffle.on('run.changed', ({ runId, status: { phase } }) => {
    if (phase.kind !== 'failed' || phase.error.code !== 'UNKNOWN_TOPIC' || runId === relistedFor) return;
    relistedFor = runId;
    relistTopics();
  });
  window.riffle.on('feldera.changed', ({ connectionId }) => {
    refreshListing(connectionId);
    // A pause or a resume shows only after a while, with no state between.
    setTimeout(refreshListing, RELIST_MS, connectionId);
  });
  window.riffle.on('ksqldb.changed', ({ connectionId }) => {
    if (useListings.getState()[connectionId]) void loadListing(connectionId);
    // The editor learns from the answer, whether or not the sidebar shows it.
    else void window.riffle.call('ksqldb.catalog', { connectionId });
  });
}

export function collapseConnection(connectionId: string): void {
  useListings.setState({ [connectionId]: undefined });
}

function whereTo(connection: SavedConnection): string | undefined {
  if (!holdsTopics(connection)) return undefined;
  const { bootstrap, addressMap, proxy, registry } = connection;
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
  // Its earlier contents may be another cluster's.
  collapseConnection(connection.id);
  void loadListing(connection.id);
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
  stopRunsOn(connectionId);
  collapseConnection(connectionId);
  return undefined;
}
