import { Changes } from '../../system/changes.ts';
import { anySignal, pause } from '../../system/signals.ts';
import { formatAddress } from '../client/address.ts';
import { backoffMillis } from '../client/backoff.ts';
import type { Broker } from '../client/cluster.ts';
import {
  LEADER_NOT_AVAILABLE,
  NO_ERROR,
  OFFSET_OUT_OF_RANGE,
  partitionFailure,
  TopicGone,
  TransientError,
} from '../client/failures.ts';
import { hold } from '../client/reply-buffers.ts';
import { type FetchReply, fetchRequest } from '../client/requests.ts';
import { Cursor, type Failure } from './cursor.ts';
import {
  FIRST_FETCH_BYTES,
  MAX_QUEUED_BYTES,
  nextFetchBytes,
  partitionFetchBytes,
  partitionShare,
} from './fetch-sizes.ts';
import type { ReadPlan } from './span.ts';
import { EARLIEST, LATEST, type TopicClient } from './topic-client.ts';

const LONG_POLL_MILLIS = 500;
/** While a partition sits a fetch out, the others' long poll would keep it waiting; these bound a shorter one. */
const MIN_SHORT_POLL_MILLIS = 2;
const MAX_SHORT_POLL_MILLIS = 100;
/** A busy topic would otherwise be fetched once for each batch that is written to it, at a cost to both ends. */
const CAUGHT_UP_FETCH_MILLIS = 10;
const NEW_PARTITION_CHECK_MILLIS = 3_000;
/** A reply may ask for a pause of weeks. A broker that means it will ask again. */
const MAX_THROTTLE_MILLIS = 30_000;

const keyOf = ({ nodeId, address }: Broker): string => `${nodeId}@${formatAddress(address)}`;

/** Keeps a read's cursors supplied: one loop of fetches for each broker, and one that follows the leaders. */
export class Fetcher {
  readonly cursors: Cursor[];
  /** The partitions that have no cursor yet, because they have been out of reach from the start. */
  readonly unreached = new Map<number, Failure>();
  readonly changes = new Changes();
  /** Aborted once the read has ended, with its failure as the reason. */
  readonly signal: AbortSignal;
  paused: ReadonlySet<number> = new Set();
  /** What the read fails with, once it has delivered all that was fetched. */
  gone: TopicGone | undefined;

  private readonly topic: TopicClient;
  private readonly live: ReadPlan['live'];
  private readonly ending = new AbortController();
  /** The brokers that have a loop. Cursors refer to these very objects. */
  private readonly brokers = new Map<string, Broker>();
  private replies = 0;
  private waitingReason: string | undefined;

  constructor(topic: TopicClient, { spans, live, unreached }: ReadPlan) {
    this.topic = topic;
    this.live = live;
    this.cursors = spans.map((span) => new Cursor(topic.context.name, span, live));
    this.signal = anySignal(topic.context.signal, this.ending.signal);
    this.signal.addEventListener('abort', () => this.changes.notify(), { once: true });
    for (const [partition, error] of unreached?.problems ?? [])
      this.unreached.set(partition, { error, since: performance.now() });
    this.run(() => this.followLeaders());
    if (unreached) this.run(() => this.reachTheRest(unreached.plan));
  }

  stop(reason?: unknown): void {
    this.ending.abort(reason);
  }

  /** A partial read keeps trying its failing partitions for as long as it has others to read. */
  checkPatience(): void {
    if (this.cursors.some((cursor) => cursor.hasBatch || !(cursor.finished || cursor.failure))) return;
    for (const { error, since } of this.failures()) this.topic.checkPatience(error, since);
  }

  private failures(): Failure[] {
    return [...this.cursors.flatMap(({ failure }) => failure ?? []), ...this.unreached.values()];
  }

  private run(loop: () => Promise<void>): void {
    loop()
      .catch((error: unknown) => {
        if (!(error instanceof TopicGone)) throw error;
        this.abandon(error);
      })
      .catch((error: unknown) => this.stop(error));
  }

  private abandon(gone: TopicGone): void {
    if (this.gone) return;
    this.gone = gone;
    const { losses, context } = this.topic;
    if (this.live)
      losses.remark('latest', `Records written to "${context.name}" just before its deletion may be missing.`);
    for (const partition of this.unreached.keys())
      losses.remark(`unreached ${partition}`, `Partition ${partition} of "${context.name}" was never reached.`);
    this.unreached.clear();
    for (const cursor of this.cursors) losses.addDeleted(cursor.abandon());
    this.announce();
  }

  private async followLeaders(): Promise<void> {
    for (;;) {
      this.assignLeaders();
      await this.untilLeadersAreStale();
      try {
        await this.topic.refreshLeaders(this.signal);
      } catch (error) {
        // The leaders last known are tried again, and their cursors report the outage.
        if (!(error instanceof TransientError)) throw error;
      }
      this.addNewPartitions();
    }
  }

  private async reachTheRest(plan: (partitions: readonly number[]) => Promise<ReadPlan>): Promise<void> {
    for (const since = performance.now(); this.unreached.size > 0; ) {
      await pause(backoffMillis(performance.now() - since), this.signal);
      try {
        await this.topic.refreshLeaders(this.signal);
        for (const span of (await plan([...this.unreached.keys()])).spans) {
          this.cursors.push(new Cursor(this.topic.context.name, span, this.live));
          this.unreached.delete(span.partition);
        }
        this.assignLeaders();
      } catch (error) {
        if (!(error instanceof TransientError)) throw error;
      }
    }
  }

  private async untilLeadersAreStale(): Promise<void> {
    const due = performance.now() + NEW_PARTITION_CHECK_MILLIS;
    while (!this.live || performance.now() < due) {
      this.signal.throwIfAborted();
      const failure = this.cursors.find((cursor) => !cursor.leader && cursor.failure)?.failure;
      if (failure) return pause(backoffMillis(performance.now() - failure.since), this.signal);
      await this.changes.next(this.live && due - performance.now());
    }
  }

  private addNewPartitions(): void {
    const known = new Set(this.cursors.map(({ partition }) => partition));
    for (const partition of this.topic.leaders.keys()) {
      const span = known.has(partition) || this.unreached.has(partition) ? undefined : this.live?.spanOf(partition);
      if (span) this.cursors.push(new Cursor(this.topic.context.name, span, this.live));
    }
  }

  /** A broker that has lost the lead goes on answering as a follower, with no error, however far it falls behind. */
  private handOver(broker: Broker): void {
    const moved = this.cursors.filter(
      ({ leader, partition }) =>
        leader === broker && (this.topic.leaders.get(partition) ?? broker).nodeId !== broker.nodeId,
    );
    for (const cursor of moved) cursor.leader = undefined;
    if (moved.length > 0) this.assignLeaders();
  }

  /** A cursor loses its leader only between that one's fetches, so it is never in two loops at once. */
  private assignLeaders(): void {
    const added: Broker[] = [];
    for (const cursor of this.cursors) {
      if (cursor.leader || cursor.finished) continue;
      const leader = this.topic.leaders.get(cursor.partition);
      if (!leader) {
        this.fail(cursor, partitionFailure(LEADER_NOT_AVAILABLE, this.topic.context.name, cursor.partition));
        continue;
      }
      if (!this.brokers.has(keyOf(leader))) {
        this.brokers.set(keyOf(leader), leader);
        added.push(leader);
      }
      cursor.leader = this.brokers.get(keyOf(leader));
    }
    for (const broker of added) this.run(() => this.fetchFrom(broker));
    this.announce();
  }

  private async fetchFrom(broker: Broker): Promise<void> {
    const { bandwidth } = this.topic.context;
    let fetchBytes = FIRST_FETCH_BYTES;
    let shortPoll = MIN_SHORT_POLL_MILLIS;
    for (;;) {
      await bandwidth.ready(this.signal);
      this.signal.throwIfAborted();
      this.handOver(broker);
      const led = this.cursors.filter((cursor) => cursor.leader === broker && !cursor.finished);
      const hungry = this.withRoom(led);
      if (hungry.length === 0) {
        await this.changes.next();
        continue;
      }
      const maxWaitTime = hungry.length === led.length ? LONG_POLL_MILLIS : shortPoll;
      const askedAt = performance.now();
      const gotBytes = await this.fetch(broker, hungry, Math.min(fetchBytes, bandwidth.largestFetch), maxWaitTime);
      if (gotBytes) fetchBytes = nextFetchBytes(fetchBytes);
      shortPoll = gotBytes ? MIN_SHORT_POLL_MILLIS : Math.min(shortPoll * 2, MAX_SHORT_POLL_MILLIS);
      this.announce();
      const early = askedAt + CAUGHT_UP_FETCH_MILLIS - performance.now();
      if (this.live && gotBytes && early > 0 && !led.some(({ behind }) => behind)) await pause(early, this.signal);
    }
  }

  /** Only the first partition of a fetch is sure to get a batch, however large, so each takes its turn at the front. */
  private withRoom(cursors: readonly Cursor[]): Cursor[] {
    const isWanted = (cursor: Cursor): boolean => !this.paused.has(cursor.partition);
    const queued = this.cursors.reduce((sum, cursor) => sum + (isWanted(cursor) ? cursor.queuedBytes : 0), 0);
    if (queued >= MAX_QUEUED_BYTES) return [];
    const share = partitionShare(this.cursors.length);
    const hungry = cursors.filter((cursor) => isWanted(cursor) && cursor.queuedBytes < share);
    // A fetch has one isolation for all its partitions.
    const committed = hungry.filter(({ isolation }) => isolation === 'committed');
    return (committed.length > 0 ? committed : hungry).sort((a, b) => a.servedAt - b.servedAt);
  }

  /** True if any cursor moved. */
  private async fetch(broker: Broker, cursors: Cursor[], maxBytes: number, maxWaitTime: number): Promise<boolean> {
    const { bandwidth, cluster, name } = this.topic.context;
    const share = partitionShare(this.cursors.length);
    const largestBatch = this.cursors.reduce((largest, cursor) => Math.max(largest, cursor.largestBatch), 0);
    const each = partitionFetchBytes(maxBytes, cursors.length, share, largestBatch);
    const partitions = cursors.map(({ partition, position }) => ({ partition, fetchOffset: position, maxBytes: each }));
    const owed = cursors.filter((cursor) => cursor.behind);
    let reply: FetchReply;
    try {
      const request = fetchRequest({
        topic: name,
        topicId: this.topic.id,
        partitions,
        maxBytes,
        maxWaitTime,
        isolation: cursors[0]?.isolation,
      });
      reply = await cluster.send(broker, request, this.signal);
    } catch (error) {
      for (const cursor of cursors) this.fail(cursor, error);
      return false;
    }
    bandwidth.spend(reply.size);
    // One partition's records may be read and released before the next one's are queued.
    const releases = reply.partitions.map(({ records }) => hold(records));
    const moved = await this.distribute(reply, cursors, owed);
    for (const release of releases) release();
    if (reply.throttleMillis > 0) {
      this.announce();
      await pause(Math.min(reply.throttleMillis, MAX_THROTTLE_MILLIS), this.signal);
    }
    return moved;
  }

  /** `owed` are the cursors for which the broker was known to have records. */
  private async distribute(reply: FetchReply, cursors: readonly Cursor[], owed: readonly Cursor[]): Promise<boolean> {
    const { name } = this.topic.context;
    const byPartition = new Map(reply.partitions.map((fetched) => [fetched.partition, fetched]));
    const unserved = new Set<Cursor>();
    let moved = false;
    for (const cursor of cursors) {
      const fetched = byPartition.get(cursor.partition);
      const errorCode = fetched?.errorCode ?? reply.errorCode;
      if (errorCode === OFFSET_OUT_OF_RANGE) {
        await this.returnToLog(cursor).catch((error: unknown) => this.fail(cursor, error));
      } else if (errorCode !== NO_ERROR) {
        this.fail(cursor, partitionFailure(errorCode, name, cursor.partition));
      } else if (fetched && (await cursor.accept(fetched))) {
        cursor.servedAt = ++this.replies;
        cursor.failure = undefined;
        moved = true;
      } else {
        unserved.add(cursor);
      }
    }

    // Other partitions may fill a reply, and a throttled one is empty. Otherwise asking again at once would only spin.
    const isExcused = moved || reply.throttleMillis > 0 || unserved.size < cursors.length;
    const stalled = new Set(isExcused ? [] : owed);
    for (const cursor of unserved) {
      if (!stalled.has(cursor)) {
        cursor.failure = undefined;
        continue;
      }
      const message = `The broker sends nothing for partition ${cursor.partition} of "${name}" at offset ${cursor.position}.`;
      this.fail(cursor, new TransientError('UNREACHABLE', message));
    }
    return moved;
  }

  /** The cursor is outside the log: retention has passed it, or the log has been cut back. */
  private async returnToLog(cursor: Cursor): Promise<void> {
    const { partition, position } = cursor;
    const { losses, context } = this.topic;
    const earliest = (await this.topic.offsets([partition], EARLIEST, 'committed', this.signal))(partition);
    const latest = (await this.topic.offsets([partition], LATEST, 'uncommitted', this.signal))(partition);
    if (cursor.finished) return;
    if (position < earliest) {
      losses.addDeleted(cursor.skipTo(earliest));
    } else if (position > latest) {
      losses.remark(
        `cut ${partition}`,
        `The end of partition ${partition} of "${context.name}" went back to offset ${latest} while offset ${position} ` +
          'was being read: the log was cut, or the topic made anew. This result may hold records that are gone, and ' +
          'lack their replacements.',
      );
      cursor.rewind(latest);
    } else {
      throw partitionFailure(OFFSET_OUT_OF_RANGE, context.name, partition);
    }
    cursor.failure = undefined;
  }

  /** Sets the cursor aside until the leaders have been looked up again. Throws if that cannot help. */
  private fail(cursor: Cursor, error: unknown): void {
    if (!(error instanceof TransientError)) throw error;
    if (cursor.finished) return;
    cursor.leader = undefined;
    cursor.failure = { error, since: cursor.failure?.since ?? performance.now() };
    if (!this.topic.context.partial) this.topic.checkPatience(error, cursor.failure.since);
  }

  private announce(): void {
    this.signal.throwIfAborted();
    const reason = this.failures()[0]?.error.message;
    if (reason !== this.waitingReason) this.topic.context.listener?.waiting(reason);
    this.waitingReason = reason;
    this.changes.notify();
  }
}
