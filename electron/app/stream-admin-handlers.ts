import type { streamAdminCalls } from '../../shared/calls/stream-admin.ts';
import { deleteStream } from '../events/stream-admin/delete.ts';
import { describeHiding } from '../events/stream-admin/hiding.ts';
import { readMetadata, writeMetadata } from '../events/stream-admin/metadata.ts';
import { checkMetadata } from '../events/stream-admin/metadata-rules.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';
import { storeCalls } from './store-calls.ts';

export function streamAdminHandlers(services: Services): Pick<Handlers, keyof typeof streamAdminCalls> {
  const { look, write } = storeCalls(services);
  return {
    'stream.metadata': ({ connectionId, stream }) =>
      look(connectionId, (store, signal) => readMetadata(store, stream, signal)),
    'stream.checkMetadata': async ({ json }) => void checkMetadata(json),
    'stream.previewMetadata': ({ connectionId, ...change }) =>
      look(connectionId, (store, signal) => describeHiding(store, change, signal)),
    'stream.setMetadata': ({ connectionId, ...change }) =>
      write(connectionId, (store, signal) => writeMetadata(store, change, signal)),
    'stream.delete': ({ connectionId, stream, how }) =>
      write(connectionId, (store, signal) => deleteStream(store, stream, how, signal)),
  };
}
