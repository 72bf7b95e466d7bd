import { RiffleError } from '../../shared/errors.ts';
import type { RegistrySettings } from '../../shared/kafka-settings.ts';
import { type Credentials, credentials } from '../network/credentials.ts';

export interface Server extends Credentials {
  /** With no slash at the end. Its path is kept, as that may name a context. */
  readonly base: string;
}

/** Clients' configurations list several with commas. */
export function parseServers(settings: RegistrySettings, secret: string | undefined): Server[] {
  return settings.url.split(',').map((address) => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new RiffleError('INVALID_SETTINGS', "The Schema Registry's URL is not a web address.", {
        hint: 'Start it with https:// or http://, as in http://localhost:8081.',
      });
    }
    return {
      base: url.origin + url.pathname.replace(/\/+$/, ''),
      ...credentials(settings, secret),
    };
  });
}
