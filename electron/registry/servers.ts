import { unescape as percentDecode } from 'node:querystring';
import { RiffleError } from '../../shared/errors.ts';
import type { RegistrySettings } from '../../shared/kafka-settings.ts';

export interface Server {
  /** With no slash at the end. Its path is kept, as that may name a context. */
  readonly base: string;
  readonly authorization?: string;
  /** Each spelling of its password or token. */
  readonly secrets: readonly string[];
}

/** Clients' configurations list several servers with commas, and a password may hold one too. */
function addressesIn(text: string): string[] {
  return text.trim().split(/\s*,\s*(?=https?:\/\/)/i);
}

export function withoutPasswords(text: string): string {
  return addressesIn(text)
    .map((address) => address.replace(/^(\w+:\/\/)?.*@/s, '$1'))
    .join(',');
}

type Credentials = Omit<Server, 'base'>;

function basic(username: string, password: string): Credentials {
  const encoded = Buffer.from(`${username}:${password}`).toString('base64');
  return { authorization: `Basic ${encoded}`, secrets: [password, encoded] };
}

/** The command line may give them in the URL, as kcat takes them. */
function credentials(url: URL, { auth }: RegistrySettings, secret = ''): Credentials {
  if (auth?.kind === 'bearer') return { authorization: `Bearer ${secret}`, secrets: [secret] };
  if (auth) return basic(auth.username, secret);
  if (!url.username && !url.password) return { secrets: [] };
  return basic(percentDecode(url.username), percentDecode(url.password));
}

export function parseServers(settings: RegistrySettings, secret: string | undefined): Server[] {
  return addressesIn(settings.url).map((address) => {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
      throw new RiffleError('INVALID_SETTINGS', "The Schema Registry's URL is not a web address.", {
        hint: 'Start it with https:// or http://, as in http://localhost:8081.',
      });
    }
    return {
      base: url.origin + url.pathname.replace(/\/+$/, ''),
      ...credentials(url, settings, secret),
    };
  });
}
