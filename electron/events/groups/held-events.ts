import type { HeldEvent } from '../../../shared/calls/subscriptions.ts';
import { original, type ReadEvent } from '../../../shared/events.ts';
import type { GroupSettings } from '../../../shared/subscription-groups.ts';
import type { Delivery } from '../store.ts';
import { eventLine } from './event-line.ts';

/** What one consumer has been given and has not settled, in order of first arrival. */
export class HeldEvents {
  private readonly settings: GroupSettings;
  private readonly bufferSize: number;
  private readonly held = new Map<string, { read: ReadEvent; row: HeldEvent; arrival: number }>();
  private arrivals = 0;

  constructor(settings: GroupSettings, bufferSize: number) {
    this.settings = settings;
    this.bufferSize = bufferSize;
  }

  get rows(): HeldEvent[] {
    return [...this.held.values()].map(({ row }) => row);
  }

  event(id: string): ReadEvent | undefined {
    return this.held.get(id)?.read;
  }

  /** A redelivery takes the place of its earlier row. */
  add({ read, retryCount }: Delivery, now: number): void {
    const { id } = original(read);
    const { messageTimeoutMs, maxRetryCount } = this.settings;
    const timesOutAt = messageTimeoutMs > 0 ? now + messageTimeoutMs : undefined;
    const row = { ...eventLine(read), id, retryCount, lastTry: retryCount >= maxRetryCount, timesOutAt };
    this.held.set(id, { read, row, arrival: this.arrivals++ });
    // The server does not say that it has taken an event back. Only a buffer's worth can be in flight, so the
    // oldest of twice as many has timed out.
    if (this.held.size <= 2 * this.bufferSize) return;
    const oldest = [...this.held.values()].reduce((a, b) => (a.arrival < b.arrival ? a : b));
    this.held.delete(oldest.row.id);
  }

  /** Leaves out an event that has timed out: a verdict on it would overrule the consumer that has it now. */
  take(ids: readonly string[], now: number): string[] {
    return ids.filter((id) => now < (this.held.get(id)?.row.timesOutAt ?? Infinity) && this.held.delete(id));
  }
}
