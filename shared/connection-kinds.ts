import type { FelderaSettings } from './feldera-settings.ts';
import { kurrentSecretSlots, type SecretSlot, secretSlots, serverSecretSlots } from './kafka-secrets.ts';
import type { KafkaSettings, RegistrySettings, Secrets, TlsSettings } from './kafka-settings.ts';
import type { KsqlDbSettings } from './ksqldb-settings.ts';
import type { KurrentSettings } from './kurrent-settings.ts';
import { splitCredentials, splitServerCredentials } from './url-credentials.ts';

export type ConnectionSettings = KafkaSettings | KsqlDbSettings | KurrentSettings | FelderaSettings;
export type SettingsOf<Kind> = Extract<ConnectionSettings, { kind: Kind }>;

/** What the window, main and the command line must agree on about a kind of connection. */
interface Rules<Settings> {
  address(settings: Settings): string;
  certificates(settings: Settings): (TlsSettings | undefined)[];
  secretSlots(settings: Settings): SecretSlot[];
  splitCredentials<Given extends Settings>(settings: Given): { settings: Given; secrets: Secrets };
}

/** Of any server that is reached by one URL. */
const SERVER_RULES: Rules<RegistrySettings> = {
  address: ({ url }) => url,
  certificates: ({ tls }) => [tls],
  secretSlots: serverSecretSlots,
  splitCredentials: splitServerCredentials,
};

const RULES: { [Kind in ConnectionSettings['kind']]: Rules<SettingsOf<Kind>> } = {
  kafka: {
    address: ({ bootstrap }) => bootstrap,
    certificates: ({ tls, registry }) => [tls, registry?.tls],
    secretSlots,
    splitCredentials,
  },
  ksqldb: SERVER_RULES,
  feldera: { ...SERVER_RULES, secretSlots: (settings) => serverSecretSlots(settings, 'API key') },
  kurrent: {
    address: ({ hosts }) => hosts,
    certificates: ({ tls }) => [tls],
    secretSlots: kurrentSecretSlots,
    splitCredentials(given) {
      const { settings, secrets } = splitServerCredentials({ url: given.hosts, auth: given.auth });
      return { settings: { ...given, hosts: settings.url, auth: settings.auth }, secrets };
    },
  },
};

export function rulesOf({ kind }: ConnectionSettings): Rules<ConnectionSettings> {
  return RULES[kind];
}
