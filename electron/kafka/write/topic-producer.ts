import type { Lane, PlacedRecord, Producer } from '../../sources/destination.ts';
import { groupBy } from '../../system/collections.ts';
import type { Broker, Leaders } from '../client/cluster.ts';
import { LEADER_NOT_AVAILABLE, NO_ERROR, TransientError } from '../client/failures.ts';
import {
  DUPLICATE_SEQUENCE_NUMBER,
  isTooLarge,
  recordTooLarge,
  UNKNOWN_PRODUCER_ID,
  UNKNOWN_SERVER_ERROR,
  writeFailure,
} from '../client/write-failures.ts';
import { type ProduceReply, type ProducerId, produceRequest } from '../client/write-requests.ts';
import { countFitting, encodeBatch } from './batch.ts';
import { newProducerId } from './controller.ts';
import { checkLogKept, endOffset, findBatch, type LedPartition } from './log-search.ts';
import { persist, type WriteContext } from './persist.ts';

/** Just under a broker's default limit. */
const FIRST_BATCH_BYTES = 1_000_000;
const SEQUENCE_WRAP = 2 ** 31;
const NO_REPLY: ProduceReply = { errorCode: LEADER_NOT_AVAILABLE, offset: -1n };

type OpenLane = { -readonly [Field in keyof Lane]: Lane[Field] };

interface Batch {
  readonly lane: OpenLane;
  readonly partition: number;
  readonly leader: Broker;
  readonly bytes: Buffer;
  /** An earlier copy may be stored, or still on its way. */
  readonly repeated: boolean;
}

/** Waits for all, so that no request can overlap its own retry. */
async function allEnded(steps: readonly Promise<unknown>[]): Promise<unknown[]> {
  return (await Promise.allSettled(steps)).flatMap((outcome) =>
    outcome.status === 'rejected' ? [outcome.reason] : [],
  );
}

function throwWorst(failures: readonly unknown[]): void {
  if (failures.length > 0) throw failures.find((failure) => !(failure instanceof TransientError)) ?? failures[0];
}

/** Writes to one topic, with one batch in flight for each partition. One `write` must succeed before the next starts. */
export class TopicProducer implements Producer {
  private readonly context: WriteContext;
  private readonly topic: string;
  private readonly open: Map<number, OpenLane>;
  private leaders: Leaders;
  private id: ProducerId | undefined;
  private batchBytes = FIRST_BATCH_BYTES;

  private constructor(context: WriteContext, topic: string, leaders: Leaders, saved: readonly Lane[]) {
    this.context = context;
    this.topic = topic;
    this.leaders = leaders;
    this.open = new Map(saved.map((lane) => [lane.partition, { ...lane }]));
  }

  static async start(
    context: WriteContext,
    topic: string,
    leaders: Leaders,
    saved: readonly Lane[] = [],
  ): Promise<TopicProducer> {
    const producer = new TopicProducer(context, topic, leaders, saved);
    await producer.persist(async () => {
      for (const lane of saved) await checkLogKept(context, producer.place(lane.partition), lane);
      await producer.producerId();
    });
    return producer;
  }

  get lanes(): Lane[] {
    return [...this.open.values()].map((lane) => ({ ...lane }));
  }

  async write(records: readonly PlacedRecord[], checkpoint?: () => Promise<void>): Promise<void> {
    const shares = groupBy(records, ({ partition }) => partition);
    const unfinished = (): [number, PlacedRecord[]][] =>
      [...shares].filter(([partition, share]) => (this.open.get(partition)?.stored ?? 0) < share.length);
    while (unfinished().length > 0) await this.persist(() => this.sendRound(unfinished(), checkpoint));
    for (const lane of this.open.values()) lane.stored = 0;
  }

  private persist(step: () => Promise<void>): Promise<void> {
    const { context, topic } = this;
    return persist(context, topic, async (retrying) => {
      if (retrying) this.leaders = await context.cluster.leaders(topic, context.signal);
      await step();
    });
  }

  private async sendRound(shares: [number, PlacedRecord[]][], checkpoint?: () => Promise<void>): Promise<void> {
    const batches: Batch[] = [];
    const failures: unknown[] = [];
    // In turn, as each lookup at once would take a connection of its own.
    for (const [partition, share] of shares) {
      await this.nextBatch(partition, share).then(
        (batch) => batch && batches.push(batch),
        (error: unknown) => failures.push(error),
      );
      if (failures.length > 0) break;
    }
    await checkpoint?.();
    const leaders = [...new Set(batches.map(({ leader }) => leader))];
    const sends = leaders.map((leader) =>
      this.send(
        leader,
        batches.filter((batch) => batch.leader === leader),
      ),
    );
    throwWorst([...failures, ...(await allEnded(sends))]);
  }

  /** Gives none if the batch in flight turns out to be stored. */
  private async nextBatch(partition: number, share: readonly PlacedRecord[]): Promise<Batch | undefined> {
    const place = this.place(partition);
    const lane = this.open.get(partition) ?? (await this.openLane(place));
    const repeated = lane.inFlight > 0;
    if (repeated) {
      const found = await findBatch(this.context, place, lane);
      if (typeof found === 'bigint') return void acknowledge(lane, found);
      if (found === 'unknowable') lane.unverified += lane.inFlight;
    } else {
      lane.inFlight = countFitting(share, lane.stored, this.batchBytes);
    }
    // A repeat has the same id and sequences, which is how the broker knows it should the first arrive late.
    const producer = { id: BigInt(lane.producerId), epoch: lane.epoch };
    const bytes = encodeBatch(share.slice(lane.stored, lane.stored + lane.inFlight), producer, lane.sequence);
    return { ...place, lane, bytes, repeated };
  }

  private async openLane(place: LedPartition): Promise<OpenLane> {
    const { id, epoch } = await this.producerId();
    const { partition } = place;
    const floor = String(await endOffset(this.context, place));
    const lane = {
      partition,
      producerId: String(id),
      epoch,
      sequence: 0,
      floor,
      stored: 0,
      inFlight: 0,
      unverified: 0,
    };
    this.open.set(partition, lane);
    return lane;
  }

  private async send(leader: Broker, batches: readonly Batch[]): Promise<void> {
    const { cluster, signal } = this.context;
    const replies = await cluster.send(leader, produceRequest(this.topic, batches), signal);
    throwWorst(await allEnded(batches.map((batch) => this.settle(batch, replies.get(batch.partition) ?? NO_REPLY))));
  }

  private async settle({ lane, bytes, repeated }: Batch, { errorCode, offset }: ProduceReply): Promise<void> {
    if (errorCode === NO_ERROR || errorCode === DUPLICATE_SEQUENCE_NUMBER) return acknowledge(lane, offset);
    const { inFlight } = lane;
    if (isTooLarge(errorCode)) {
      lane.inFlight = 0;
      if (inFlight === 1) throw recordTooLarge(this.topic, bytes.length);
      // Finding the limit by trial needs no right to read the topic's settings.
      this.batchBytes = Math.min(this.batchBytes, bytes.length / 2);
    } else if (errorCode === UNKNOWN_PRODUCER_ID && lane.sequence > 0) {
      const { id, epoch } = await newProducerId(this.context, this.topic);
      Object.assign(lane, { producerId: String(id), epoch, sequence: 0, inFlight: 0 });
    } else {
      const failure = writeFailure(errorCode, `write to "${this.topic}"`);
      const mayBeStored = repeated || failure instanceof TransientError || errorCode === UNKNOWN_SERVER_ERROR;
      if (!mayBeStored) lane.inFlight = 0;
      throw failure;
    }
  }

  private async producerId(): Promise<ProducerId> {
    this.id ??= await newProducerId(this.context, this.topic);
    return this.id;
  }

  private place(partition: number): LedPartition {
    const leader = this.leaders.get(partition);
    if (!leader) throw writeFailure(LEADER_NOT_AVAILABLE, `write to partition ${partition} of "${this.topic}"`);
    return { topic: this.topic, partition, leader };
  }
}

/** `offset` is the batch's first, or -1 from an old broker that has dropped a repeat. */
function acknowledge(lane: OpenLane, offset: bigint): void {
  lane.floor = String((offset < 0n ? BigInt(lane.floor) : offset) + BigInt(lane.inFlight));
  lane.sequence = (lane.sequence + lane.inFlight) % SEQUENCE_WRAP;
  lane.stored += lane.inFlight;
  lane.inFlight = 0;
}
