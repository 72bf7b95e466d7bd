import type { streamAdminCalls } from '../../shared/calls/stream-admin.ts';
import { deleteStream } from '../events/stream-admin/delete.ts';
import { describeHiding } from '../events/stream-admin/hiding.ts';
import { readMetadata, writeMetadata } from '../events/stream-admin/metadata.ts';
import { checkMetadata } from '../events/stream-admin/metadata-rules.ts';
import { scoped } from '../system/signals.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function streamAdminHandlers({
  connections,
  writes,
}: Pick<Services, 'connections' | 'writes'>): Pick<Handlers, keyof typeof streamAdminCalls> {
  return {
    'stream.metadata': ({ connectionId, stream }) =>
      scoped([], async (signal) => readMetadata(await connections.events(connectionId), stream, signal)),
    'stream.checkMetadata': async ({ json }) => void checkMetadata(json),
    'stream.previewMetadata': ({ connectionId, ...change }) =>
      scoped([], async (signal) => describeHiding(await connections.events(connectionId), change, signal)),
    'stream.setMetadata': async ({ connectionId, ...change }) =>
      scoped([writes.permit(connectionId)], async (signal) =>
        writeMetadata(await connections.events(connectionId), change, signal),
      ),
    'stream.delete': async ({ connectionId, stream, how }) =>
      scoped([writes.permit(connectionId)], async (signal) =>
        deleteStream(await connections.events(connectionId), stream, how, signal),
      ),
  };
}
