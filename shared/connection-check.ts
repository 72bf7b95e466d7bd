import type { ErrorInfo } from './errors.ts';

export type ConnectionCheck =
  | { readonly kind: 'ok'; readonly brokers: number; readonly topics: number }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };
