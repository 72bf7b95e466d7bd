import type { connectionCalls } from '../../shared/calls/connections.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function connectionHandlers({ connections, writes }: Services): Pick<Handlers, keyof typeof connectionCalls> {
  return {
    'connection.save': (connection) => {
      // The address may now lead to another cluster.
      writes.set(connection.id, false);
      return connections.save(connection);
    },
    'connection.remove': ({ connectionId }) => {
      writes.set(connectionId, false);
      return connections.remove(connectionId);
    },
    'connection.allowWrites': async ({ connectionId, allowed }) => writes.set(connectionId, allowed),
    'connection.test': (connection) => connections.test(connection),
    'connection.topics': ({ connectionId }) => connections.topics(connectionId),
  };
}
