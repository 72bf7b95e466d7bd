import type { produceCalls } from '../../shared/calls/produce.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function produceHandlers(_services: Services): Pick<Handlers, keyof typeof produceCalls> {
  return {};
}
