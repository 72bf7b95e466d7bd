import { RiffleError } from '../../shared/errors.ts';
import type { TraceIds } from './trace-ids.ts';

export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** A finished span as plain data. Only main has the SDK, which gives it its ids. */
export interface Operation {
  readonly connectionId: string;
  /** Epoch milliseconds. */
  readonly startedAt: number;
  readonly endedAt: number;
  readonly attributes: Attributes;
  readonly parent?: TraceIds;
  readonly failure?: Failure;
}

export type ReportOperations = (operations: readonly Operation[]) => void;

export interface Failure {
  readonly code: string;
  readonly message: string;
}

/** Only Riffle's own messages are known to quote no payload or secret. */
export function failureOf(error: unknown): Failure {
  if (error instanceof RiffleError) return { code: error.code, message: error.message };
  return { code: 'INTERNAL', message: 'An unexpected error.' };
}
