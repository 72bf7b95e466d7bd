import { RiffleError } from '../../../shared/errors.ts';
import { ALL, type LogPosition, parseRevision, type ScanCoverage, type StoredEvent } from '../../../shared/events.ts';
import { LIMITS } from '../../../shared/limits.ts';
import type { Relation, Relative } from '../../../shared/related-events.ts';
import { loadPlace, type Place } from '../../../shared/stream-view.ts';
import { LookUp, type LookUpContext } from '../look-up.ts';
import { firstEvent } from '../read-some.ts';
import { type Scanned, STRETCH } from '../scan.ts';
import { findTime } from '../seek-time.ts';
import type { EventRead, EventReader } from '../store.ts';
import { eventAt, isUnreadable } from './one-event.ts';
import { OutwardScan } from './outward-scan.ts';
import { Relatives } from './relatives.ts';

/** How much of the followed event's own stream is read on each side of it. */
const NEIGHBOURS = 500;
/** How many causes a stretch reads by their `revision@stream`. */
const NAMED_CAUSES = 1000;

function positionOf(place: Place | undefined): LogPosition | undefined {
  return typeof place === 'object' ? place : undefined;
}

/** Reads that need no scan, and find relatives however far off they lie. */
function shortcuts({ by, value, near }: Relation): EventRead[] {
  const reads: EventRead[] = [];
  if (near?.stream !== undefined && near.revision !== undefined) {
    const own = { stream: near.stream, from: BigInt(near.revision), count: NEIGHBOURS, resolveLinks: false };
    reads.push(own, { ...own, backwards: true });
  }
  const index = {
    stream: `$bc-${value}`,
    from: 'start',
    count: LIMITS.relatedEvents.max + 1,
    resolveLinks: true,
  } as const;
  return by === 'correlation' ? [...reads, index] : reads;
}

async function* readShortcuts(
  reader: EventReader,
  relation: Relation,
  signal: AbortSignal,
): AsyncGenerator<StoredEvent[]> {
  for (const request of shortcuts(relation)) {
    try {
      for await (const batch of reader.read(request, signal)) yield batch.flatMap(({ event }) => event ?? []);
    } catch (error) {
      if (!isUnreadable(error)) throw error;
    }
  }
}

/** The event to read outwards from. There is none in an empty log. */
async function findOrigin(
  reader: EventReader,
  { near }: Relation,
  signal: AbortSignal,
): Promise<StoredEvent | undefined> {
  const place = near && (near.position ? loadPlace(near.position) : await findTime(reader, ALL, near.created, signal));
  const from = positionOf(place);
  const read = from && (await firstEvent(reader, { from, resolveLinks: false }, signal));
  return (read ?? (await firstEvent(reader, { from: 'end', backwards: true, resolveLinks: false }, signal)))?.event;
}

function explain(error: unknown): unknown {
  if (!(error instanceof RiffleError) || error.code !== 'FORBIDDEN') return error;
  return new RiffleError('FORBIDDEN', 'You may not read $all, so events in other streams may be missing here.', {
    hint: 'By default only members of $admins may.',
    cause: error,
  });
}

/** `found` grows as the look-up goes on. `$bc-` only adds to it early: `$all` is scanned whatever that holds. */
export function findRelated(
  context: LookUpContext,
  relation: Relation,
): { lookUp: LookUp; found: readonly Relative[] } {
  const relatives = new Relatives(relation);
  const tried = new Set<string>();
  let outwards: OutwardScan | undefined;

  async function* namedCauses(
    reader: EventReader,
    coverage: ScanCoverage,
    signal: AbortSignal,
  ): AsyncGenerator<Scanned> {
    const most = tried.size + NAMED_CAUSES;
    // A set's loop also visits what is added meanwhile, so this climbs a chain of causes.
    for (const cause of relatives.wanted) {
      const [, digits = '', stream] = /^(\d+)@(.+)$/s.exec(cause) ?? [];
      const revision = parseRevision(digits);
      if (!stream || revision === undefined || tried.has(cause) || tried.size === most) continue;
      const event = await eventAt(reader, { stream, revision }, signal);
      if (event) yield { events: [event], coverage };
      tried.add(cause);
    }
  }

  async function* scan(
    reader: EventReader,
    earlier: ScanCoverage,
    signal: AbortSignal,
    stretch = STRETCH,
  ): AsyncGenerator<Scanned> {
    try {
      if (!outwards) {
        for await (const events of readShortcuts(reader, relation, signal)) yield { events, coverage: earlier };
        yield* namedCauses(reader, earlier, signal);
        const origin = await findOrigin(reader, relation, signal);
        yield { events: origin ? [origin] : [], coverage: { examined: 0, complete: !origin } };
        if (!origin?.position) return;
        outwards = new OutwardScan(relatives, { position: origin.position, created: origin.created });
      }
      yield* outwards.stretch(reader, stretch, signal);
      yield* namedCauses(reader, outwards.coverage(), signal);
      yield { events: [], coverage: outwards.coverage(true) };
    } catch (error) {
      throw explain(error);
    }
  }

  return {
    lookUp: new LookUp(context, (events, direction) => relatives.take(events, direction), scan),
    found: relatives.found,
  };
}
