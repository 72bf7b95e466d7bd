import { setMaxListeners } from 'node:events';
import { RiffleError } from '../../shared/errors.ts';
import { untilAborted } from '../system/signals.ts';

/** For how long it is taken as known that a registry lacks something. */
export const MISS_MILLIS = 5000;

interface Lookup<Value> {
  readonly result: Promise<Value>;
  readonly abandon: AbortController;
  waiting: number;
  /** Unset while it is in flight. */
  expiresAt?: number;
}

/** Keeps answers that never change, and misses for a moment. A lookup in flight ends when nobody waits for it. */
export class SharedLookups<Value> {
  private readonly lookups = new Map<string, Lookup<Value>>();

  async get(key: string, signal: AbortSignal, fetch: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    signal.throwIfAborted();
    const known = this.lookups.get(key);
    const lookup = known && performance.now() < (known.expiresAt ?? Infinity) ? known : this.start(key, fetch);
    lookup.waiting++;
    try {
      return await untilAborted(lookup.result, signal);
    } finally {
      if (--lookup.waiting === 0 && lookup.expiresAt === undefined) {
        lookup.expiresAt = 0;
        lookup.abandon.abort();
      }
    }
  }

  private start(key: string, fetch: (signal: AbortSignal) => Promise<Value>): Lookup<Value> {
    const abandon = new AbortController();
    setMaxListeners(0, abandon.signal);
    const lookup: Lookup<Value> = { result: fetch(abandon.signal), abandon, waiting: 0 };
    this.lookups.set(key, lookup);
    lookup.result.then(
      () => {
        lookup.expiresAt = Infinity;
      },
      (error: unknown) => {
        const isMiss = error instanceof RiffleError && error.code === 'UNKNOWN_SCHEMA';
        lookup.expiresAt = isMiss ? performance.now() + MISS_MILLIS : 0;
      },
    );
    return lookup;
  }
}
