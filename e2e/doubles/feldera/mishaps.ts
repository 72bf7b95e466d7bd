/** Sent in place of the answer, with no Content-Type but one in `headers`. */
interface CannedReply {
  readonly status: number;
  readonly headers?: Record<string, string>;
  readonly body?: string | object;
}

/** The request waits until `recover`; or the socket is cut, before the request takes effect or after. */
interface Fault {
  readonly fault: 'hang' | 'cut' | 'lose-reply';
}

/** It befalls the requests whose path contains `path`, once `after` of them have been answered. */
export type Mishap = (CannedReply | Fault) & { readonly path?: string; readonly after?: number };

/** The trouble that a test has asked for. */
export class Mishaps {
  private planned: { readonly mishap: Mishap; spared: number; left: number } | undefined;
  private readonly hanging: (() => void)[] = [];

  plan(mishap: Mishap, times: number): void {
    this.planned = { mishap, spared: mishap.after ?? 0, left: times };
  }

  clear(): void {
    this.planned = undefined;
    for (const resume of this.hanging.splice(0)) resume();
  }

  /** Stays pending for a request that is to hang. */
  async befalling(path: string): Promise<Mishap | undefined> {
    const { planned } = this;
    if (!planned || !path.includes(planned.mishap.path ?? '')) return undefined;
    if (planned.spared-- > 0 || planned.left-- <= 0) return undefined;
    if (!('fault' in planned.mishap) || planned.mishap.fault !== 'hang') return planned.mishap;
    await new Promise<void>((resume) => this.hanging.push(resume));
    return undefined;
  }
}
