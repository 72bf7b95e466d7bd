import type { lookUpCalls } from '../../shared/calls/look-ups.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function lookUpHandlers({ runs }: Services): Pick<Handlers, keyof typeof lookUpCalls> {
  return {
    'lookUp.further': ({ runId }) => runs.client(runId).call('lookFurther'),
    'lookUp.stop': ({ runId }) => runs.client(runId).call('stopLooking'),
  };
}
