import type { queryLogCalls } from '../../shared/calls/query-log.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import { recordRun } from '../query-log/recording.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function queryLogHandlers({ queryLog }: Services): Pick<Handlers, keyof typeof queryLogCalls> {
  return {
    'queryLog.list': ({ search }) => queryLog.list(search),
    'queryLog.get': ({ id }) => queryLog.get(id),
    'queryLog.delete': ({ id }) => queryLog.delete(id),
    'queryLog.clear': () => queryLog.clear(),
  };
}

/** Each query that `start` is asked for goes into the history, also one that cannot start. */
export function logged(
  { queryLog, connections, runs, store }: Services,
  start: Handlers['run.start'],
): Handlers['run.start'] {
  return async (input) => {
    const { runId, connectionId: id, query } = input;
    const connection = connections.all.find((each) => each.id === id) ?? { id, name: 'No connection' };
    const watcher = recordRun(queryLog, { ...connection, settingsKey: store.status.settingsKeys[id] }, query);
    try {
      // A run is in the register as soon as `start` returns, and can have told nothing yet.
      const started = start(input);
      runs.watch(runId, watcher);
      await started;
    } catch (error) {
      watcher({ phase: { kind: 'failed', error: toErrorInfo(error) } });
      throw error;
    }
  };
}
