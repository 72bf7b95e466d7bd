import { z } from 'zod';
import type { ErrorInfo } from './errors.ts';

// Offsets are text throughout, as they have 64 bits. A `problem` belongs to its own item, and spoils no other.

export interface PartitionDetail {
  readonly partition: number;
  readonly leader?: number;
  readonly replicas: readonly number[];
  readonly inSync: readonly number[];
  readonly offline: readonly number[];
  readonly offsets?: { readonly first: string; readonly lastStable: string; readonly highWatermark: string };
  readonly problem?: string;
}

export interface ConfigEntry {
  readonly name: string;
  /** Null where it is unset or sensitive. */
  readonly value: string | null;
  readonly source: 'topic' | 'broker' | 'default';
  readonly sensitive: boolean;
  /** What would hold without the topic's own setting. */
  readonly inherited?: string;
}

export const newTopicSchema = z.object({
  topic: z.string(),
  /** Like `replicas`, absent for the broker's default. */
  partitions: z.int32().positive().optional(),
  replicas: z.int().positive().max(32_767).optional(),
  configs: z.array(z.tuple([z.string(), z.string()])),
});
export type NewTopic = z.infer<typeof newTopicSchema>;

export interface ListedGroup {
  readonly group: string;
  /** As Kafka names it: Stable, Empty, PreparingRebalance and so on. Brokers before 2.6 do not list it. */
  readonly state?: string;
  /** classic, consumer (KIP-848), share or streams. */
  readonly type: string;
}

export interface Lag {
  readonly count: number;
  /** No record has been seen in the gap yet, so it may hold only markers. */
  readonly unsure: boolean;
  /** Offsets past the last stable one, which no read-committed consumer can have yet. */
  readonly heldBack: number;
}

export interface GroupSummary extends ListedGroup {
  readonly members?: number;
  /** Absent where the group has no commit. With a `problem`, it covers the other partitions. */
  readonly lag?: Lag;
  readonly problem?: string;
}

export interface GroupList {
  readonly groups: readonly GroupSummary[];
  /** One for each broker whose groups are missing. */
  readonly problems: readonly ErrorInfo[];
}

export interface TopicPartition {
  readonly topic: string;
  readonly partition: number;
}

export interface GroupMember {
  readonly memberId: string;
  readonly instanceId?: string;
  readonly clientId: string;
  readonly host: string;
  readonly assignment: readonly TopicPartition[];
}

export interface GroupPartition extends TopicPartition {
  readonly committed?: string;
  readonly first?: string;
  /** Where lag is counted up to. */
  readonly end?: string;
  readonly lag?: Lag;
  /** Where the first record that the group has not read lies, or the search for it stopped. */
  readonly next?: string;
  readonly memberId?: string;
  readonly problem?: string;
}

export interface GroupDetail extends ListedGroup {
  readonly assignor?: string;
  /** Absent where they cannot be known. */
  readonly members?: readonly GroupMember[];
  readonly partitions: readonly GroupPartition[];
  readonly problem?: string;
}

const offset = z.string().regex(/^\d{1,19}$/);
const topicPartition = z.object({ topic: z.string(), partition: z.int32().nonnegative() });

const resetTargetSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['earliest', 'latest']) }),
  z.object({ kind: z.literal('time'), time: z.int().nonnegative() }),
  z.object({ kind: z.literal('offset'), offset }),
  z.object({ kind: z.literal('shift'), by: z.string().regex(/^[+-]?\d{1,19}$/) }),
]);
export type ResetTarget = z.infer<typeof resetTargetSchema>;

export const resetRequestSchema = z.object({
  group: z.string(),
  partitions: z.array(topicPartition).min(1),
  target: resetTargetSchema,
});
export type ResetRequest = z.infer<typeof resetRequestSchema>;

/** `from` is absent where there was no commit. */
export const offsetChangeSchema = topicPartition.extend({ from: offset.optional(), to: offset });
export type OffsetChange = z.infer<typeof offsetChangeSchema>;

/** Without a `to`, the partition is left as it is, and `note` says why. */
export interface ResetRow extends TopicPartition {
  readonly from?: string;
  readonly to?: string;
  readonly lagBefore?: Lag;
  readonly lagAfter?: Lag;
  readonly note?: string;
}

/** No topic's name has a space. */
export function partitionKey({ topic, partition }: TopicPartition): string {
  return `${topic} ${partition}`;
}

export function totalLag(partitions: readonly { readonly lag?: Lag }[]): Lag | undefined {
  const lags = partitions.flatMap(({ lag }) => lag ?? []);
  if (lags.length === 0) return undefined;
  return {
    count: lags.reduce((sum, { count }) => sum + count, 0),
    unsure: lags.some(({ unsure }) => unsure),
    heldBack: lags.reduce((sum, { heldBack }) => sum + heldBack, 0),
  };
}
