import type { appendCalls } from '../../shared/calls/append.ts';
import type { Appender } from '../events/append/appender.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';
import { storeCalls } from './store-calls.ts';

export function appendHandlers(services: Services): Pick<Handlers, keyof typeof appendCalls> {
  const { write } = storeCalls(services);
  let loading: Promise<Appender> | undefined;
  return {
    'append.check': async (draft) => (await import('../events/append/encode.ts')).faultsOf(draft),
    'append.send': (draft) =>
      write(draft.connectionId, async (store, signal) => {
        loading ??= import('../events/append/appender.ts').then(({ Appender }) => new Appender());
        return (await loading).send(store, draft, signal);
      }),
  };
}
