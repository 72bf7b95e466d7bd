import type { StampedRecord } from '../../sources/writing.ts';
import type { Broker, Leaders } from '../client/cluster.ts';
import { LEADER_NOT_AVAILABLE, NO_ERROR, TransientError } from '../client/failures.ts';
import { DUPLICATE_SEQUENCE_NUMBER, isTooLarge, recordTooLarge, writeFailure } from '../client/write-failures.ts';
import { type ProducerId, produceRequest } from '../client/write-requests.ts';
import { type Batch, encodeBatch } from './batch.ts';
import { partitionOf } from './partitioner.ts';
import { persist, type WriteContext } from './persist.ts';

/** Just under a broker's default limit. */
const FIRST_BATCH_BYTES = 1_000_000;
const SEQUENCE_WRAP = 2 ** 31;

/** One partition's share of the present write. */
interface Backlog {
  readonly partition: number;
  records: StampedRecord[];
  stored: number;
  /** Of the next record to be stored. */
  sequence: number;
  /** Sent again unchanged until the broker answers for it, as that is how the broker knows a repeat. */
  batch?: Batch;
}

/** Writes to one topic, with one batch in flight for each partition. One `write` must succeed before the next starts. */
export class TopicProducer {
  private readonly context: WriteContext;
  private readonly topic: string;
  private readonly producer: ProducerId;
  /** One for each partition that there was at the start: to use a later one would move keys, and so reorder them. */
  private readonly backlogs: readonly Backlog[];
  private leaders: Leaders;
  private batchBytes = FIRST_BATCH_BYTES;
  private writes = 0;

  constructor(context: WriteContext, topic: string, leaders: Leaders, producer: ProducerId) {
    this.context = context;
    this.topic = topic;
    this.leaders = leaders;
    this.producer = producer;
    this.backlogs = Array.from(leaders, (_, partition) => ({ partition, records: [], stored: 0, sequence: 0 }));
  }

  async write(records: readonly StampedRecord[]): Promise<void> {
    const { context, topic, backlogs } = this;
    const keyless = this.writes++ % backlogs.length;
    for (const record of records) {
      backlogs[record.key ? partitionOf(record.key, backlogs.length) : keyless]?.records.push(record);
    }
    const unfinished = (): Backlog[] => backlogs.filter((backlog) => backlog.stored < backlog.records.length);
    while (unfinished().length > 0) {
      await persist(context, topic, async (retrying) => {
        if (retrying) this.leaders = await context.cluster.leaders(topic, context.signal);
        await this.sendRound(unfinished());
      });
    }
    for (const backlog of backlogs) Object.assign(backlog, { records: [], stored: 0 });
  }

  private async sendRound(backlogs: readonly Backlog[]): Promise<void> {
    const leaderOf = ({ partition }: Backlog): Broker | undefined => this.leaders.get(partition);
    const sends = [...new Set(backlogs.map(leaderOf))].map((leader) =>
      this.send(
        leader,
        backlogs.filter((backlog) => leaderOf(backlog) === leader),
      ).catch((error: unknown) => [error]),
    );
    // Every request has ended by now, so none can overlap its own retry.
    const failures = (await Promise.all(sends)).flat();
    if (failures.length > 0) throw failures.find((failure) => !(failure instanceof TransientError)) ?? failures[0];
  }

  /** Gives the failures of single partitions. */
  private async send(leader: Broker | undefined, backlogs: readonly Backlog[]): Promise<Error[]> {
    const { context, topic, producer } = this;
    const batches = backlogs.map((backlog) => {
      const { partition, records, stored, sequence } = backlog;
      backlog.batch ??= encodeBatch(records, stored, this.batchBytes, { producer, sequence });
      return { backlog, partition, ...backlog.batch };
    });
    const codes = leader && (await context.cluster.send(leader, produceRequest(topic, batches), context.signal));
    return batches.flatMap((sent) => this.settle(sent.backlog, sent, codes?.get(sent.partition)) ?? []);
  }

  private settle(backlog: Backlog, { bytes, count }: Batch, code = LEADER_NOT_AVAILABLE): Error | undefined {
    if (code === NO_ERROR || code === DUPLICATE_SEQUENCE_NUMBER) {
      backlog.stored += count;
      backlog.sequence = (backlog.sequence + count) % SEQUENCE_WRAP;
    } else if (isTooLarge(code)) {
      if (count === 1) return recordTooLarge(this.topic, bytes.length);
      // Finding the limit by trial needs no right to read the topic's settings.
      this.batchBytes = Math.min(this.batchBytes, bytes.length / 2);
    } else {
      return writeFailure(code, `write to "${this.topic}"`);
    }
    backlog.batch = undefined;
    return undefined;
  }
}
