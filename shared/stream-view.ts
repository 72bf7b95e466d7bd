import { z } from 'zod';
import type { LogPosition } from './events.ts';

/** A revision of a stream, or a position in `$all`. */
export type Place = bigint | LogPosition;

const digits = z.string().regex(/^\d{1,20}$/);

/** JSON has no 64-bit numbers. */
export const savedPlaceSchema = z.union([digits, z.object({ commit: digits, prepare: digits })]);
export type SavedPlace = z.infer<typeof savedPlaceSchema>;

export function savePlace(place: Place): SavedPlace {
  return typeof place === 'bigint' ? String(place) : { commit: String(place.commit), prepare: String(place.prepare) };
}

export function loadPlace(saved: SavedPlace): Place {
  return typeof saved === 'string' ? BigInt(saved) : { commit: BigInt(saved.commit), prepare: BigInt(saved.prepare) };
}

const on = z.enum(['stream', 'type']);

export const streamViewSchema = z.object({
  stream: z.string().min(1),
  /** A view goes on in both directions from where it starts, but holds nothing older than `after` or `now`. */
  start: z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(['start', 'end', 'now']) }),
    z.object({ kind: z.enum(['at', 'after']), place: savedPlaceSchema }),
    z.object({ kind: z.literal('time'), time: z.number() }),
  ]),
  newestFirst: z.boolean().optional(),
  live: z.boolean().optional(),
  /** Of `$all`, like `system`. */
  filter: z
    .union([z.object({ on, prefixes: z.array(z.string()).readonly() }), z.object({ on, regex: z.string() })])
    .optional(),
  /** Shows events whose type or stream starts with `$`. */
  system: z.boolean().optional(),
});
export type StreamView = z.infer<typeof streamViewSchema>;

export const streamTabFields = {
  ...streamViewSchema.shape,
  layout: z.enum(['Timeline', 'Grid']).optional(),
  /** How far `$all` has been followed. */
  checkpoint: savedPlaceSchema.optional(),
};
