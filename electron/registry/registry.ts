import type { SchemaText, SchemaVersion } from '../../shared/decoding.ts';

export interface RegisteredSchema {
  readonly id: number;
  readonly guid?: string;
  readonly subject: string;
  readonly version: number;
  readonly schema: SchemaText;
}

/** A Schema Registry, for reading only. A failure is a RiffleError: UNKNOWN_SCHEMA for what it does not have. */
export interface Registry {
  /** Without any password, so it may be shown. */
  readonly url: string;
  /** When it last answered, or until when it has asked to be left alone, by `performance.now()`. */
  readonly heardAt: number;
  /** A request to it is under way. Loading the code that asks, or that reads the answer, does not count. */
  readonly isAsked: boolean;
  /** By id or GUID. `subject` picks the context. */
  schema(id: number | string, subject: string | undefined, signal: AbortSignal): Promise<SchemaText>;
  subjects(signal: AbortSignal): Promise<readonly string[]>;
  versions(subject: string, signal: AbortSignal): Promise<readonly number[]>;
  version(subject: string, version: number | 'latest', signal: AbortSignal): Promise<RegisteredSchema>;
  /** The version alone, even if it is soft-deleted, with its references named and not fetched. */
  entry(subject: string, version: number, signal: AbortSignal): Promise<SchemaVersion>;
  /** The subjects that have this id, deleted ones too. `subject` picks the context. */
  subjectsOf(id: number, subject: string | undefined, signal: AbortSignal): Promise<readonly string[]>;
}
