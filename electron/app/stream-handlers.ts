import type { streamCalls } from '../../shared/calls/streams.ts';
import { checkStreams, recentStreams } from '../events/find/stream-states.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';
import { storeCalls } from './store-calls.ts';

export function streamHandlers(services: Services): Pick<Handlers, keyof typeof streamCalls> {
  const { connections, runs } = services;
  const { look } = storeCalls(services);
  return {
    'streams.find': ({ runId, connectionId }) => {
      const access = connections.eventAccess(connectionId);
      return runs.lookUp(runId).call('findStreams', access);
    },
    'streams.found': ({ runId, query, start, count }) => runs.client(runId).call('foundStreams', query, start, count),
    'streams.check': ({ connectionId, streams }) =>
      look(connectionId, (reader, signal) => checkStreams(reader, streams, signal)),
    'streams.recent': ({ connectionId }) => look(connectionId, recentStreams),
  };
}
