import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { ImportedConfig } from '../../shared/calls/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { KafkaSettings, RegistrySettings, Secrets } from '../../shared/kafka-settings.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { splitCredentials, splitUrl } from '../../shared/url-credentials.ts';
import { fileError } from '../system/file-error.ts';
import { fileText } from '../system/text-file.ts';
import { Entries } from './entries.ts';
import { readSasl } from './sasl.ts';
import { readTls } from './tls.ts';

const REGISTRY = 'schema.registry.';
const NOT_A_CONFIG = 'Give a Java client.properties, a kcat or librdkafka config, or a kcat command line.';

export interface ClientConfig extends Omit<ImportedConfig, 'secrets'> {
  readonly secrets: Secrets;
}

/** Addresses given beside the config, which take the place of its own. */
interface Overrides {
  readonly bootstrap?: string;
  readonly registry?: string;
}

export async function readConfigFile(path: string): Promise<string> {
  // Streamed, so that a pipe works and a huge file is not read to its end.
  const bytes = await buffer(createReadStream(path, { end: LIMITS.configSize.max })).catch((error: unknown) => {
    throw fileError(`read ${path}`, error);
  });
  if (bytes.length > LIMITS.configSize.max) throw limitError('configSize', path, { hint: NOT_A_CONFIG });
  return fileText(bytes, path);
}

/** Confluent Cloud's configs escape the colons of addresses, for Java and kcat alike. */
function takeAddress(entries: Entries, ...keys: string[]): string | undefined {
  return entries.take(...keys)?.replaceAll('\\:', ':');
}

function readRegistry(
  entries: Entries,
  override: string | undefined,
): { registry?: RegistrySettings; secrets?: Secrets } {
  const own = takeAddress(entries, `${REGISTRY}url`);
  const url = override ?? own;
  if (url === undefined) return {};
  // The config's credentials are for the registry that it names.
  const bare = (address: string): string => splitUrl(address).url.replace(/\/+$/, '');
  if (own !== undefined && bare(own) !== bare(url)) return { registry: { url } };

  const take = (key: string): string | undefined => entries.take(key, REGISTRY + key);
  const source = take('basic.auth.credentials.source')?.toUpperCase();
  const bearerSource = take('bearer.auth.credentials.source')?.toUpperCase() ?? 'STATIC_TOKEN';
  if (source === 'SASL_INHERIT' || bearerSource !== 'STATIC_TOKEN') {
    entries.warn('For the registry, Riffle takes a user name and password of its own, or a fixed bearer token.');
  }
  const [, username, password] = /^([^:]+):(.*)$/s.exec(take('basic.auth.user.info') ?? '') ?? [];
  const token = username ? undefined : take('bearer.auth.token');
  const bearer = token ? ({ kind: 'bearer' } as const) : undefined;
  const { tls, key, trustStore } = readTls(entries, REGISTRY);
  return {
    registry: {
      url: own?.includes('@') && !url.includes('@') ? own : url,
      auth: username ? { kind: 'basic', username } : bearer,
      tls: Object.values(tls).some(Boolean) ? tls : undefined,
    },
    secrets: { registry: password ?? token, registryKey: key, registryTrustStore: trustStore },
  };
}

function readProtocol(entries: Entries): string {
  const protocol = entries.take('security.protocol')?.toUpperCase();
  if (protocol !== undefined && /^(SASL_)?(PLAINTEXT|SSL)$/.test(protocol)) return protocol;
  // Falling back on plain text, as Kafka's clients do, could send a password in the clear.
  if (protocol !== undefined) {
    throw new RiffleError('INVALID_SETTINGS', 'security.protocol has a value that Kafka does not know.', {
      hint: 'It is PLAINTEXT, SSL, SASL_PLAINTEXT or SASL_SSL, with no quotes or comment on its line.',
    });
  }
  if (entries.unused().some((key) => /^(sasl|ssl)\./.test(key))) {
    entries.block('There are TLS or SASL keys, but no security.protocol to turn them on.');
  }
  return 'PLAINTEXT';
}

/** Reads a Java `client.properties`, a kcat or librdkafka config, or a kcat command line. No message quotes a value. */
export function parseClientConfig(text: string, overrides: Overrides = {}): ClientConfig {
  if (text.length > LIMITS.configSize.max) throw limitError('configSize', 'The text', { hint: NOT_A_CONFIG });
  const entries = new Entries(text);
  const own = takeAddress(entries, 'bootstrap.servers', 'metadata.broker.list');
  const bootstrap = overrides.bootstrap ?? own ?? '';
  const protocol = readProtocol(entries);
  const { tls, key, trustStore } = protocol.endsWith('SSL') ? readTls(entries, '') : {};
  const { sasl, secret } = protocol.startsWith('SASL') ? readSasl(entries, bootstrap) : {};
  const { registry, secrets } = readRegistry(entries, overrides.registry);
  if (!entries.anyUsed && entries.problems.length === 0) {
    throw new RiffleError('INVALID_SETTINGS', 'This has no connection settings, such as bootstrap.servers.', {
      hint: NOT_A_CONFIG,
    });
  }
  const split = splitCredentials<KafkaSettings>({ kind: 'kafka', bootstrap, tls, sasl, registry });
  const found = Object.entries({ sasl: secret, key, trustStore, ...secrets, ...split.secrets });
  return {
    settings: split.settings,
    secrets: Object.fromEntries(found.filter(([, value]) => value)),
    unused: entries.unused(),
    problems: entries.problems,
  };
}
