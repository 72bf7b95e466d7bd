import type { JoinWindow } from '../../../../shared/ksql/check/joins.ts';
import type { Identity } from '../../../../shared/values/compare.ts';
import { Undecodable } from '../../../serdes/undecodable.ts';
import { ABSENT } from '../../../sources/record-batch.ts';
import { ChunkedList } from '../../chunked-list.ts';
import { Heap } from '../../heap.ts';
import type { Runtime } from '../../runtime.ts';
import type { Moment } from '../rows.ts';
import { sizeOfTuple, type Tuple } from '../tuples.ts';
import { type Join, type JoinContext, opposite, type Side } from './join.ts';

const ENTRY_BYTES = 200;

interface Entry {
  readonly side: Side;
  readonly key: Identity;
  readonly tuple: Tuple;
  readonly time: number;
  readonly arrival: number;
  matched: boolean;
}

function isEarlier(one: Entry, other: Entry): boolean {
  return one.time < other.time || (one.time === other.time && one.arrival < other.arrival);
}

/** The recent records of one side. As in Kafka Streams, they expire by the latest time on their own side. */
class RecentRecords {
  private readonly context: JoinContext;
  private readonly retentionMs: number;
  /** Each key's entries in time order. */
  private readonly timelines = new Map<Identity, ChunkedList<Entry>>();
  private readonly expiring = new Heap<Entry>(isEarlier);
  private latest = Number.NEGATIVE_INFINITY;

  constructor(context: JoinContext, retentionMs: number) {
    this.context = context;
    this.retentionMs = retentionMs;
  }

  /** From `from` to `to`, both included. */
  between(key: Identity, from: number, to: number): Entry[] {
    const timeline = this.timelines.get(key);
    if (!timeline) return [];
    return timeline.slice(
      timeline.firstPassing(({ time }) => time >= from),
      timeline.firstPassing(({ time }) => time > to),
    );
  }

  /** False for a record that has expired already. */
  add(entry: Entry): boolean {
    this.latest = Math.max(this.latest, entry.time);
    const expired = this.latest - Math.max(1, this.retentionMs);
    if (entry.time <= expired) return false;
    const timeline = this.timelines.get(entry.key) ?? new ChunkedList();
    if (timeline.length === 0) this.timelines.set(entry.key, timeline);
    timeline.insert(
      timeline.firstPassing(({ time }) => time > entry.time),
      entry,
    );
    this.expiring.push(entry);
    this.context.meter.bytes += ENTRY_BYTES + sizeOfTuple(entry.tuple);
    for (let oldest = this.expiring.first; oldest && oldest.time <= expired; oldest = this.expiring.first)
      this.forget(oldest);
    return true;
  }

  private forget({ key, tuple }: Entry): void {
    this.expiring.removeFirst();
    this.context.meter.bytes -= ENTRY_BYTES + sizeOfTuple(tuple);
    const timeline = this.timelines.get(key)!;
    if (timeline.length === 1) this.timelines.delete(key);
    else timeline.remove(0);
  }
}

/** Pairs the records of two streams that share a key and lie within a time of each other. */
export class StreamStreamJoin implements Join {
  private readonly context: JoinContext;
  private readonly window: JoinWindow;
  private readonly runtime: Runtime;
  private readonly recent: Record<Side, RecentRecords>;
  /** Records of a kept side that have no match yet, and wait for their window to close. */
  private readonly waiting: Heap<Entry>;
  private streamTime = Number.NEGATIVE_INFINITY;
  private arrivals = 0;

  constructor(context: JoinContext, window: JoinWindow, runtime: Runtime) {
    const retentionMs = window.beforeMs + window.afterMs + window.graceMs;
    this.context = context;
    this.window = window;
    this.runtime = runtime;
    this.recent = { left: new RecentRecords(context, retentionMs), right: new RecentRecords(context, retentionMs) };
    this.waiting = new Heap(
      (one, other) => (this.closesAt(one) - this.closesAt(other) || one.arrival - other.arrival) < 0,
    );
  }

  push(side: Side, tuple: Tuple): void {
    const { context, window } = this;
    const { time } = tuple;
    if (tuple.deleted) return;
    if (time === ABSENT) throw new Undecodable('The record has no timestamp.');
    const key = context.keyOf[side](tuple);
    const entry = { side, key, tuple, time, arrival: this.arrivals++, matched: false };
    this.streamTime = Math.max(this.streamTime, time);
    this.release(this.streamTime);
    const [back, ahead] = side === 'left' ? [window.beforeMs, window.afterMs] : [window.afterMs, window.beforeMs];
    for (const other of this.recent[opposite(side)].between(key, time - back, time + ahead)) {
      if (!other.matched) context.countUnmatched(other.side, -1);
      entry.matched = true;
      other.matched = true;
      context.emit(side, tuple, other.tuple, Math.max(time, other.time));
    }
    if (key !== null && !this.recent[side].add(entry)) this.runtime.report.counts.late++;
    if (entry.matched) return;
    context.countUnmatched(side, 1);
    if (!context.keeps[side]) return;
    if (window.waits && key !== null && this.closesAt(entry) >= this.streamTime) this.waiting.push(entry);
    else context.emit(side, tuple, undefined, time);
  }

  /** At the end of a range no match can come. A server never gets there, and waits. */
  flush(moment: Moment): void {
    if (moment === 'ended' && !this.runtime.asServer) this.release(Number.POSITIVE_INFINITY);
  }

  private closesAt({ side, time }: Entry): number {
    return time + (side === 'left' ? this.window.afterMs : this.window.beforeMs) + this.window.graceMs;
  }

  private release(now: number): void {
    for (let entry = this.waiting.first; entry && this.closesAt(entry) < now; entry = this.waiting.first) {
      this.waiting.removeFirst();
      if (!entry.matched) this.context.emit(entry.side, entry.tuple, undefined, entry.time);
    }
  }
}
