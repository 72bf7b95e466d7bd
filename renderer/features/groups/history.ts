import { type GroupPartition, partitionKey } from '../../../shared/admin.ts';

export const SAMPLE_MS = 2000;
/** Longer than the default pause between commits: 5 seconds in Kafka's consumers, 30 in Streams and 60 in Connect. */
export const STUCK_MS = 65_000;
const KEPT_MS = 60 * 60_000;
const MAX_TOPIC_LINES = 6;

interface Sample {
  readonly time: number;
  /** Null where the lag of some partition is unknown: a sum without it would draw a recovery that never happened. */
  readonly lagByTopic: ReadonlyMap<string, number | null>;
}

/** What has been seen of one group while it was watched. */
export interface History {
  readonly samples: readonly Sample[];
  /** For each partition with lag, by `partitionKey`: since when its offset has stood with that lag. */
  readonly standing: ReadonlyMap<string, { readonly committed?: string; readonly since: number }>;
}

export const NO_HISTORY: History = { samples: [], standing: new Map() };

export function withSample(history: History, partitions: readonly GroupPartition[], time: number): History {
  const lagByTopic = new Map<string, number | null>();
  const standing = new Map<string, { committed?: string; since: number }>();
  for (const row of partitions) {
    const { topic, committed, lag, problem } = row;
    const sum = lagByTopic.get(topic);
    if (problem || sum === null) lagByTopic.set(topic, null);
    else if (lag) lagByTopic.set(topic, (sum ?? 0) + lag.count);

    if (!lag?.count || lag.unsure) continue;
    const before = history.standing.get(partitionKey(row));
    standing.set(partitionKey(row), before && before.committed === committed ? before : { committed, since: time });
  }
  return { ...withLags(history, lagByTopic, time), standing };
}

export function withLags(history: History, lagByTopic: Sample['lagByTopic'], time: number): History {
  const samples = history.samples.filter((sample) => sample.time > time - KEPT_MS && sample.time < time);
  return { ...history, samples: [...samples, { time, lagByTopic }] };
}

/** As of the last sample, and 0 for a partition without lag. */
export function standingMs({ samples, standing }: History, row: GroupPartition): number {
  const now = samples.at(-1)?.time ?? 0;
  return now - (standing.get(partitionKey(row))?.since ?? now);
}

interface LagSeries {
  readonly times: readonly number[];
  readonly series: readonly { readonly label: string; readonly values: readonly (number | null)[] }[];
}

/** The total and, where there are several topics, those that lag most. */
export function lagSeries({ samples }: History): LagSeries {
  const latest = [...(samples.at(-1)?.lagByTopic ?? [])].sort(([, a], [, b]) => (b ?? 0) - (a ?? 0));
  const topics = latest.length > 1 ? latest.slice(0, MAX_TOPIC_LINES).map(([topic]) => topic) : [];
  const total = ({ lagByTopic }: Sample): number | null => {
    const lags = [...lagByTopic.values()];
    return lags.length === 0 || lags.includes(null) ? null : lags.reduce((sum: number, lag) => sum + (lag ?? 0), 0);
  };
  return {
    times: samples.map(({ time }) => time),
    series: [
      { label: 'Total lag', values: samples.map(total) },
      ...topics
        .sort()
        .map((topic) => ({ label: topic, values: samples.map((each) => each.lagByTopic.get(topic) ?? null) })),
    ],
  };
}
