import type { SchemaText } from '../../shared/decoding.ts';

export interface RegisteredSchema {
  readonly id: number;
  readonly guid?: string;
  readonly subject: string;
  readonly version: number;
  readonly schema: SchemaText;
}

/** A Schema Registry, for reading only. A failure is a RiffleError: UNKNOWN_SCHEMA for what it does not have. */
export interface Registry {
  readonly url: string;
  /** By id or GUID. `subject` picks the context. */
  schema(id: number | string, subject: string | undefined, signal: AbortSignal): Promise<SchemaText>;
  subjects(signal: AbortSignal): Promise<readonly string[]>;
  versions(subject: string, signal: AbortSignal): Promise<readonly number[]>;
  version(subject: string, version: number | 'latest', signal: AbortSignal): Promise<RegisteredSchema>;
}
