import type { z } from 'zod';
import type { savedConnectionSchema } from './connection-schema.ts';
import type { FileSource } from './files.ts';
import type { SqlType } from './types.ts';
import { freeName } from './wording.ts';

export type SavedConnection = z.infer<typeof savedConnectionSchema>;

export const SANDBOX = { kind: 'sandbox', id: 'sandbox', name: 'Sandbox' } as const;
export const FILES = { kind: 'files', id: 'built-in-files', name: 'Files' } as const;

/** Its topics are the files and URLs that the workspace keeps. */
export interface FilesConnection extends Omit<typeof FILES, 'name'> {
  readonly name: string;
  readonly files: readonly FileSource[];
}

export type Connection = SavedConnection | typeof SANDBOX | FilesConnection;

export function isSaved(connection: Connection): connection is SavedConnection {
  return connection.kind !== 'sandbox' && connection.kind !== 'files';
}

/** A saved connection that is named Files keeps its name, and so its queries their meaning. */
export function filesConnection(saved: readonly SavedConnection[], files: readonly FileSource[] = []): FilesConnection {
  const taken = saved.map(({ name }) => name);
  return { ...FILES, name: freeName(FILES.name, taken, ' '), files };
}

/** The built-in connections, then the saved ones. */
export function allConnections(saved: readonly SavedConnection[], files?: readonly FileSource[]): Connection[] {
  return [SANDBOX, filesConnection(saved, files), ...saved];
}

/** Riffle itself reads and writes its topics. */
export type TopicConnection = Extract<Connection, { kind: 'sandbox' | 'kafka' }>;

export function holdsTopics(connection: Connection): connection is TopicConnection {
  return connection.kind === 'sandbox' || connection.kind === 'kafka';
}

/** It has an event store. The Sandbox has topics as well. */
export function holdsEvents({ kind }: Connection): boolean {
  return kind === 'sandbox' || kind === 'kurrent';
}

export interface TopicInfo {
  readonly name: string;
  readonly partitions: number;
  readonly internal: boolean;
  /** What its metadata says is wrong, as a sentence: access is denied, or a partition has no leader. */
  readonly problem?: string;
}

/** A field seen in a sample of a topic. */
export interface FieldInfo {
  /** As TIMESTAMP='…' takes it: `ts`, or `meta->ts` when nested. */
  readonly path: string;
  readonly type: SqlType;
  /** Its sampled values read as ISO-8601 text or as plausible epoch times. */
  readonly holdsTime: boolean;
}
