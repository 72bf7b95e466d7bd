import type { LogPosition } from './events.ts';

/** Names a persistent subscription. `stream` may be `$all`. */
export interface GroupName {
  readonly stream: string;
  readonly group: string;
}

export interface GroupSettings {
  /** Inclusive, and ignored once the group has a checkpoint. */
  readonly startFrom: 'start' | 'end' | bigint | LogPosition;
  readonly resolveLinks: boolean;
  readonly extraStatistics: boolean;
  readonly messageTimeoutMs: number;
  readonly maxRetryCount: number;
  readonly checkpointAfterMs: number;
  readonly checkpointLowerBound: number;
  readonly checkpointUpperBound: number;
  readonly liveBufferSize: number;
  readonly historyBufferSize: number;
  readonly readBatchSize: number;
  /** 0 for no limit. */
  readonly maxSubscribers: number;
  /** RoundRobin, DispatchToSingle, Pinned or PinnedByCorrelation, or whatever else a server reports. */
  readonly strategy: string;
}

export const DEFAULT_GROUP_SETTINGS: GroupSettings = {
  startFrom: 'end',
  resolveLinks: false,
  extraStatistics: false,
  messageTimeoutMs: 30_000,
  maxRetryCount: 10,
  checkpointAfterMs: 2000,
  checkpointLowerBound: 10,
  checkpointUpperBound: 1000,
  liveBufferSize: 500,
  historyBufferSize: 500,
  readBatchSize: 20,
  maxSubscribers: 0,
  strategy: 'RoundRobin',
};

export interface GroupInfo extends GroupName {
  readonly status: string;
  readonly settings: GroupSettings;
  /** Revisions on a stream, and positions on `$all`. */
  readonly lastKnown: bigint | LogPosition | undefined;
  readonly checkpoint: bigint | LogPosition | undefined;
  readonly inFlight: number;
  readonly awaitingRetry: number;
  readonly parked: number;
  readonly consumers: readonly {
    readonly name: string;
    readonly from: string;
    readonly username: string;
    readonly inFlight: number;
    readonly availableSlots: number;
  }[];
}

export type Verdict = 'ack' | 'retry' | 'park' | 'skip';

/** Holds a link to each of the group's parked events. */
export function parkedStream({ stream, group }: GroupName): string {
  return `$persistentsubscription-${stream}::${group}-parked`;
}
