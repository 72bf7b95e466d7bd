import type { ExpectedState, LogPosition, NewEvent } from '../../../shared/events.ts';
import type { EventStore } from '../store.ts';

/** The store under a contract's tests. */
export interface Subject {
  store: EventStore;
  /** A stream name that is new, and hard to carry. */
  name(): string;
  /** Fails the test on a conflict. */
  append(
    stream: string,
    events: readonly NewEvent[],
    expected?: ExpectedState,
  ): Promise<{ revision: bigint; position: LogPosition }>;
}
