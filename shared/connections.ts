import { z } from 'zod';
import { kafkaSettingsSchema } from './kafka-settings.ts';
import { ksqlDbSettingsSchema } from './ksqldb-settings.ts';
import { kurrentSettingsSchema } from './kurrent-settings.ts';
import type { SqlType } from './types.ts';

const identity = { id: z.string().min(1).max(100), name: z.string().trim().min(1).max(200) };

/** A connection that the user adds and the workspace keeps. */
export const savedConnectionSchema = z.discriminatedUnion('kind', [
  kafkaSettingsSchema.extend(identity),
  ksqlDbSettingsSchema.extend(identity),
  kurrentSettingsSchema.extend(identity),
]);
export type SavedConnection = z.infer<typeof savedConnectionSchema>;

export const SANDBOX = { kind: 'sandbox', id: 'sandbox', name: 'Sandbox' } as const;
export type Connection = SavedConnection | typeof SANDBOX;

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
