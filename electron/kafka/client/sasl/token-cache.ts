import { TransientError } from '../../../network/failures.ts';
import { untilAborted } from '../../../system/signals.ts';

export interface Token {
  readonly value: string;
  /** In epoch milliseconds. */
  readonly expiresAt: number;
}

/** The share of its life after which a token, or a session, is replaced. */
export const RENEW_AFTER = 0.8;

/** One token for all of a cluster's sockets, fetched by whichever needs it first. */
export class TokenCache {
  private readonly fetch: (signal: AbortSignal) => Promise<Token>;
  private held: (Token & { readonly renewAt: number }) | undefined;
  private fetching: { readonly token: Promise<string>; readonly signal: AbortSignal } | undefined;

  constructor(fetch: (signal: AbortSignal) => Promise<Token>) {
    this.fetch = fetch;
  }

  async get(signal: AbortSignal): Promise<string> {
    for (;;) {
      signal.throwIfAborted();
      if (this.held && Date.now() < this.held.renewAt) return this.held.value;
      if (!this.fetching || this.fetching.signal.aborted) this.fetching = { token: this.renew(signal), signal };
      const { fetching } = this;
      try {
        return await untilAborted(fetching.token, signal);
      } catch (error) {
        // If the socket that was fetching it has been stopped, another takes over.
        if (!fetching.signal.aborted) throw error;
      }
    }
  }

  forget(value: string): void {
    if (this.held?.value === value) this.held = undefined;
  }

  private async renew(signal: AbortSignal): Promise<string> {
    try {
      const token = await untilAborted(this.fetch(signal), signal);
      this.held = { ...token, renewAt: Date.now() + (token.expiresAt - Date.now()) * RENEW_AFTER };
      return token.value;
    } catch (error) {
      if (error instanceof TransientError && this.held && Date.now() < this.held.expiresAt) return this.held.value;
      throw error;
    } finally {
      if (this.fetching?.signal === signal) this.fetching = undefined;
    }
  }
}
