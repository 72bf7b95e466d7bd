// Apart from range.ts, which the command line loads: zod would slow its start.

import { z } from 'zod';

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
