import { status } from '@grpc/grpc-js';
import type { ReadEvent } from '../../../shared/events.ts';
import type { Call } from './call.ts';
import { Refusal, shuttingDown } from './refusal.ts';

/** With UNAVAILABLE, with OK as though all were well, with the socket `cut`, or in `silence` until the double recovers. */
export type Ending = 'error' | 'ok' | 'cut' | 'silence';

export type Mishap =
  /** Calls are accepted, and not answered until the double recovers. */
  | { readonly kind: 'hang'; readonly method?: string }
  | {
      readonly kind: 'refuse';
      readonly method?: string;
      readonly code: keyof typeof status;
      readonly message?: string;
      readonly trailers?: Readonly<Record<string, string>>;
    }
  /** Ends a read, a subscription or a consumer once it has sent that many events. */
  | { readonly kind: 'interrupt'; readonly method?: string; readonly afterEvents: number; readonly end: Ending }
  /** An append is written, and the connection is cut in place of the answer. */
  | { readonly kind: 'loseAnswer'; readonly method?: string };

/** The trouble that a test has asked for. */
export class Mishaps {
  private planned: Mishap | undefined;
  private left = 0;
  private readonly waiting: (() => void)[] = [];

  plan(mishap: Mishap, times: number): void {
    this.planned = mishap;
    this.left = times;
  }

  clear(): void {
    this.planned = undefined;
    for (const resume of this.waiting.splice(0)) resume();
  }

  take<Kind extends Mishap['kind']>(kind: Kind, call: Call): Extract<Mishap, { kind: Kind }> | undefined {
    const { planned } = this;
    if (planned?.kind !== kind || !call.request.url.endsWith(planned.method ?? '')) return undefined;
    return this.left-- > 0 ? (planned as Extract<Mishap, { kind: Kind }>) : undefined;
  }

  async admit(call: Call): Promise<void> {
    if (this.take('hang', call)) await this.end(call, 'silence');
    const refusal = this.take('refuse', call);
    if (refusal) throw new Refusal(status[refusal.code], refusal.message ?? refusal.code, refusal.trailers);
  }

  async end(call: Call, ending: Ending): Promise<void> {
    if (ending === 'silence') return new Promise((resume) => this.waiting.push(resume));
    if (ending === 'cut') {
      // The answer to a ping shows that what was written before has left.
      const { session } = call.request.stream;
      await new Promise((sent) => session?.ping(sent));
      call.connection.cut();
      return this.end(call, 'silence');
    }
    call.end(ending === 'error' ? shuttingDown() : undefined);
  }

  /** Puts the interruption that is planned for this call, if any, into what `send` sends. */
  interrupting<Rest extends unknown[]>(
    call: Call,
    send: (events: readonly ReadEvent[], ...rest: Rest) => Promise<void>,
  ): typeof send {
    const interruption = this.take('interrupt', call);
    if (!interruption) return send;
    let left = interruption.afterEvents;
    return async (events, ...rest) => {
      if (events.length < left) {
        left -= events.length;
        return send(events, ...rest);
      }
      const [before, after] = [events.slice(0, left), events.slice(left)];
      left = Infinity;
      await send(before, ...rest);
      await this.end(call, interruption.end);
      await send(after, ...rest);
    };
  }
}
