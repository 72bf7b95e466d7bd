import type { browseCalls } from '../../shared/calls/browse.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function browseHandlers(_services: Services): Pick<Handlers, keyof typeof browseCalls> {
  return {};
}
