import { ALL, type ReadEvent } from '../../../shared/events.ts';
import type { PartitionState } from '../../sources/source.ts';
import { follow, readResuming } from '../follow.ts';
import { RevisionGaps } from '../revision-gaps.ts';
import { offsetAt } from './log.ts';
import type { EventSpan, Reading } from './span.ts';

/** One reading of a span's events, in order. */
export class SpanRead {
  /** All that was there at the start has been given. */
  caughtUp = false;
  private readonly span: EventSpan;
  private readonly reading: Reading;
  private readonly start: bigint;
  private position: bigint;
  /** A log's first event may lie anywhere, so progress counts from the first that is read. */
  private firstRead: bigint | undefined;
  /** Positions in `$all` show no gap. */
  private readonly gaps: RevisionGaps | undefined;

  constructor(span: EventSpan, reading: Reading) {
    const { first, offsets } = span;
    this.span = span;
    this.reading = reading;
    this.start = first === 'start' ? offsets.from : first === undefined ? offsets.to : offsetAt(first);
    this.position = this.start;
    this.gaps = span.log.stream === undefined ? undefined : new RevisionGaps(span.log.stream, reading.missed);
    if (typeof first === 'bigint') this.expect(first);
  }

  get state(): PartitionState {
    return { partition: 0, start: this.start, position: this.position, end: this.span.offsets.to };
  }

  get fraction(): number {
    if (this.caughtUp) return 1;
    const { firstRead, position } = this;
    return firstRead === undefined ? 0 : Number(position - firstRead) / Number(this.span.offsets.to - firstRead);
  }

  /** An empty batch comes as it catches up. */
  async *batches(): AsyncGenerator<readonly ReadEvent[]> {
    const { log, first, last, offsets, live } = this.span;
    const { reader, signal, waiting } = this.reading;
    if (first !== undefined) {
      let isPastEnd = false;
      for await (const batch of readResuming(reader, log.select(first), signal, waiting)) {
        waiting(undefined);
        const within = batch.filter((read) => log.offsetOf(read) < offsets.to);
        yield this.pass(within);
        isPastEnd = within.length < batch.length;
        if (isPastEnd) break;
      }
      // The last event of a filtered read may lie anywhere.
      if (!isPastEnd && this.position < offsets.to && log.name === ALL)
        this.reading.missed(`The server ended its read of ${ALL} before position ${offsets.to - 1n}.`);
    }
    this.gaps?.arriveAt(offsets.to);
    this.caughtUp = true;
    if (this.position < offsets.to) this.position = offsets.to;
    yield [];
    if (!live) return;
    if (last !== undefined) this.expect(offsetAt(last) + 1n);
    for await (const message of follow(reader, log.select(last ?? 'start'), signal)) {
      waiting(message.kind === 'reconnecting' ? message.reason : undefined);
      if (message.kind === 'events') yield this.pass(message.events);
    }
  }

  private expect(revision: bigint): void {
    const { from } = this.span.offsets;
    this.gaps?.expect(revision > from ? revision : from);
  }

  private pass(events: readonly ReadEvent[]): readonly ReadEvent[] {
    const { log, offsets } = this.span;
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last) return events;
    if (this.gaps) for (const read of events) this.gaps.pass(log.offsetOf(read));
    this.firstRead ??= log.offsetOf(first);
    this.position = log.offsetOf(last) + 1n;
    return events.filter((read) => log.holds(read) && log.offsetOf(read) >= offsets.from);
  }
}
