import type { z } from 'zod';
import type { readRangeSchema } from './range-schema.ts';

export type ReadRange = z.infer<typeof readRangeSchema>;

/** The largest that Kafka can express. No record has it, so as an exclusive end it means no end. */
export const MAX_OFFSET = 2n ** 63n - 1n;

/** All that there is as the read starts. */
export const EVERYTHING: ReadRange = { from: { kind: 'start' }, to: { kind: 'present' } };
