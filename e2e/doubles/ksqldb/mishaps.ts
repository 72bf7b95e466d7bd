export interface Behaviour {
  /** Acts as 7.0: `/query-stream` needs HTTP/2 and lacks format C and PRINT, and `/query` is the legacy one. */
  old: boolean;
  /** Cuts every body into chunks of this many bytes, and sends each on its own. */
  chunkBytes: number;
  /** While `starting` it refuses all but `/healthcheck`. While `degraded` it refuses commands and warns in results. */
  state: 'ready' | 'starting' | 'unhealthy' | 'degraded';
  /** Commands answer QUEUED, and `/status` tells the outcome at this poll. With `error`, they fail and change nothing. */
  queued: { readonly polls: number; readonly error?: string } | undefined;
  maxPushQueries: number;
  /** Between the blank lines of an idle legacy query. */
  heartbeatMs: number;
}

export const USUAL_BEHAVIOUR: Behaviour = {
  old: false,
  chunkBytes: Infinity,
  state: 'ready',
  queued: undefined,
  maxPushQueries: 100,
  heartbeatMs: 1000,
};

/** Sent in place of the answer, with no Content-Type but one in `headers`. With `path`, only for requests to it. */
interface CannedReply {
  readonly status: number;
  readonly headers?: Record<string, string>;
  readonly body?: string | object;
  readonly path?: string;
}

/** Ends a query after that many rows: with an `error` frame, with the socket `cut` in mid-frame, or in `silence`. */
export interface Interruption {
  readonly afterRows: number;
  readonly end: 'error' | 'cut' | 'silence';
  readonly message?: string;
}

export type Mishap = 'hang' | CannedReply | Interruption;

function interrupts(mishap: Mishap): mishap is Interruption {
  return mishap !== 'hang' && 'afterRows' in mishap;
}

/** The trouble that a test has asked for. */
export class Mishaps {
  private planned: Mishap | undefined;
  private left = 0;
  private readonly hanging: (() => void)[] = [];

  plan(mishap: Mishap, times: number): void {
    this.planned = mishap;
    this.left = times;
  }

  clear(): void {
    this.planned = undefined;
    for (const resume of this.hanging.splice(0)) resume();
  }

  /** Stays pending for a request that is to hang. */
  async replyFor(path: string): Promise<CannedReply | undefined> {
    const { planned } = this;
    if (!planned || interrupts(planned)) return undefined;
    if (planned !== 'hang') return (planned.path ?? path) === path && this.left-- > 0 ? planned : undefined;
    if (this.left-- > 0) await new Promise<void>((resume) => this.hanging.push(resume));
    return undefined;
  }

  interruption(): Interruption | undefined {
    const { planned } = this;
    return planned && interrupts(planned) && this.left-- > 0 ? planned : undefined;
  }
}
