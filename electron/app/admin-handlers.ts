import type { adminCalls } from '../../shared/calls/admin.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function adminHandlers(_services: Services): Pick<Handlers, keyof typeof adminCalls> {
  return {};
}
