import { RiffleError } from '../../../shared/errors.ts';
import { ALL, type LogPosition, original, type ReadEvent, type StoredEvent } from '../../../shared/events.ts';
import type { Place } from '../../../shared/stream-view.ts';
import { positionOf } from '../follow.ts';
import { firstEvent } from '../read-some.ts';
import type { EventFilter, EventReader, EventSelection } from '../store.ts';

/** The events that a name stands for: a stream's, or some or all of `$all`. */
export class EventLog {
  readonly name: string;
  /** Absent for `$all`. */
  readonly stream: string | undefined;
  private readonly filter: EventFilter | undefined;
  private readonly type: string | undefined;

  /** A category and an event type are taken from `$all`, as the projections that link to them may be off or behind. */
  constructor(name: string, { asStream = false } = {}) {
    const [, kind, rest] = (asStream ? null : /^\$(ce|et)-(.+)$/s.exec(name)) ?? [];
    this.name = name;
    this.stream = name === ALL || rest !== undefined ? undefined : name;
    this.type = kind === 'et' ? rest : undefined;
    if (rest !== undefined)
      this.filter = kind === 'ce' ? { on: 'stream', prefixes: [`${rest}-`] } : { on: 'type', prefixes: [rest] };
  }

  /** Links are not resolved in `$all`, which has their targets already. */
  select(from: 'start' | 'end' | Place): EventSelection {
    const { stream, filter } = this;
    return stream === undefined
      ? { from: from as 'start' | 'end' | LogPosition, filter, resolveLinks: false }
      : { stream, from: from as 'start' | 'end' | bigint, resolveLinks: true };
  }

  /** A store can only match the start of a type's name. */
  holds(read: ReadEvent): boolean {
    return this.type === undefined || original(read).type === this.type;
  }

  placeOf(read: ReadEvent): Place {
    return this.stream === undefined ? positionOf(read) : original(read).revision;
  }

  /** A revision in a stream, and a commit position in `$all`. */
  offsetOf(read: ReadEvent): bigint {
    return offsetAt(this.placeOf(read));
  }

  describe(offset: bigint): string {
    return `${this.name}, ${this.stream === undefined ? 'position' : 'revision'} ${offset}`;
  }

  /** The place of the newest event, whether it passes the filter or not. */
  async last(reader: EventReader, signal: AbortSignal): Promise<Place | undefined> {
    const request = { stream: this.stream, from: 'end', backwards: true, resolveLinks: false } as const;
    const read = await firstEvent(reader, request, signal);
    return read && this.placeOf(read);
  }
}

export function offsetAt(place: Place): bigint {
  return typeof place === 'bigint' ? place : place.commit;
}

/** The event that a reader is shown: a link's target, or the link itself if it is dead. */
export function shown(read: ReadEvent): StoredEvent {
  return read.event ?? read.link;
}

/** `undefined` where there is no such stream. */
export async function findLog(reader: EventReader, name: string, signal: AbortSignal): Promise<EventLog | undefined> {
  const log = new EventLog(name);
  const refusal = await refusalOf(log, reader, signal);
  if (!refusal) return log;
  if (refusal.code === 'UNKNOWN_STREAM') return undefined;
  // A user who may not read `$all` may yet have been given the projection's stream.
  const links = new EventLog(name, { asStream: true });
  if (refusal.code === 'FORBIDDEN' && links.stream !== log.stream && !(await refusalOf(links, reader, signal)))
    return links;
  throw refusal;
}

async function refusalOf(log: EventLog, reader: EventReader, signal: AbortSignal): Promise<RiffleError | undefined> {
  try {
    await log.last(reader, signal);
    return undefined;
  } catch (error) {
    if (error instanceof RiffleError) return error;
    throw error;
  }
}
