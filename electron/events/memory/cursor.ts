import { type LogPosition, printPosition, type ReadEvent } from '../../../shared/events.ts';
import type { EventSelection } from '../store.ts';
import { type Matcher, matcherOf } from './filter.ts';
import { Refusal } from './refusal.ts';
import type { Streams } from './streams.ts';

// One step of a cursor is short, so that main gets its turn between steps.
export const BATCH_EVENTS = 500;
const BATCH_BYTES = 1024 * 1024;
const STEP_EXAMINED = 20_000;
const STEP_MS = 10;

/** A place in a stream or in `$all`. It lies between two events, before the one at `index`. */
export class Cursor {
  index: number;
  private readonly streams: Streams;
  private readonly selection: EventSelection;
  private readonly matches: Matcher;

  /** `side` is the side of the selection's `from` that it starts on. */
  constructor(streams: Streams, selection: EventSelection, side: 'before' | 'after') {
    this.streams = streams;
    this.selection = selection;
    this.matches = matcherOf(selection.stream === undefined ? selection.filter : undefined, streams.log);
    this.index = this.indexOf(selection.from, side);
  }

  get addresses(): readonly number[] {
    const { stream } = this.selection;
    return stream === undefined ? this.streams.log.addresses : this.streams.addresses(stream);
  }

  /** The revision of the event at `index`, or in `$all` its position. */
  placeOf(index: number): bigint | LogPosition | undefined {
    const address = this.addresses[index];
    if (address === undefined) return undefined;
    return this.selection.stream === undefined ? this.streams.log.position(address) : BigInt(index);
  }

  /** Moves one step towards the index `end`, and gives the matches that it passed: at most `count`, and maybe none. */
  step(direction: 1 | -1, end: number, count: number): ReadEvent[] {
    const { addresses, streams } = this;
    const { stream, resolveLinks } = this.selection;
    const first = stream === undefined ? 0 : streams.firstVisible(stream);
    this.index = Math.max(this.index, first);
    if (direction < 0) this.index = Math.min(this.index, addresses.length);
    const left = Math.min(STEP_EXAMINED, direction > 0 ? end - this.index : this.index - Math.max(end, first));
    if (left <= 0 && direction < 0) this.index = end;

    const events: ReadEvent[] = [];
    const most = Math.min(count, BATCH_EVENTS);
    const deadline = performance.now() + STEP_MS;
    for (let examined = 1, bytes = 0; examined <= left && events.length < most && bytes < BATCH_BYTES; examined++) {
      const address = addresses[direction > 0 ? this.index++ : --this.index] as number;
      if (this.matches(address)) {
        const read = streams.read(address, resolveLinks);
        events.push(read);
        bytes += read.event ? read.event.data.length + read.event.metadata.length : 0;
      }
      if (examined % 256 === 0 && performance.now() > deadline) break;
    }
    return events;
  }

  private indexOf(from: EventSelection['from'], side: 'before' | 'after'): number {
    if (from === 'start') return 0;
    const { length } = this.addresses;
    if (from === 'end') return length;
    if (typeof from === 'bigint') return Number(from) + Number(side === 'after');
    const { index, exact } = this.streams.log.locate(from);
    if (exact) return index + Number(side === 'after');
    if (index === 0 || (index === length && side === 'before')) return index;
    throw new Refusal('badPosition', `No event is at ${printPosition(from)}.`, 'Use the position of an event.');
  }
}
