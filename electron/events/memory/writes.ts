import { RiffleError } from '../../../shared/errors.ts';
import { ALL, type ExpectedState, MAX_REVISION, metadataStream, type NewEvent } from '../../../shared/events.ts';
import type { AppendOutcome, Conflict, EventStore } from '../store.ts';
import { Refusal, streamDeleted } from './refusal.ts';
import type { Streams } from './streams.ts';

/** At least this many of the newest ids are remembered, and at most twice as many. */
const REMEMBERED_IDS = 25_000;

/** Appends and deletions, by a server's rules for what the writer expects. */
export class Writes {
  private readonly streams: Streams;
  private recent = new Map<string, number>();
  private older = new Map<string, number>();

  constructor(streams: Streams) {
    this.streams = streams;
  }

  append(stream: string, events: readonly NewEvent[], expected: ExpectedState): AppendOutcome {
    this.checkWritable(stream);
    const repeated = this.repeatedUpTo(stream, events, expected);
    if (repeated === 'partly') return this.conflict(stream);
    if (repeated !== undefined) return this.appended(stream, repeated);
    if (!this.isAsExpected(stream, expected)) return this.conflict(stream);

    const { streams } = this;
    const first = streams.addresses(stream).length;
    streams.append(stream, events);
    for (const [index, { id }] of events.entries()) this.remember(stream, id, first + index);
    return this.appended(stream, first + events.length - 1);
  }

  delete(
    stream: string,
    how: 'soft' | 'tombstone',
    expected: ExpectedState,
  ): Awaited<ReturnType<EventStore['delete']>> {
    this.checkWritable(stream);
    const { streams } = this;
    const neverExisted = streams.addresses(stream).length === 0;
    if (!this.isAsExpected(stream, expected) || (how === 'soft' && neverExisted)) return this.conflict(stream);
    const address = how === 'soft' ? streams.truncate(stream, MAX_REVISION) : streams.tombstone(stream);
    return { kind: 'deleted', position: streams.log.position(address) };
  }

  private checkWritable(stream: string): void {
    if (stream === ALL) {
      throw new RiffleError('FORBIDDEN', '$all cannot be appended to or deleted.', { hint: 'Name a stream.' });
    }
    if (stream === '' || stream === '$$') throw new Refusal('badStream', 'A stream needs a name.', 'Name a stream.');
    if (this.streams.isTombstoned(stream)) throw streamDeleted(stream);
  }

  private isAsExpected(stream: string, expected: ExpectedState): boolean {
    const { streams } = this;
    const { length } = streams.addresses(stream);
    switch (expected) {
      case 'any':
        return true;
      case 'noStream':
        return length === 0 || streams.isSoftDeleted(stream);
      case 'streamExists':
        return !streams.isSoftDeleted(stream) && length + streams.addresses(metadataStream(stream)).length > 0;
      default:
        return expected === BigInt(length - 1);
    }
  }

  /** The revision of the batch's last event, if the batch was written before. Only ids are compared. */
  private repeatedUpTo(
    stream: string,
    events: readonly NewEvent[],
    expected: ExpectedState,
  ): number | 'partly' | undefined {
    const [first] = events;
    if (!first) return undefined;
    const holds = this.isAsExpected(stream, expected);
    if (expected === 'any' || expected === 'streamExists') {
      if (!holds || this.recall(stream, first.id) === undefined) return undefined;
      const revisions = events.map(({ id }) => this.recall(stream, id));
      return revisions.includes(undefined) ? 'partly' : revisions.at(-1);
    }
    if (holds) return undefined;
    const start = expected === 'noStream' ? 0 : Number(expected) + 1;
    const addresses = this.streams.addresses(stream);
    const same = events.every(({ id }, index) => {
      const address = addresses[start + index];
      return address !== undefined && this.streams.log.id(address) === id;
    });
    return same ? start + events.length - 1 : undefined;
  }

  private remember(stream: string, id: string, revision: number): void {
    if (this.recent.size === REMEMBERED_IDS) [this.older, this.recent] = [this.recent, new Map()];
    this.recent.set(id + stream, revision);
  }

  private recall(stream: string, id: string): number | undefined {
    return this.recent.get(id + stream) ?? this.older.get(id + stream);
  }

  private appended(stream: string, revision: number): AppendOutcome {
    const address = this.streams.addresses(stream)[revision];
    const position = address === undefined ? undefined : this.streams.log.position(address);
    return { kind: 'appended', revision: BigInt(revision), position };
  }

  private conflict(stream: string): Conflict {
    const { length } = this.streams.addresses(stream);
    return { kind: 'conflict', actual: length === 0 ? undefined : BigInt(length - 1) };
  }
}
