import { type ConnectionSettings, rulesOf } from '../../shared/connection-kinds.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { FelderaSettings } from '../../shared/feldera-settings.ts';
import { listSecrets, type SecretName } from '../../shared/kafka-secrets.ts';
import type { KafkaAccess, KafkaSettings, Secrets } from '../../shared/kafka-settings.ts';
import type { KsqlDbSettings } from '../../shared/ksqldb-settings.ts';
import type { KurrentAccess, KurrentSettings } from '../../shared/kurrent-settings.ts';
import { parseConnectionString } from '../../shared/kurrent-string.ts';
import { splitCredentials, splitUrl } from '../../shared/url-credentials.ts';
import { parseClientConfig, readConfigFile } from '../client-config/client-config.ts';
import { printable } from './messages.ts';
import type { ConnectionOptions } from './options.ts';

/** docs/connections.md lists these. */
const VARIABLES: Record<SecretName, string> = {
  sasl: 'RIFFLE_SASL_PASSWORD',
  key: 'RIFFLE_KEY_PASSPHRASE',
  trustStore: 'RIFFLE_TRUSTSTORE_PASSWORD',
  proxy: 'RIFFLE_PROXY_PASSWORD',
  registry: 'RIFFLE_REGISTRY_PASSWORD',
  registryKey: 'RIFFLE_REGISTRY_KEY_PASSPHRASE',
  registryTrustStore: 'RIFFLE_REGISTRY_TRUSTSTORE_PASSWORD',
  server: 'RIFFLE_KSQLDB_PASSWORD',
};

export const FELDERA_KEY = 'RIFFLE_FELDERA_API_KEY';
const SERVER_VARIABLES: Partial<Record<ConnectionSettings['kind'], string>> = {
  kurrent: 'RIFFLE_KURRENT_PASSWORD',
  feldera: FELDERA_KEY,
};

const NO_KEYRING = "and the command line cannot read the app's saved secrets";

const BLANKS: Readonly<Record<string, string>> = {
  username: 'user name',
  tokenUrl: 'token URL',
  clientId: 'client id',
  region: 'address with an AWS region',
};

/** The environment only fills gaps: a variable left over from another cluster must not displace a config's own secret. */
function withEnvironment<Settings extends ConnectionSettings>(
  settings: Settings,
  given: Secrets,
  whyAbsent: string,
  suffix = '',
): Settings & { secrets: Secrets } {
  const slots = rulesOf(settings).secretSlots(settings);
  const variables = { ...VARIABLES, server: SERVER_VARIABLES[settings.kind] ?? VARIABLES.server };
  const variable = (name: SecretName): string => variables[name] + suffix;
  const secrets: Secrets = {};
  for (const { name } of slots) secrets[name] = given[name] || process.env[variable(name)] || undefined;
  const missing = slots.filter(({ name, required }) => required && !secrets[name]);
  if (missing.length === 0) return { ...settings, secrets };
  throw new RiffleError('SECRET_NEEDED', `This connection needs ${listSecrets(missing)}, ${whyAbsent}.`, {
    hint: `Set ${missing.map(({ name }) => variable(name)).join(' and ')} in the environment.`,
  });
}

/** For --kafka or --connection. Another registry gets nothing that was meant for the saved one. */
export function namedAccess(named: KafkaSettings, registryUrl: string | undefined): KafkaAccess {
  const url = registryUrl ?? named.registry?.url;
  const same = url !== undefined && splitUrl(url).url === named.registry?.url;
  const registry = url === undefined ? undefined : { ...(same ? named.registry : {}), url };
  const { settings, secrets } = splitCredentials({ ...named, registry });
  return withEnvironment(settings, secrets, NO_KEYRING);
}

/** For a connection that a query names. The plain variables were set for the command's own, which is another host. */
export function neighbourAccess<Settings extends KafkaSettings | KurrentSettings>(
  saved: Settings,
  connectionName: string,
): Settings & { secrets: Secrets } {
  return withEnvironment(saved, {}, NO_KEYRING, `_${connectionName.toUpperCase().replace(/[^\p{L}\p{N}]/gu, '_')}`);
}

/** For --feldera. A server on one's own machine often wants no key. */
export function felderaAt(url: string): FelderaSettings {
  return { kind: 'feldera', url, auth: process.env[FELDERA_KEY] ? { kind: 'bearer' } : undefined };
}

/** For --ksqldb, --feldera or --connection. */
export function serverAccess<Settings extends KsqlDbSettings | FelderaSettings>(
  named: Settings,
): Settings & { secrets: Secrets } {
  const { settings, secrets } = rulesOf(named).splitCredentials(named);
  return withEnvironment(settings, secrets, NO_KEYRING);
}

/** For --kurrent, or for --connection with what was saved. */
export function kurrentAccess(named: string | KurrentSettings): KurrentAccess {
  if (typeof named !== 'string') return withEnvironment(named, {}, NO_KEYRING);
  const { settings, secrets, notes } = parseConnectionString(named);
  for (const note of notes) process.stderr.write(`${printable(`warning: ${note}`)}\n`);
  return withEnvironment(settings, secrets, 'which the connection string does not give');
}

export async function configuredAccess(path: string, { kafka, registry }: ConnectionOptions): Promise<KafkaAccess> {
  const { settings, secrets, problems } = parseClientConfig(await readConfigFile(path), { bootstrap: kafka, registry });
  const blocking = problems.filter((problem) => problem.blocking).map(({ message }) => message);
  if (blocking.length > 0) throw new RiffleError('UNSUPPORTED', `${path}: ${blocking.join(' ')}`);
  for (const { message } of problems) process.stderr.write(`${printable(`warning: ${path}: ${message}`)}\n`);
  if (!settings.bootstrap) {
    throw new RiffleError('INVALID_SETTINGS', `${path} has no bootstrap.servers.`, { hint: 'Add --kafka HOST:PORT.' });
  }
  const blank = Object.entries(settings.sasl ?? {}).find(([, value]) => value === '')?.[0];
  if (blank) {
    throw new RiffleError('INVALID_SETTINGS', `${path} gives no ${BLANKS[blank]} for ${settings.sasl?.mechanism}.`, {
      hint: blank === 'region' ? 'Save the connection in the app, with its region, and use --connection.' : 'Add it.',
    });
  }
  return withEnvironment(settings, secrets, `which ${path} does not give`);
}
