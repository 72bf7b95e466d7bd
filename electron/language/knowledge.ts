import { setTimeout as sleep } from 'node:timers/promises';
import type { TopicInfo } from '../../shared/connections.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import type { ServerSource } from '../../shared/ksqldb.ts';
import type { Outline } from './outline.ts';

export const LIST_FRESH_MS = 30_000;
/** An empty topic may soon have records, and an unreachable cluster may be back. */
export const RETRY_MS = 30_000;

/** What the editor has learnt of one connection. Only `learn` contacts it. */
export interface Knowledge {
  /** Absent until they have been listed. */
  readonly topics: readonly Pick<TopicInfo, 'name'>[] | undefined;
  /** Some names that an event store answers to. */
  readonly streams?: readonly string[];
  /** Only a ksqlDB server has this. Its sources are absent until they have been listed. */
  readonly server?: { readonly sources: readonly ServerSource[] | undefined };
  lacks(name: string): boolean;
  outline(name: string): Outline | undefined;
  learn(names: Iterable<string>): Promise<void>;
}

/** How long an answer waits for a first sample, before it makes do without. */
const PATIENCE_MS = 3000;

export async function learnBriefly(knowledge: Knowledge | undefined, names: Iterable<string>): Promise<void> {
  await Promise.race([knowledge?.learn(names), sleep(PATIENCE_MS, undefined, { ref: false })]);
}

/** An answer that serves on while a newer one is fetched. */
export class Remembered<Value> {
  value: Value | undefined;
  private staleAt = 0;
  private fetching: Promise<void> = Promise.resolve();

  /** For an answer that was fetched for another purpose. */
  keep(value: Value, freshMs: number): void {
    this.value = value;
    this.staleAt = Date.now() + freshMs;
  }

  /** Resolves at once if there is an answer, however old. Never rejects: help is optional, and a run says what is wrong. */
  async refresh(fetch: () => Promise<Value>, freshMs: (value: Value) => number, onLearned: () => void): Promise<void> {
    if (Date.now() >= this.staleAt) {
      this.staleAt = Number.POSITIVE_INFINITY;
      this.fetching = fetch().then(
        (value) => {
          this.keep(value, freshMs(value));
          onLearned();
        },
        (error: unknown) => {
          // A refused sign-in is not repeated unasked, as that can lock an account.
          if (toErrorInfo(error).code !== 'AUTHENTICATION') this.staleAt = Date.now() + RETRY_MS;
        },
      );
    }
    if (this.value === undefined) await this.fetching;
  }
}
