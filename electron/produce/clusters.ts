import type { TopicPlace } from '../../shared/produce.ts';
import type { Registry } from '../registry/registry.ts';
import type { Destination } from '../sources/destination.ts';

/** What producing needs of the connections. */
export interface Clusters {
  name(connectionId: string): string;
  registry(connectionId: string): Registry | undefined;
  open(place: TopicPlace, signal: AbortSignal): Promise<Destination>;
  /** The write gate's. */
  permit(connectionId: string): AbortSignal | undefined;
}

/** Runs `work` with a signal that aborts with any of `signals`, and at the end, which closes what it opened. */
export async function scoped<Result>(
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  try {
    return await work(AbortSignal.any([ended.signal, ...signals.filter((signal) => signal !== undefined)]));
  } finally {
    ended.abort();
  }
}
