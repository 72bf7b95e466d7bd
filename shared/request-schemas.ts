// Apart from run.ts, which the command line loads: zod would slow its start.

import { z } from 'zod';
import { topicViewSchema } from './browse.ts';
import { decodersSchema } from './decoding.ts';
import { LANGUAGES } from './language.ts';
import { readRangeSchema } from './range-schema.ts';

/** How SQL and Datalog see a source. */
export const snapshotChoiceSchema = z.object({
  name: z.string().optional(),
  latest: z.object({ by: z.string().min(1).optional(), asOf: z.number().int().optional() }).optional(),
  filters: topicViewSchema.shape.filters.optional(),
  partitions: readRangeSchema.shape.partitions,
});

/** `start` also gets the pipeline running. */
export const listenSchema = z.object({ view: z.string(), as: z.enum(['table', 'changes']), start: z.boolean() });

export const queryRequestSchema = z.object({
  text: z.string(),
  /** By default ksql. */
  language: z.enum(LANGUAGES).optional(),
  /** For a ksqlDB server. `auto.offset.reset` is `earliest` unless it is set here. */
  properties: z.record(z.string(), z.string()).optional(),
  variables: z.record(z.string(), z.string()).optional(),
  /** For a Feldera server. Without `listen`, the text is an ad-hoc query. */
  feldera: z.object({ pipeline: z.string().optional(), listen: listenSchema.optional() }).optional(),
  /** The part of the text to run, by default all of it. Declarations that come before it apply. */
  span: z.object({ start: z.number().int().nonnegative(), end: z.number().int().nonnegative() }).optional(),
  range: readRangeSchema,
  /** A `FieldInfo.path` that gives event time, for a source whose declaration names no TIMESTAMP. */
  timeField: z.string().optional(),
  /** The statements of the workspace's declarations for this connection, in order. */
  declarations: z.array(z.string()).optional(),
  /** Those that are not to be guessed. An entry with no topic is for all. */
  decoders: z.array(decodersSchema.extend({ topic: z.string().optional() })).optional(),
  /** A stream is joined with a table as the table now stands, not as it stood at each record's time. */
  currentState: z.boolean().optional(),
  /** An entry with no name is for all the sources that have none of their own. */
  snapshots: z.array(snapshotChoiceSchema).optional(),
  /** Snapshots that exist already are brought up to date first. */
  refresh: z.boolean().optional(),
  /** The result is also written to this topic. */
  toTopic: z.string().optional(),
  /** A read estimated above this fails with LARGE_READ, so that the user can be asked. */
  askAboveBytes: z.number().positive().optional(),
});
