import { setImmediate as nextTurn } from 'node:timers/promises';
import { LIMITS } from '../../../shared/limits.ts';
import { MemoryEventStore } from '../../events/memory/memory-store.ts';
import { addCuriosities } from './curiosities.ts';
import { Feed } from './feed.ts';

const TICK_MS = 250;
const EVENTS_PER_TURN = 200;
/** The other half is for the user's own events. */
const FEED_STOPS_AT = LIMITS.sandboxEvents.max / 2;

/** A store that the feed writes to only when someone looks, with the times at which its events were due. */
export class LiveStore {
  private readonly store: MemoryEventStore;
  private readonly clock: () => number;
  private readonly closing = new AbortController();
  private feed: Feed | undefined;
  private backdated: number | undefined;
  private updating: Promise<void> | undefined;
  private watchers = 0;
  private ticker: NodeJS.Timeout | undefined;

  constructor(clock: () => number) {
    this.clock = clock;
    this.store = new MemoryEventStore({
      clock: () => this.backdated ?? clock(),
      projections: 'on',
      maxAppendSize: 16 * 1024 * 1024,
      // A checkpoint saved in an earlier launch then lies before the first event, and not in the middle of one.
      firstPosition: BigInt(clock()) * 1000n,
    });
  }

  async current(): Promise<MemoryEventStore> {
    this.updating ??= this.update().finally(() => {
      this.updating = undefined;
    });
    await this.updating;
    return this.store;
  }

  /** Keeps the feed going until `signal` aborts. */
  watch(signal: AbortSignal): void {
    if (signal.aborted) return;
    if (this.watchers++ === 0) this.ticker = setInterval(() => void this.current(), TICK_MS).unref();
    signal.addEventListener('abort', () => {
      if (--this.watchers === 0) clearInterval(this.ticker);
    });
  }

  close(): Promise<void> {
    this.closing.abort();
    clearInterval(this.ticker);
    return this.store.close();
  }

  private async update(): Promise<void> {
    const { store } = this;
    const { signal } = this.closing;
    const now = this.clock();
    const isNew = !this.feed;
    this.feed ??= new Feed(now);
    for (let count = 1; store.size < FEED_STOPS_AT && !signal.aborted; count++) {
      const planned = this.feed.next(now);
      if (!planned) break;
      this.backdated = planned.time;
      const appending = store.append(planned.stream, [planned.make()], 'any', signal);
      this.backdated = undefined;
      // The user may have tombstoned the stream, and the rest of the story goes on without it.
      await Promise.allSettled([appending]);
      if (count % EVENTS_PER_TURN === 0) await nextTurn();
    }
    if (isNew && !signal.aborted) await addCuriosities(store);
  }
}
