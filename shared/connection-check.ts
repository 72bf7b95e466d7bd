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
  metadata: 'Metadata',
  clusterId: 'Cluster id',
  subjects: 'Subjects',
} as const;
export type ConnectionStep = keyof typeof STEP_NAMES;

export interface CheckedServer {
  /** "Bootstrap", "Broker 1" or "Schema Registry". */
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
  /** `error` is that of the first server that failed. */
  | { readonly kind: 'failed'; readonly error: ErrorInfo }
);
