// Apart from range.ts and run.ts, which the command line loads: zod would slow its start.

import { z } from 'zod';
import { decodersSchema } from './decoding.ts';
import { LANGUAGES } from './language.ts';

/** Offsets are 64-bit, so they travel as text. */
const offset = z.string().regex(/^\d{1,19}$/);
const epochMillis = z.number().int();

export const readRangeSchema = z.object({
  from: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('start') }),
    z.object({ kind: z.literal('end') }),
    /** The newest records of the whole topic, not of each partition. */
    z.object({ kind: z.literal('newest'), count: z.number().int().positive() }),
    z.object({ kind: z.literal('last'), millis: z.number().int().positive() }),
    z.object({ kind: z.literal('time'), time: epochMillis }),
    z.object({ kind: z.literal('offset'), offset }),
  ]),
  /** Times and offsets here are exclusive. `present` is the end as it stands when the read starts. */
  to: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('present') }),
    z.object({ kind: z.literal('live') }),
    z.object({ kind: z.literal('time'), time: epochMillis }),
    z.object({ kind: z.literal('offset'), offset }),
  ]),
  partitions: z.array(z.number().int().nonnegative()).optional(),
});

export const queryRequestSchema = z.object({
  text: z.string(),
  /** By default ksql. */
  language: z.enum(LANGUAGES).optional(),
  /** For a ksqlDB server. `auto.offset.reset` is `earliest` unless it is set here. */
  properties: z.record(z.string(), z.string()).optional(),
  variables: z.record(z.string(), z.string()).optional(),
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
  /** The result is also written to this topic. */
  toTopic: z.string().optional(),
  /** A read estimated above this fails with LARGE_READ, so that the user can be asked. */
  askAboveBytes: z.number().positive().optional(),
});
