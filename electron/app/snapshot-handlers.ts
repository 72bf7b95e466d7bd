import type { snapshotCalls } from '../../shared/calls/snapshots.ts';
import { RiffleError } from '../../shared/errors.ts';
import { qualify, splitQualified } from '../../shared/qualified-names.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { serveSnapshots } from '../snapshot/calls.ts';
import type { Lease } from '../snapshot/register.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function startOnSnapshots(
  { connections, runs, snapshots }: Services,
  runId: string,
  connectionId: string,
  request: QueryRequest,
): Promise<void> {
  const atStart = connections.all;
  const idOf = (name: string | undefined): string => {
    const connection =
      name === undefined
        ? atStart.find(({ id }) => id === connectionId)
        : splitQualified(qualify(name, ''), atStart)?.connection;
    // What was read from an old address must not pass for the new one's.
    if (connection && connections.all.includes(connection)) return connection.id;
    throw new RiffleError('UNKNOWN_CONNECTION', 'A connection was changed while the query read it.', {
      hint: 'Run the query again.',
    });
  };
  const settings = connections.settings(connectionId);
  return runs.startOnSnapshots(runId, settings, request, serveSnapshots(snapshots, idOf));
}

export function snapshotHandlers(services: Services): Pick<Handlers, keyof typeof snapshotCalls> {
  const { connections, runs, snapshots, notify } = services;

  async function leasing<Value>(work: (lease: Lease) => Promise<Value>): Promise<Value> {
    const lease = snapshots.lease();
    return work(lease).finally(lease.release);
  }

  return {
    'snapshot.list': async () =>
      snapshots.all.map(({ id, name, key, incomplete, manifest }) => ({
        id,
        name,
        incomplete,
        connectionId: key?.connectionId,
        scope: key?.scope,
        summary: manifest.summary,
      })),

    'snapshot.refresh': ({ id, askAboveBytes }) =>
      leasing(async (lease) => {
        const known = snapshots.get(id);
        if (!known?.key) throw new RiffleError('UNKNOWN_TOPIC', 'This snapshot has no source to be refreshed from.');
        lease.hold(known);
        const { connectionId, topic, scope } = known.key;
        const job = { topic, scope, known, askAboveBytes, spareFolder: await lease.newFolder() };
        const loaded = await runs.once(id, (client) => {
          client.onEvent = (event) =>
            event.kind === 'snapshotProgress' && notify('snapshot.progress', { id, fraction: event.fraction });
          return client.call('refreshSnapshot', connections.settings(connectionId), job);
        });
        // It may have been dropped meanwhile.
        if (snapshots.get(id)) snapshots.keep({ ...known, ...loaded });
      }),

    async 'snapshot.drop'({ id }) {
      await Promise.all([snapshots.drop(id), runs.close(id)]);
    },

    'snapshot.save': ({ runId, name, incomplete }) =>
      leasing(async (lease) => {
        const manifest = await runs.client(runId).call('saveSnapshot', await lease.newFolder());
        if (manifest) snapshots.keep({ name, incomplete, manifest });
        return manifest !== undefined;
      }),
  };
}
