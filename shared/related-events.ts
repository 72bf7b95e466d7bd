import { z } from 'zod';
import type { LinkTarget, LogPosition, StoredEvent } from './events.ts';
import { savedPlaceSchema } from './stream-view.ts';

export const relationSchema = z.object({
  by: z.enum(['correlation', 'trace']),
  /** For an event that has no correlation id, its own id. */
  value: z.string().min(1),
  /** Where the look-up reads outwards from, with the event that was followed if there was one. Else from the end. */
  near: z
    .object({
      created: z.number(),
      position: z.optional(savedPlaceSchema),
      stream: z.string().optional(),
      revision: z
        .string()
        .regex(/^\d{1,19}$/)
        .optional(),
    })
    .optional(),
});
export type Relation = z.infer<typeof relationSchema>;

/** A node of a causation tree. */
export interface Relative extends Pick<StoredEvent, 'id' | 'type' | 'stream' | 'revision' | 'created'> {
  readonly position?: LogPosition;
  /** In its `canonicalId` form. */
  readonly cause?: string;
}

const UUID = /^\{?([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})\}?$/i;

/** One spelling for a UUID, which programs write in either case, with or without dashes. Any other id stays as it is. */
export function canonicalId(id: string): string {
  return UUID.exec(id)?.slice(1).join('-').toLowerCase() ?? id;
}

/** `revision@stream`, which unlike an id is always unique. */
export function placeName({ stream, revision }: LinkTarget): string {
  return `${revision}@${stream}`;
}
