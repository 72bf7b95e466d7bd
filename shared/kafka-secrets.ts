import type { KafkaSettings, RegistrySettings, Secrets, TlsSettings } from './kafka-settings.ts';
import type { KurrentSettings } from './kurrent-settings.ts';

export type SecretName = keyof Secrets;

/** A place in a connection's settings that takes a secret. */
export interface SecretSlot<Name extends string = SecretName> {
  readonly name: Name;
  /** Follows "the": "SASL password". */
  readonly noun: string;
  /** Whether a file has a password is not known from its name. */
  readonly required: boolean;
  /** Everything that decides who can learn the secret. It is used only while this stays the same. */
  readonly audience: string;
}

function slot(name: SecretName, noun: string, required: boolean, ...audience: unknown[]): SecretSlot {
  return { name, noun, required, audience: JSON.stringify(audience) };
}

function saslSlots({ sasl, bootstrap, addressMap = [], proxy, tls }: KafkaSettings): SecretSlot[] {
  if (!sasl || sasl.mechanism === 'AWS_MSK_IAM') return [];
  const route = [
    bootstrap,
    addressMap.map(({ advertised, local }) => [advertised, local]),
    proxy?.address,
    tls !== undefined,
    tls?.caFile,
  ];
  // The brokers count for OAuth too: they get the token that the secret buys.
  if (sasl.mechanism === 'OAUTHBEARER') return [slot('sasl', 'OAuth client secret', true, route, sasl.tokenUrl)];
  return [slot('sasl', 'SASL password', true, route, sasl.mechanism === 'PLAIN')];
}

/** These passwords never leave the machine, so they belong to their files. */
function fileSlots(tls: TlsSettings | undefined, key: SecretName, trustStore: SecretName, owner = ''): SecretSlot[] {
  const keyFile = tls?.keyFile ?? tls?.certificateFile;
  return [
    ...(keyFile ? [slot(key, `${owner}key passphrase`, false, keyFile)] : []),
    ...(tls?.caFile ? [slot(trustStore, `${owner}trust store password`, false, tls.caFile)] : []),
  ];
}

function registrySlots({ registry, proxy }: KafkaSettings): SecretSlot[] {
  if (!registry?.auth) return [];
  const { url, auth, tls } = registry;
  const noun = auth.kind === 'basic' ? 'registry password' : 'registry token';
  return [slot('registry', noun, true, url, auth.kind, proxy?.address, tls?.caFile)];
}

export function secretSlots(settings: KafkaSettings): SecretSlot[] {
  const { tls, proxy, registry } = settings;
  return [
    ...saslSlots(settings),
    ...fileSlots(tls, 'key', 'trustStore'),
    ...(proxy?.username ? [slot('proxy', 'proxy password', true, proxy.address)] : []),
    ...registrySlots(settings),
    ...fileSlots(registry?.tls, 'registryKey', 'registryTrustStore', 'registry '),
  ];
}

export function serverSecretSlots({ url, auth, tls }: RegistrySettings, token = 'token'): SecretSlot[] {
  const noun = auth?.kind === 'basic' ? 'password' : token;
  return [
    ...(auth ? [slot('server', noun, true, url, auth.kind, tls?.caFile)] : []),
    ...fileSlots(tls, 'key', 'trustStore'),
  ];
}

/** With no URL to say so, TLS is part of the address. So is discovery, by which other nodes come to get the secret. */
export function kurrentSecretSlots({ hosts, discover = false, auth, tls }: KurrentSettings): SecretSlot[] {
  return serverSecretSlots({ url: JSON.stringify([hosts, discover, tls !== undefined]), auth, tls });
}

/** "the SASL password and the registry token" */
export function listSecrets(slots: readonly SecretSlot[]): string {
  return new Intl.ListFormat('en-GB').format(slots.map(({ noun }) => `the ${noun}`));
}
