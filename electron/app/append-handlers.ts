import type { appendCalls } from '../../shared/calls/append.ts';
import type { Appender } from '../events/append/appender.ts';
import { scoped } from '../system/signals.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function appendHandlers({ connections, writes }: Services): Pick<Handlers, keyof typeof appendCalls> {
  let loading: Promise<Appender> | undefined;
  return {
    'append.check': async (draft) => (await import('../events/append/encode.ts')).faultsOf(draft),
    'append.send': (draft) =>
      scoped([writes.permit(draft.connectionId)], async (signal) => {
        loading ??= import('../events/append/appender.ts').then(({ Appender }) => new Appender());
        return (await loading).send(await connections.events(draft.connectionId), draft, signal);
      }),
  };
}
