import type { ErrorInfo } from './errors.ts';

/** What each step of connecting is called, in the order in which they are taken. */
export const STEP_NAMES = {
  settings: 'Settings',
  files: 'Certificate files',
  proxy: 'Proxy',
  lookup: 'Name lookup',
  connect: 'Connect',
  tls: 'TLS',
  token: 'Token',
  signIn: 'Sign-in',
  gossip: 'Gossip',
  metadata: 'Metadata',
  clusterId: 'Cluster id',
  subjects: 'Subjects',
  version: 'Version',
} as const;
export type ConnectionStep = keyof typeof STEP_NAMES;

export interface CheckedServer {
  /** "Bootstrap", "Broker 1", "Schema Registry" or "ksqlDB". */
  readonly name: string;
  /** As typed, or as advertised. */
  readonly address: string;
  /** Where the address map leads instead. */
  readonly mappedTo?: string;
  /** In order. Steps that these settings do not call for are left out. */
  readonly passed: readonly ConnectionStep[];
  readonly failure?: { readonly step: ConnectionStep; readonly error: ErrorInfo };
}

export type ConnectionCheck = {
  /** The bootstrap; every broker, if that answered; and the registry, if there is one. */
  readonly servers: readonly CheckedServer[];
} & (
  | { readonly kind: 'ok'; readonly brokers: number; readonly topics: number }
  /** Of a server that is not Kafka: "ksqlDB 7.6.0". */
  | { readonly kind: 'ok'; readonly summary: string }
  /** `error` is that of the first server that failed. */
  | { readonly kind: 'failed'; readonly error: ErrorInfo }
);
