import type { streamCalls } from '../../shared/calls/streams.ts';
import { checkStreams, recentStreams } from '../events/find/stream-states.ts';
import type { EventReader } from '../events/store.ts';
import { scoped } from '../system/signals.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function streamHandlers({ connections, runs }: Services): Pick<Handlers, keyof typeof streamCalls> {
  const read = <Answer>(
    connectionId: string,
    ask: (reader: EventReader, signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer> => scoped([], async (signal) => ask(await connections.events(connectionId), signal));
  return {
    'streams.find': ({ runId, connectionId }) => {
      const access = connections.eventAccess(connectionId);
      return runs.lookUp(runId).call('findStreams', access);
    },
    'streams.found': ({ runId, query, start, count }) => runs.client(runId).call('foundStreams', query, start, count),
    'streams.check': ({ connectionId, streams }) =>
      read(connectionId, (reader, signal) => checkStreams(reader, streams, signal)),
    'streams.recent': ({ connectionId }) => read(connectionId, recentStreams),
  };
}
