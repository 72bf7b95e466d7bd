import type { ReadEvent } from '../../../shared/events.ts';
import { counted } from '../../../shared/wording.ts';
import type { PartitionState } from '../../sources/source.ts';
import { follow, readResuming } from '../follow.ts';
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
  /** The revision that has to come next in a stream, once that is known. */
  private expected: bigint | undefined;
  private gone = 0;
  private firstGone: bigint | undefined;

  constructor(span: EventSpan, reading: Reading) {
    const { first, offsets } = span;
    this.span = span;
    this.reading = reading;
    this.start = first === 'start' ? offsets.from : first === undefined ? offsets.to : offsetAt(first);
    this.position = this.start;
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
      for await (const batch of readResuming(reader, log.select(first), signal, waiting)) {
        waiting(undefined);
        const within = batch.filter((read) => log.offsetOf(read) < offsets.to);
        yield this.pass(within);
        if (within.length < batch.length) break;
      }
    }
    this.arriveAt(offsets.to);
    this.caughtUp = true;
    if (this.position < offsets.to) this.position = offsets.to;
    yield [];
    if (!live) return;
    this.expected = last === undefined ? undefined : offsetAt(last) + 1n;
    for await (const message of follow(reader, log.select(last ?? 'start'), signal)) {
      waiting(message.kind === 'reconnecting' ? message.reason : undefined);
      if (message.kind === 'events') yield this.pass(message.events);
    }
  }

  /** A stream's revisions have no gaps, so one shows that $maxCount, $maxAge or a deletion has overtaken the read. */
  private arriveAt(offset: bigint): bigint {
    const { expected } = this;
    const { stream } = this.span.log;
    if (stream !== undefined && expected !== undefined && offset > expected) {
      this.gone += Number(offset - expected);
      this.firstGone ??= expected;
      const where = this.gone === 1 ? `revision ${expected}` : `between revisions ${this.firstGone} and ${offset - 1n}`;
      this.reading.missed(
        `${counted(this.gone, 'event')} of "${stream}" had gone before the read got there: ${where}.`,
      );
    }
    return offset;
  }

  private pass(events: readonly ReadEvent[]): readonly ReadEvent[] {
    const { log, offsets } = this.span;
    const [first, last] = [events[0], events.at(-1)];
    if (!first || !last) return events;
    for (const read of events) this.expected = this.arriveAt(log.offsetOf(read)) + 1n;
    this.firstRead ??= log.offsetOf(first);
    this.position = log.offsetOf(last) + 1n;
    return events.filter((read) => log.holds(read) && log.offsetOf(read) >= offsets.from);
  }
}
