import type { RegistrySettings } from '../../shared/kafka-settings.ts';

export interface Credentials {
  readonly authorization?: string;
  /** Each spelling of the password or token. */
  readonly secrets: readonly string[];
}

export function credentials({ auth }: Pick<RegistrySettings, 'auth'>, secret = ''): Credentials {
  if (!auth) return { secrets: [] };
  if (auth.kind === 'bearer') return { authorization: `Bearer ${secret}`, secrets: [secret] };
  const encoded = Buffer.from(`${auth.username}:${secret}`).toString('base64');
  return { authorization: `Basic ${encoded}`, secrets: [secret, encoded] };
}
