import { randomUUID } from 'node:crypto';
import {
  describedStream,
  LINK_TYPE,
  type LinkTarget,
  linkTarget,
  METADATA_TYPE,
  metadataStream,
  type NewEvent,
  type ReadEvent,
  TOMBSTONE_TYPE,
} from '../../../shared/events.ts';
import { firstIndex, type Log, TOMBSTONE_REVISION } from './log.ts';
import { KEEP_ALL, type Retention, retentionOf, truncatedBefore } from './metadata.ts';

const NO_BYTES = new Uint8Array();

export function linkTo({ stream, revision }: LinkTarget): NewEvent {
  const data = Buffer.from(`${revision}@${stream}`);
  return { id: randomUUID(), type: LINK_TYPE, isJson: false, data, metadata: NO_BYTES };
}

/** The log by stream, and what metadata and deletion leave of each. It checks no writer's expectations. */
export class Streams {
  readonly log: Log;
  private readonly clock: () => number;
  private readonly indexes = new Map<string, number[]>();
  private readonly retentions = new Map<string, Retention>();
  private readonly tombstoned = new Set<string>();

  constructor(log: Log, clock: () => number) {
    this.log = log;
    this.clock = clock;
  }

  /** By revision, hidden events included. */
  addresses(stream: string): readonly number[] {
    return this.indexes.get(stream) ?? [];
  }

  /** A metadata stream goes with its stream. */
  isTombstoned(stream: string): boolean {
    return this.tombstoned.has(describedStream(stream) ?? stream);
  }

  isSoftDeleted(stream: string): boolean {
    return this.retentions.get(stream)?.softDeleted ?? false;
  }

  /** The lowest revision that reads show, or the stream's length if they show none. */
  firstVisible(stream: string): number {
    const addresses = this.addresses(stream);
    if (this.isTombstoned(stream)) return addresses.length;
    const { truncateBefore, maxCount, maxAgeMs } = this.retentions.get(stream) ?? KEEP_ALL;
    const first = Math.min(addresses.length, Math.max(truncateBefore, addresses.length - maxCount));
    if (maxAgeMs === Infinity) return first;
    const oldest = this.clock() - maxAgeMs;
    const young = firstIndex(addresses.length, (revision) => this.log.created(addresses[revision] as number) >= oldest);
    return Math.max(first, young);
  }

  read(address: number, resolveLinks: boolean): ReadEvent {
    const event = this.log.event(address);
    if (!resolveLinks || event.type !== LINK_TYPE) return { event };
    const target = linkTarget(event);
    if (!target || target.revision < this.firstVisible(target.stream)) return { link: event };
    const found = this.addresses(target.stream)[Number(target.revision)];
    return found === undefined ? { link: event } : { event: this.log.event(found), link: event };
  }

  /** Revives a soft-deleted stream. */
  append(stream: string, events: readonly NewEvent[]): void {
    const first = this.addresses(stream).length;
    const now = this.clock();
    for (const event of events) this.add(stream, event, now);
    if (events.length > 0 && this.isSoftDeleted(stream)) this.truncate(stream, first, true);
  }

  /** Gives the new event's address. */
  private add(stream: string, event: NewEvent, now = this.clock()): number {
    const index = this.indexes.get(stream);
    const address = this.log.add(stream, index?.length ?? 0, event, now);
    if (index) index.push(address);
    else this.indexes.set(stream, [address]);
    const described = describedStream(stream);
    if (described !== undefined) this.retentions.set(described, retentionOf(event.data));
    return address;
  }

  /** Replaces the stream's metadata with a `$tb`, to which the rest of it is added only if `keepRest`. */
  truncate(stream: string, before: bigint | number, keepRest = false): number {
    const newest = keepRest ? this.addresses(metadataStream(stream)).at(-1) : undefined;
    const data = truncatedBefore(before, newest === undefined ? undefined : this.log.event(newest).data);
    const event = { id: randomUUID(), type: METADATA_TYPE, isJson: true, data, metadata: NO_BYTES };
    return this.add(metadataStream(stream), event);
  }

  tombstone(stream: string): number {
    this.tombstoned.add(stream);
    const event = { id: randomUUID(), type: TOMBSTONE_TYPE, isJson: false, data: NO_BYTES, metadata: NO_BYTES };
    return this.log.add(stream, TOMBSTONE_REVISION, event, this.clock());
  }
}
