import { z } from 'zod';
import { comparePositions, type LogPosition, printPosition } from './events.ts';

/** A revision of a stream, or a position in `$all`. */
export type Place = bigint | LogPosition;

/** Both are of one stream, or both of `$all`. */
export function comparePlaces(a: Place, b: Place): number {
  if (typeof a === 'object' && typeof b === 'object') return comparePositions(a, b);
  return a < b ? -1 : Number(a > b);
}

/** "revision 3", or a position as the server writes it. */
export function describePlace(place: Place): string {
  return typeof place === 'bigint' ? `revision ${place}` : printPosition(place);
}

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

/** Every view has these columns, and after them one for each field of the data. */
export const EVENT_COLUMNS = [
  'Time',
  'Stream',
  'Revision',
  'Position',
  'Type',
  'Id',
  'Link',
  'Link target',
  'Data',
  'Metadata',
] as const;
export type EventColumn = (typeof EVENT_COLUMNS)[number];

/** What lies beyond the events that a view has loaded, on one side. */
export type Edge = 'more' | 'loading' | 'ended';

export interface StreamStatus {
  readonly older: Edge;
  readonly newer: Edge;
  readonly activity?: 'seeking' | 'loadingRest' | 'catchingUp' | 'reconnecting';
  /** Of a stream: the last that it is known to have, loaded or not. */
  readonly lastRevision?: bigint;
  /** Of a stream that is loaded to its start, if that is past revision 0. */
  readonly hiddenBefore?: bigint;
  /** While following `$all`: the view has every match up to here. */
  readonly checkpoint?: Place;
  /** The stream has no events to read: it was never written, or was soft-deleted. */
  readonly absence?: 'missing' | 'softDeleted';
}
