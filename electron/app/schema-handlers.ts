import type { schemaCalls } from '../../shared/calls/schemas.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

export function schemaHandlers(_services: Services): Pick<Handlers, keyof typeof schemaCalls> {
  return {};
}
