import type { eventCalls } from '../../shared/calls/events.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function eventHandlers({ connections, runs }: Services): Pick<Handlers, keyof typeof eventCalls> {
  return {
    'events.browse': ({ runId, connectionId, request }) =>
      runs.browseEvents(runId, connections.eventAccess(connectionId), request),
    'events.steer': ({ runId, command }) => runs.client(runId).call('steerEvents', command),
    'events.event': ({ runId, key }) => runs.client(runId).call('event', key),
    'events.cell': ({ runId, key, column }) => runs.client(runId).call('eventCell', key, column),
  };
}
