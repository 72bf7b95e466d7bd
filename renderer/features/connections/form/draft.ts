import type { SavedConnection } from '../../../../shared/connections.ts';
import type { KafkaSettings, RegistrySettings, SaslSettings, TlsSettings } from '../../../../shared/kafka-settings.ts';
import { parseExtensions } from '../../../../shared/sasl-extensions.ts';

const BYTES_PER_MB = 1e6;

export type Files = Required<TlsSettings>;

/** The form's text. A field keeps it while another choice hides it. */
export interface Draft {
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
  readonly registryUrl: string;
  readonly registryAuth: 'basic' | 'bearer' | 'none';
  readonly registryUsername: string;
  readonly registryFiles: Files;
  readonly proxyAddress: string;
  readonly proxyUsername: string;
  readonly addressMap: readonly { readonly advertised: string; readonly local: string }[];
  readonly cap: string;
}

function toFiles({ caFile = '', certificateFile = '', keyFile = '' }: TlsSettings = {}): Files {
  return { caFile, certificateFile, keyFile };
}

export function toDraft(name: string, settings: KafkaSettings): Draft {
  const { bootstrap, tls, sasl, registry, proxy, addressMap = [], maxBytesPerSecond } = settings;
  const oauth = sasl?.mechanism === 'OAUTHBEARER' ? sasl : undefined;
  const iam = sasl?.mechanism === 'AWS_MSK_IAM' ? sasl : undefined;
  return {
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
    proxyAddress: proxy?.address ?? '',
    proxyUsername: proxy?.username ?? '',
    addressMap,
    cap: maxBytesPerSecond ? String(maxBytesPerSecond / BYTES_PER_MB) : '',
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

function toRegistry({
  registryUrl,
  registryAuth,
  registryUsername,
  registryFiles,
}: Draft): RegistrySettings | undefined {
  const url = optional(registryUrl);
  if (url === undefined) return undefined;
  const auths = {
    none: undefined,
    basic: { kind: 'basic', username: registryUsername.trim() },
    bearer: { kind: 'bearer' },
  } as const;
  const tls = toTls(registryFiles);
  return { url, auth: auths[registryAuth], tls: usesTls(url) && Object.values(tls).some(Boolean) ? tls : undefined };
}

export function toConnection(id: string, draft: Draft): SavedConnection {
  const bootstrap = draft.bootstrap.trim();
  const address = optional(draft.proxyAddress);
  const addressMap = draft.addressMap
    .map(({ advertised, local }) => ({ advertised: advertised.trim(), local: local.trim() }))
    .filter(({ advertised, local }) => advertised || local);
  return {
    kind: 'kafka',
    id,
    name: optional(draft.name) ?? bootstrap.slice(0, 200),
    bootstrap,
    maxBytesPerSecond: draft.cap ? Math.round(Number(draft.cap) * BYTES_PER_MB) : undefined,
    tls: draft.tls ? toTls(draft.files) : undefined,
    sasl: toSasl(draft),
    proxy: address === undefined ? undefined : { address, username: optional(draft.proxyUsername) },
    addressMap: addressMap.length > 0 ? addressMap : undefined,
    registry: toRegistry(draft),
  };
}
