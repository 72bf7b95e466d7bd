import { scoped } from '../system/signals.ts';

export interface Patience {
  /** For how long a server may show no sign of life. */
  readonly millis: number;
  /** Told why once the silence is suspect, and `undefined` if the server is heard again. */
  readonly waiting?: (reason: string | undefined) => void;
}

interface Watched extends Patience {
  readonly server: string;
  /** Resolves if a server whose reply may rightly be silent answers something else. */
  readonly probe?: (signal: AbortSignal) => Promise<unknown>;
  giveUp(): void;
}

const TICK_MILLIS = 5_000;
const PROBE_AFTER_MILLIS = 10_000;
const SUSPECT_AFTER_MILLIS = 20_000;

/**
 * Times a server's silence while it is waited for, so a slow reader is never taken for a dead server. It counts ticks
 * and reads no clock, as a computer that has slept has not been listening.
 */
export class SilenceWatch {
  private readonly watched: Watched;
  private readonly ended = new AbortController();
  private readonly timer = setInterval(() => this.tick(), TICK_MILLIS).unref();
  private isAwaited = false;
  private silentMillis = 0;

  constructor(watched: Watched) {
    this.watched = watched;
  }

  /** `next` resolves when the server is heard. */
  async until<Result>(next: Promise<Result>): Promise<Result> {
    this.isAwaited = true;
    this.timer.refresh();
    const result = await next;
    this.isAwaited = false;
    this.hear();
    return result;
  }

  end(): void {
    this.ended.abort();
    clearInterval(this.timer);
  }

  private hear(): void {
    if (this.ended.signal.aborted) return;
    if (this.silentMillis >= SUSPECT_AFTER_MILLIS) this.watched.waiting?.(undefined);
    this.silentMillis = 0;
  }

  private tick(): void {
    if (!this.isAwaited) return;
    const { server, millis, waiting, probe } = this.watched;
    this.silentMillis += TICK_MILLIS;
    if (this.silentMillis >= millis) {
      this.end();
      this.watched.giveUp();
      return;
    }
    if (this.silentMillis === SUSPECT_AFTER_MILLIS)
      waiting?.(`${server} has gone silent. Riffle gives up on it after ${millis / 1000} seconds of that.`);
    if (!probe || this.silentMillis % PROBE_AFTER_MILLIS !== 0) return;
    scoped([this.ended.signal], probe).then(
      () => this.hear(),
      () => {},
    );
  }
}
