import type { historyCalls } from '../../shared/calls/history.ts';
import type { profileCalls } from '../../shared/calls/profiles.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

/** For looking further into a result: its profiles, its filters and its records' histories. */
export function resultHandlers(
  { connections, runs }: Services,
  contextOf: (connectionId: string) => Pick<QueryRequest, 'decoders'>,
): Pick<Handlers, keyof typeof profileCalls | keyof typeof historyCalls> {
  return {
    'profile.column': ({ runId, column }) => runs.client(runId).call('profile', column),
    'profile.cancel': ({ runId }) => runs.client(runId).call('cancelProfile'),
    'view.show': ({ runId, shown }) => runs.client(runId).call('showRows', shown),
    'view.check': ({ runId, condition }) => runs.client(runId).call('checkCondition', condition),
    'view.refresh': ({ runId }) => runs.client(runId).call('refreshView'),
    'view.find': ({ runId, sought }) => runs.client(runId).call('findText', sought),
    'view.match': ({ runId, from, backwards }) => runs.client(runId).call('nextMatch', from, backwards),
    async 'history.start'({ runId, connectionId, request, browsed }) {
      const settings = connections.settings(connectionId);
      const chosen = contextOf(connectionId).decoders ?? [];
      const decoders =
        request.decoders ??
        chosen.find(({ topic }) => topic === request.topic) ??
        chosen.find(({ topic }) => topic?.toUpperCase() === request.topic.toUpperCase());
      // Begun at once, so that a `run.close` which follows finds it.
      const client = runs.open(runId);
      const packed = browsed && (await runs.client(browsed.runId).call('records', browsed.row, 1));
      await client.call('history', settings, { ...request, decoders }, packed);
    },
    'history.record': ({ runId }) => runs.client(runId).call('historyRecord'),
    'history.versions': ({ runId, start, count, whole }) => runs.client(runId).call('versions', start, count, whole),
  };
}
