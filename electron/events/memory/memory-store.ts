import { RiffleError } from '../../../shared/errors.ts';
import type { ExpectedState, NewEvent, ReadEvent } from '../../../shared/events.ts';
import { Changes } from '../../system/changes.ts';
import { anySignal } from '../../system/signals.ts';
import type { AppendOutcome, EventRead, EventSelection, EventStore, SubscriptionMessage } from '../store.ts';
import { MemoryGroups } from './groups.ts';
import { Log } from './log.ts';
import { isProjected, type ProjectionMode, Projections } from './projections.ts';
import { read, subscribe } from './reads.ts';
import { Refusal, unknownStream } from './refusal.ts';
import { Streams } from './streams.ts';
import { Writes } from './writes.ts';

const MiB = 1024 * 1024;
const MAX_EVENT_SIZE = 16 * MiB;

export interface MemoryStoreOptions {
  readonly clock?: () => number;
  /** Off by default, as on a server. */
  readonly projections?: ProjectionMode;
  readonly maxAppendSize?: number;
  /** By default just under 2^53, so that a position which passes through a double soon comes out wrong. */
  readonly firstPosition?: bigint;
}

export function sizeOf({ type, data, metadata }: NewEvent): number {
  return data.length + metadata.length + 2 * type.length;
}

/** An event store that keeps a KurrentDB server's rules. Nothing is ever scavenged. */
export class MemoryEventStore implements EventStore {
  readonly groups: MemoryGroups;
  maxAppendSize: number;
  private readonly streams: Streams;
  private readonly writes: Writes;
  private readonly projections: Projections;
  private projectionMode: ProjectionMode;
  private readonly changes = new Changes();
  private readonly closing = new AbortController();

  constructor(options: MemoryStoreOptions = {}) {
    const { clock = Date.now, firstPosition = 2n ** 53n - 1001n } = options;
    this.maxAppendSize = options.maxAppendSize ?? 256 * MiB;
    this.projectionMode = options.projections ?? 'off';
    this.streams = new Streams(new Log(firstPosition), clock);
    this.writes = new Writes(this.streams);
    this.projections = new Projections(this.streams);
    // A group writes in the middle of its own work, which has to end before the groups look at what is new.
    this.groups = new MemoryGroups({
      streams: this.streams,
      clock,
      written: () => queueMicrotask(() => this.written()),
    });
  }

  /** The bytes that the log takes. */
  get size(): number {
    return this.streams.log.size;
  }

  setProjections(mode: ProjectionMode): void {
    this.projectionMode = mode;
    this.written();
  }

  async *read(request: EventRead, signal: AbortSignal): AsyncGenerator<readonly ReadEvent[]> {
    const { stream } = request;
    if (stream !== undefined && this.projectionMode === 'off' && isProjected(stream)) throw unknownStream(stream);
    yield* read(this.streams, request, signal);
  }

  /** `checkpointEvery` counts the events that a filter examines. */
  subscribe(request: EventSelection, signal: AbortSignal, checkpointEvery = 1024): AsyncIterable<SubscriptionMessage> {
    const following = { changes: this.changes, checkpointEvery: Math.max(1, checkpointEvery) };
    return subscribe(this.streams, request, following, anySignal(signal, this.closing.signal));
  }

  async append(
    stream: string,
    events: readonly NewEvent[],
    expected: ExpectedState,
    signal: AbortSignal,
  ): Promise<AppendOutcome> {
    signal.throwIfAborted();
    this.checkSize(events);
    const outcome = this.writes.append(stream, events, expected);
    this.written();
    return outcome;
  }

  async delete(
    stream: string,
    how: 'soft' | 'tombstone',
    expected: ExpectedState,
    signal: AbortSignal,
  ): ReturnType<EventStore['delete']> {
    signal.throwIfAborted();
    const outcome = this.writes.delete(stream, how, expected);
    this.written();
    return outcome;
  }

  /** Ends subscriptions and consumers. */
  async close(): Promise<void> {
    this.closing.abort(new RiffleError('INTERRUPTED', 'The event store was closed.'));
    this.groups.restart();
  }

  private checkSize(events: readonly NewEvent[]): void {
    const sizes = events.map(sizeOf);
    if (sizes.some((size) => size > MAX_EVENT_SIZE)) {
      const message = `An event is larger than the store allows (${MAX_EVENT_SIZE / MiB} MiB).`;
      throw new Refusal('eventSize', message, 'Append less data.');
    }
    if (sizes.reduce((sum, size) => sum + size, 0) > this.maxAppendSize) {
      const message = `The append is larger than the store allows (${this.maxAppendSize.toLocaleString('en')} bytes).`;
      throw new Refusal('appendSize', message, 'Append fewer or smaller events at a time.');
    }
  }

  private written(): void {
    if (this.projectionMode === 'on') this.projections.catchUp();
    this.changes.notify();
    this.groups.advance();
  }
}
