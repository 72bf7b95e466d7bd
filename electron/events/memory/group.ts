import { crc32 } from 'node:zlib';
import { unlessRefused } from '../../../shared/errors.ts';
import { ALL, linkTarget, original } from '../../../shared/events.ts';
import type { GroupInfo, GroupName, GroupSettings, Verdict } from '../../../shared/subscription-groups.ts';
import { parseValue, textOf } from '../../serdes/json/tree.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import type { EventFilter, EventSelection } from '../store.ts';
import type { Consumer, Message } from './consumer.ts';
import { Cursor } from './cursor.ts';
import { Parked } from './parked.ts';
import { Refusal } from './refusal.ts';
import type { Streams } from './streams.ts';

/** The longest that Node can wait. */
const MAX_DELAY_MS = 2 ** 31 - 1;
const STEP_MS = 10;

export interface GroupHost {
  readonly streams: Streams;
  readonly clock: () => number;
  /** Tells the store that the log has grown. */
  written(): void;
}

function selectionOf({ stream }: GroupName, settings: GroupSettings, filter: EventFilter | undefined): EventSelection {
  const { startFrom: from, resolveLinks } = settings;
  if (stream === ALL && typeof from !== 'bigint') return { from, resolveLinks, filter };
  if (stream !== ALL && typeof from !== 'object') return { stream, from, resolveLinks };
  throw new Refusal('badPosition', 'A group starts at a revision in a stream, and at a position in $all.');
}

/** What the pinned strategies keep with one consumer. */
function pinOf({ read }: Message, strategy: string): string {
  const event = read.event ?? read.link;
  const metadata =
    strategy === 'PinnedByCorrelation'
      ? unlessRefused(() => parseValue(asBuffer(event.metadata).toString()))
      : undefined;
  return textOf(metadata, '$correlationId') ?? linkTarget(event)?.stream ?? event.stream;
}

/** A persistent subscription under one set of settings. An update makes a new one, from this one's checkpoint. */
export class Group {
  readonly name: GroupName;
  private readonly host: GroupHost;
  private readonly settings: GroupSettings;
  private readonly filter: EventFilter | undefined;
  private readonly cursor: Cursor;
  private readonly parked: Parked;
  private readonly consumers: Consumer[] = [];
  private readonly retries = new Set<Message>();
  /** Read from the source, and waiting for a free slot. */
  private fresh: Message | undefined;
  /** The index below which all is settled, as last recorded. */
  private checkpoint: number | undefined;
  private checkpointTime: number;
  private readonly start: number;
  private timer: NodeJS.Timeout | undefined;

  constructor(host: GroupHost, name: GroupName, settings: GroupSettings, filter?: EventFilter, checkpoint?: number) {
    this.host = host;
    this.name = { stream: name.stream, group: name.group };
    this.settings = settings;
    this.filter = filter;
    this.cursor = new Cursor(host.streams, selectionOf(name, settings, filter), 'before');
    this.cursor.index = checkpoint ?? this.cursor.index;
    this.start = this.cursor.index;
    this.checkpoint = checkpoint;
    this.checkpointTime = host.clock();
    this.parked = new Parked(host.streams, name);
  }

  updated(settings = this.settings): Group {
    this.advance();
    const next = new Group(this.host, this.name, settings, this.filter, this.checkpoint);
    // Replayed events have left the parked stream, and lie below the checkpoint: nothing else would bring them back.
    for (const message of this.unsettled()) if (message.index === undefined) next.retries.add(message);
    return next;
  }

  join(consumer: Consumer): void {
    const { maxSubscribers } = this.settings;
    if (maxSubscribers > 0 && this.consumers.length >= maxSubscribers) {
      throw new Refusal(
        'tooManySubscribers',
        `The group "${this.name.group}" has as many consumers as it allows (${maxSubscribers}).`,
        'Stop one of them, or raise the limit in its settings.',
      );
    }
    this.consumers.push(consumer);
    this.advance();
  }

  leave(consumer: Consumer): void {
    if (!this.consumers.includes(consumer)) return;
    this.consumers.splice(this.consumers.indexOf(consumer), 1);
    for (const message of consumer.inFlight.keys()) {
      consumer.release(message);
      this.retries.add({ ...message, retryCount: message.retryCount + 1 });
    }
    this.advance();
  }

  dropConsumers(reason: Error): void {
    clearTimeout(this.timer);
    for (const consumer of this.consumers.splice(0)) consumer.drop(reason);
  }

  settle(consumer: Consumer, ids: readonly string[], verdict: Verdict, reason = ''): void {
    if (!this.consumers.includes(consumer)) return;
    const named = new Set(ids);
    const isNamed = ({ read }: Message): boolean => named.has(original(read).id);
    // A late acknowledgement still counts, whoever has the event by now.
    if (verdict === 'ack') for (const message of this.retries) if (isNamed(message)) this.retries.delete(message);
    for (const holder of this.consumers) {
      for (const message of [...holder.inFlight.keys()].filter(isNamed)) {
        holder.release(message);
        if (verdict === 'retry') this.retry(message);
        if (verdict === 'park') this.park(message, `Client explicitly NAK'ed message. Client Reason:\n${reason}`);
      }
    }
    this.advance();
  }

  replay(stopAt: bigint | undefined): void {
    for (const read of this.parked.take(stopAt)) this.retries.add({ read, index: undefined, retryCount: 0 });
    this.host.written();
    this.advance();
  }

  discardParked(): void {
    this.parked.take(undefined);
    this.host.written();
  }

  info(): GroupInfo {
    this.advance();
    const { cursor } = this;
    const consumers = this.consumers.map(({ identity, inFlight, availableSlots }) => ({
      ...identity,
      inFlight: inFlight.size,
      availableSlots,
    }));
    return {
      ...this.name,
      status: 'Live',
      settings: this.settings,
      lastKnown: cursor.placeOf(cursor.addresses.length - 1),
      checkpoint: this.checkpoint === undefined ? undefined : cursor.placeOf(this.checkpoint - 1),
      inFlight: consumers.reduce((sum, { inFlight }) => sum + inFlight, 0),
      awaitingRetry: this.retries.size,
      parked: this.parked.count,
      consumers,
    };
  }

  /** Does whatever the time, new events or free slots call for. */
  advance(): void {
    const now = this.host.clock();
    const timeout = this.settings.messageTimeoutMs || Infinity;
    for (const consumer of this.consumers) {
      for (const [message, sent] of consumer.inFlight) {
        if (now - sent < timeout) break;
        consumer.release(message);
        this.retry(message);
      }
    }
    let delay = Infinity;
    try {
      if (!this.dispatch(now)) delay = 0;
    } catch (error) {
      // The filter ran out of time. That is for the consumers to hear, and not for whoever appended.
      for (const message of this.consumers.flatMap(({ inFlight }) => [...inFlight.keys()])) this.retries.add(message);
      this.dropConsumers(error as Error);
    }
    this.markCheckpoint(now);
    for (const { inFlight } of this.consumers) {
      const [oldest = Infinity] = inFlight.values();
      delay = Math.min(delay, oldest + timeout - now);
    }
    clearTimeout(this.timer);
    if (delay < Infinity) this.timer = setTimeout(() => this.advance(), Math.min(delay, MAX_DELAY_MS));
  }

  /** Fills the free slots, with retries first. False if it ran out of time. */
  private dispatch(now: number): boolean {
    const { cursor } = this;
    const hasRoom = (): boolean => this.consumers.some(({ availableSlots }) => availableSlots > 0);
    for (const message of this.retries) {
      if (!hasRoom()) return true;
      if (this.offer(message, now)) this.retries.delete(message);
    }
    for (const deadline = performance.now() + STEP_MS; hasRoom(); ) {
      if (this.fresh && !this.offer(this.fresh, now)) return true;
      this.fresh = undefined;
      if (cursor.index >= cursor.addresses.length) return true;
      if (performance.now() > deadline) return false;
      const [read] = cursor.step(1, cursor.addresses.length, 1);
      if (read) this.fresh = { read, index: cursor.index - 1, retryCount: 0 };
    }
    return true;
  }

  private offer(message: Message, now: number): boolean {
    const { consumers } = this;
    const { strategy } = this.settings;
    const consumer = strategy.startsWith('Pinned')
      ? consumers[crc32(pinOf(message, strategy)) % consumers.length]
      : consumers.find(({ availableSlots }) => availableSlots > 0);
    if (!consumer || consumer.availableSlots <= 0) return false;
    consumer.send(message, now);
    if (strategy === 'RoundRobin') consumers.push(...consumers.splice(consumers.indexOf(consumer), 1));
    return true;
  }

  private retry(message: Message): void {
    const { maxRetryCount } = this.settings;
    if (message.retryCount >= maxRetryCount) this.park(message, `Reached retry count of ${maxRetryCount}`);
    else this.retries.add({ ...message, retryCount: message.retryCount + 1 });
  }

  private park({ read }: Message, reason: string): void {
    this.parked.add(read, reason, this.host.clock());
    this.host.written();
  }

  private unsettled(): Message[] {
    const inFlight = this.consumers.flatMap((consumer) => [...consumer.inFlight.keys()]);
    return [...this.retries, ...inFlight, ...(this.fresh ? [this.fresh] : [])];
  }

  private markCheckpoint(now: number): void {
    const { checkpointAfterMs, checkpointLowerBound, checkpointUpperBound } = this.settings;
    const bound = now - this.checkpointTime >= checkpointAfterMs ? checkpointLowerBound : checkpointUpperBound;
    const due = (this.checkpoint ?? this.start) + Math.max(1, bound);
    if (this.cursor.index < due) return;
    const settled = this.unsettled().reduce((low, { index = low }) => Math.min(low, index), this.cursor.index);
    if (settled < due) return;
    this.checkpoint = settled;
    this.checkpointTime = now;
  }
}
