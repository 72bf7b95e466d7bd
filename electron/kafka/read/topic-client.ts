import { RiffleError } from '../../../shared/errors.ts';
import type { ReadListener } from '../../sources/source.ts';
import { pause } from '../../system/signals.ts';
import { backoffMillis } from '../client/backoff.ts';
import type { Broker, Cluster, Leaders } from '../client/cluster.ts';
import { LEADER_NOT_AVAILABLE, NO_ERROR, partitionFailure, TopicGone, TransientError } from '../client/failures.ts';
import { type Isolation, listOffsetsRequest } from '../client/requests.ts';
import type { Bandwidth } from './bandwidth.ts';
import { Losses } from './losses.ts';

/** What ListOffsets takes in place of a time. */
export const EARLIEST = -2;
export const LATEST = -1;

interface Found {
  readonly offset: bigint;
  readonly time: number;
}

export interface TopicContext {
  readonly name: string;
  /** That of the topic which an earlier read began on, where this one repeats it. */
  readonly id?: string;
  readonly cluster: Cluster;
  readonly bandwidth: Bandwidth;
  readonly listener: ReadListener | undefined;
  /** How long failures that may pass are put up with. */
  readonly patienceMillis: number;
  /** As `ReadRequest.partial`. */
  readonly partial?: boolean;
  readonly signal: AbortSignal;
}

/** One read's view of its topic: who leads the partitions, and where their offsets stand. */
export class TopicClient {
  readonly context: TopicContext;
  readonly losses: Losses;
  /** Fixed by the first answer, where the cluster has such ids. */
  id: string | undefined;
  leaders: Leaders = new Map();

  private constructor(context: TopicContext) {
    this.context = context;
    this.losses = new Losses(context.name, context.listener);
    this.id = context.id;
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
    const { cluster, name } = this.context;
    const { id, leaders } = await cluster.describe(name, signal).catch((error: unknown) => {
      const isGone = this.leaders.size > 0 && error instanceof RiffleError && error.code === 'UNKNOWN_TOPIC';
      throw isGone ? new TopicGone(name, { madeAnew: false }) : error;
    });
    if (this.id && id && id !== this.id) throw new TopicGone(name, { madeAnew: true });
    this.id ??= id;
    this.leaders = leaders;
  }

  get partitions(): number[] {
    return [...this.leaders.keys()].sort((a, b) => a - b);
  }

  /** Looks up each partition's first offset at or after `time`, which is -1 if it has none. */
  async offsets(...lookUp: Parameters<TopicClient['lookUp']>): Promise<(partition: number) => bigint> {
    const found = await this.lookUp(...lookUp);
    return (partition) => found.get(partition)?.offset ?? -1n;
  }

  /** With `problems`, the partitions that fail in a way that may pass are set aside there, as long as one is left. */
  async lookUp(
    partitions: readonly number[],
    time: number,
    isolation: Isolation,
    signal: AbortSignal,
    problems?: Map<number, RiffleError>,
  ): Promise<Map<number, Found>> {
    const { cluster, name } = this.context;
    const asked = partitions.filter((partition) => !problems?.has(partition));
    const byLeader = new Map<Broker, number[]>();
    for (const partition of asked) {
      const leader = this.leaders.get(partition);
      if (!leader) continue;
      const led = byLeader.get(leader) ?? [];
      led.push(partition);
      byLeader.set(leader, led);
    }
    const found = new Map<number, Found>();
    const failures = new Map<number, unknown>();
    await Promise.all(
      [...byLeader].map(async ([leader, led]) => {
        try {
          for (const reply of await cluster.send(leader, listOffsetsRequest(name, led, time, isolation), signal)) {
            const { partition, errorCode, offset, timestamp } = reply;
            if (errorCode === NO_ERROR) found.set(partition, { offset, time: timestamp });
            else failures.set(partition, partitionFailure(errorCode, name, partition));
          }
        } catch (error) {
          for (const partition of led) failures.set(partition, error);
        }
      }),
    );
    for (const partition of asked.filter((each) => !found.has(each))) {
      const error = failures.get(partition) ?? partitionFailure(LEADER_NOT_AVAILABLE, name, partition);
      if (!problems || found.size === 0 || !(error instanceof TransientError)) throw error;
      problems.set(partition, error);
    }
    return found;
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
    const hint = error.code === 'UNREACHABLE' ? 'Check the cluster and the network, then try again.' : error.hint;
    throw new RiffleError(error.code, message, { hint });
  }
}
