import { type ConnectionSettings, rulesOf } from '../../../../shared/connection-kinds.ts';
import type { SavedConnection } from '../../../../shared/connections.ts';
import type { KafkaSettings, RegistrySettings, SaslSettings, TlsSettings } from '../../../../shared/kafka-settings.ts';
import type { KurrentSettings } from '../../../../shared/kurrent-settings.ts';
import { parseExtensions } from '../../../../shared/sasl-extensions.ts';
import { splitUrl } from '../../../../shared/url-credentials.ts';

const BYTES_PER_MB = 1e6;

export type Files = Required<TlsSettings>;

/** Something that is reached by a URL: a cluster's registry, or the server that is the whole connection. */
export type Endpoint = 'registry' | 'server';

type EndpointDraft = Record<`${Endpoint}${'Url' | 'Username'}`, string> &
  Record<`${Endpoint}Auth`, 'basic' | 'bearer' | 'none'> &
  Record<`${Endpoint}Files`, Files>;

/** The form's text. A field keeps it while another choice hides it. */
export interface Draft extends Readonly<EndpointDraft> {
  readonly kind: ConnectionSettings['kind'];
  readonly name: string;
  readonly bootstrap: string;
  readonly tls: boolean;
  readonly files: Files;
  readonly mechanism: SaslSettings['mechanism'] | 'none';
  readonly username: string;
  readonly tokenUrl: string;
  readonly clientId: string;
  readonly scope: string;
  readonly extensions: string;
  readonly region: string;
  readonly profile: string;
  readonly roleArn: string;
  readonly proxyAddress: string;
  readonly proxyUsername: string;
  readonly addressMap: readonly { readonly advertised: string; readonly local: string }[];
  readonly cap: string;
  readonly hosts: string;
  readonly discover: boolean;
  readonly nodePreference: NonNullable<KurrentSettings['nodePreference']>;
  /** Of a server that has no URL to say so. */
  readonly serverTls: boolean;
}

function toFiles({ caFile = '', certificateFile = '', keyFile = '' }: TlsSettings = {}): Files {
  return { caFile, certificateFile, keyFile };
}

export function toDraft(name: string, settings: ConnectionSettings): Draft {
  const kafka: Partial<KafkaSettings> = settings.kind === 'kafka' ? settings : {};
  const server = settings.kind === 'kafka' ? undefined : settings;
  const kurrent = settings.kind === 'kurrent' ? settings : undefined;
  const { bootstrap = '', tls, sasl, registry, proxy, addressMap = [], maxBytesPerSecond } = kafka;
  const oauth = sasl?.mechanism === 'OAUTHBEARER' ? sasl : undefined;
  const iam = sasl?.mechanism === 'AWS_MSK_IAM' ? sasl : undefined;
  return {
    kind: settings.kind,
    name,
    bootstrap,
    tls: tls !== undefined,
    files: toFiles(tls),
    mechanism: sasl?.mechanism ?? 'none',
    username: sasl && 'username' in sasl ? sasl.username : '',
    tokenUrl: oauth?.tokenUrl ?? '',
    clientId: oauth?.clientId ?? '',
    scope: oauth?.scope ?? '',
    extensions: Object.entries(oauth?.extensions ?? {})
      .map((pair) => pair.join('='))
      .join(', '),
    region: iam?.region ?? '',
    profile: iam?.profile ?? '',
    roleArn: iam?.roleArn ?? '',
    registryUrl: registry?.url ?? '',
    registryAuth: registry?.auth?.kind ?? 'none',
    registryUsername: registry?.auth?.kind === 'basic' ? registry.auth.username : '',
    registryFiles: toFiles(registry?.tls),
    serverUrl: server && 'url' in server ? server.url : '',
    serverAuth: server?.auth?.kind ?? 'none',
    serverUsername: server?.auth?.kind === 'basic' ? server.auth.username : '',
    serverFiles: toFiles(server?.tls),
    proxyAddress: proxy?.address ?? '',
    proxyUsername: proxy?.username ?? '',
    addressMap,
    cap: maxBytesPerSecond ? String(maxBytesPerSecond / BYTES_PER_MB) : '',
    hosts: kurrent?.hosts ?? '',
    discover: kurrent?.discover ?? false,
    nodePreference: kurrent?.nodePreference ?? 'leader',
    serverTls: !kurrent || kurrent.tls !== undefined,
  };
}

/** A config says nothing of the name or the network, and often nothing of the addresses, so those stay. */
export function withConfig(draft: Draft, settings: KafkaSettings): Draft {
  const { name, proxyAddress, proxyUsername, addressMap, cap } = draft;
  const imported = toDraft(name, { ...settings, registry: settings.registry ?? toRegistry(draft) });
  return {
    ...imported,
    bootstrap: imported.bootstrap || draft.bootstrap,
    proxyAddress,
    proxyUsername,
    addressMap,
    cap,
  };
}

export function usesTls(url: string): boolean {
  return /^\s*https:/i.test(url);
}

function optional(text: string): string | undefined {
  return text.trim() || undefined;
}

function toTls({ caFile, certificateFile, keyFile }: Files): TlsSettings {
  return { caFile: optional(caFile), certificateFile: optional(certificateFile), keyFile: optional(keyFile) };
}

function toSasl(draft: Draft): SaslSettings | undefined {
  const { mechanism } = draft;
  if (mechanism === 'none') return undefined;
  if (mechanism === 'AWS_MSK_IAM') {
    return {
      mechanism,
      region: draft.region.trim(),
      profile: optional(draft.profile),
      roleArn: optional(draft.roleArn),
    };
  }
  if (mechanism !== 'OAUTHBEARER') return { mechanism, username: draft.username.trim() };
  return {
    mechanism,
    tokenUrl: draft.tokenUrl.trim(),
    clientId: draft.clientId.trim(),
    scope: optional(draft.scope),
    extensions: optional(draft.extensions) === undefined ? undefined : parseExtensions(draft.extensions),
  };
}

function toEndpoint(draft: Draft, endpoint: Endpoint): RegistrySettings {
  const url = draft[`${endpoint}Url`].trim();
  const auths = {
    none: undefined,
    basic: { kind: 'basic', username: draft[`${endpoint}Username`].trim() },
    bearer: { kind: 'bearer' },
  } as const;
  const tls = toTls(draft[`${endpoint}Files`]);
  const hasFiles = usesTls(url) && Object.values(tls).some(Boolean);
  return { url, auth: auths[draft[`${endpoint}Auth`]], tls: hasFiles ? tls : undefined };
}

function toRegistry(draft: Draft): RegistrySettings | undefined {
  return optional(draft.registryUrl) === undefined ? undefined : toEndpoint(draft, 'registry');
}

function toKafka(draft: Draft): KafkaSettings {
  const address = optional(draft.proxyAddress);
  const addressMap = draft.addressMap
    .map(({ advertised, local }) => ({ advertised: advertised.trim(), local: local.trim() }))
    .filter(({ advertised, local }) => advertised || local);
  return {
    kind: 'kafka',
    bootstrap: draft.bootstrap.trim(),
    maxBytesPerSecond: draft.cap ? Math.round(Number(draft.cap) * BYTES_PER_MB) : undefined,
    tls: draft.tls ? toTls(draft.files) : undefined,
    sasl: toSasl(draft),
    proxy: address === undefined ? undefined : { address, username: optional(draft.proxyUsername) },
    addressMap: addressMap.length > 0 ? addressMap : undefined,
    registry: toRegistry(draft),
  };
}

function toKurrent(draft: Draft): KurrentSettings {
  const { discover, nodePreference } = draft;
  return {
    kind: 'kurrent',
    hosts: draft.hosts.trim(),
    discover: discover || undefined,
    nodePreference: nodePreference === 'leader' ? undefined : nodePreference,
    auth: toEndpoint(draft, 'server').auth,
    tls: draft.serverTls ? toTls(draft.serverFiles) : undefined,
  };
}

const SETTINGS: Record<Draft['kind'], (draft: Draft) => ConnectionSettings> = {
  kafka: toKafka,
  ksqldb: (draft) => ({ kind: 'ksqldb', ...toEndpoint(draft, 'server') }),
  kurrent: toKurrent,
  feldera: (draft) => ({ kind: 'feldera', ...toEndpoint(draft, 'server') }),
};

export function toConnection(id: string, draft: Draft): SavedConnection {
  const settings = SETTINGS[draft.kind](draft);
  // A name is shown and saved as it is, so it must not take a password from the address.
  const address = splitUrl(rulesOf(settings).address(settings)).url;
  return { ...settings, id, name: optional(draft.name) ?? address.slice(0, 200) };
}
