import type { activityCalls } from '../../shared/calls/activity.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function activityHandlers({ tracing }: Services): Pick<Handlers, keyof typeof activityCalls> {
  return {
    'activity.list': async (query) => (await tracing.load()).list(query),
    'activity.clear': async () => (await tracing.load()).clear(),
    'activity.exportTo': async ({ address }) => (await tracing.load()).exportTo(address),
  };
}
