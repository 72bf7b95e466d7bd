import { RiffleError } from '../../../shared/errors.ts';
import type { ReadListener } from '../../sources/source.ts';
import type { Broker, Cluster, Leaders } from '../client/cluster.ts';
import { LEADER_NOT_AVAILABLE, NO_ERROR, partitionFailure, TransientError } from '../client/failures.ts';
import { type Isolation, listOffsetsRequest } from '../client/requests.ts';
import type { Bandwidth } from './bandwidth.ts';
import { backoffMillis, pause } from './waiting.ts';

/** What ListOffsets takes in place of a time. */
export const EARLIEST = -2;
export const LATEST = -1;

export interface TopicContext {
  readonly name: string;
  readonly cluster: Cluster;
  readonly bandwidth: Bandwidth;
  readonly listener: ReadListener | undefined;
  /** How long failures that may pass are put up with. */
  readonly patienceMillis: number;
  readonly signal: AbortSignal;
}

/** One read's view of its topic: who leads the partitions, and where their offsets stand. */
export class TopicClient {
  readonly context: TopicContext;
  leaders: Leaders = new Map();

  private constructor(context: TopicContext) {
    this.context = context;
  }

  static async open(context: TopicContext): Promise<TopicClient> {
    // A cluster that does not answer is most likely a wrong address, and not worth waiting for.
    if (!context.cluster.answering) await context.cluster.metadata([], context.signal);
    const topic = new TopicClient(context);
    await topic.persist(async () => {});
    context.cluster.pin();
    return topic;
  }

  async refreshLeaders(signal: AbortSignal): Promise<void> {
    this.leaders = await this.context.cluster.leaders(this.context.name, signal);
  }

  /** Looks up each partition's first offset at or after `time`, which is -1 if it has none. */
  async offsets(
    partitions: readonly number[],
    time: number,
    isolation: Isolation,
    signal: AbortSignal,
  ): Promise<(partition: number) => bigint> {
    const { cluster, name } = this.context;
    const byLeader = new Map<Broker, number[]>();
    for (const partition of partitions) {
      const leader = this.leaders.get(partition);
      if (!leader) throw partitionFailure(LEADER_NOT_AVAILABLE, name, partition);
      const led = byLeader.get(leader) ?? [];
      led.push(partition);
      byLeader.set(leader, led);
    }
    const replies = await Promise.all(
      [...byLeader].map(([leader, led]) =>
        cluster.send(leader, listOffsetsRequest(name, led, time, isolation), signal),
      ),
    );
    const listed = new Map(replies.flat().map((reply) => [reply.partition, reply]));
    for (const partition of partitions) {
      const errorCode = listed.get(partition)?.errorCode ?? LEADER_NOT_AVAILABLE;
      if (errorCode !== NO_ERROR) throw partitionFailure(errorCode, name, partition);
    }
    return (partition) => listed.get(partition)?.offset ?? -1n;
  }

  /** Repeats a step of a read's start, with fresh leaders, until it succeeds or patience runs out. */
  async persist<Result>(step: () => Promise<Result>): Promise<Result> {
    const { listener, signal } = this.context;
    let failingSince: number | undefined;
    for (;;) {
      try {
        if (failingSince !== undefined || this.leaders.size === 0) await this.refreshLeaders(signal);
        const result = await step();
        if (failingSince !== undefined) listener?.waiting(undefined);
        return result;
      } catch (error) {
        // At the start, an address that has never answered is a wrong setting rather than an outage.
        if (!(error instanceof TransientError) || error.code === 'ADVERTISED_LISTENER') throw error;
        failingSince ??= performance.now();
        this.checkPatience(error, failingSince);
        listener?.waiting(error.message);
        await pause(backoffMillis(performance.now() - failingSince), signal);
      }
    }
  }

  checkPatience(error: RiffleError, failingSince: number): void {
    const { name, patienceMillis } = this.context;
    if (performance.now() - failingSince < patienceMillis) return;
    const message = `Gave up reading "${name}" after trying for ${patienceMillis / 1000} seconds. ${error.message}`;
    const hint = error.code === 'UNREACHABLE' ? 'Check the cluster and the network, then run again.' : error.hint;
    throw new RiffleError(error.code, message, { hint });
  }
}
