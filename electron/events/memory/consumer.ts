import type { ReadEvent } from '../../../shared/events.ts';
import { Changes } from '../../system/changes.ts';
import type { Delivery } from '../store.ts';
import { nextChange } from './reads.ts';

/** An event that a group has taken up and not yet settled. */
export interface Message {
  readonly read: ReadEvent;
  /** In the group's source. A replayed event has none, as the checkpoint has passed it already. */
  readonly index: number | undefined;
  readonly retryCount: number;
}

/** Who a consumer is, as a group's information shows it. */
export interface ConsumerIdentity {
  readonly name: string;
  readonly from: string;
  readonly username: string;
}

export class Consumer {
  readonly identity: ConsumerIdentity;
  /** With the time at which each was sent, oldest first. */
  readonly inFlight = new Map<Message, number>();
  private readonly bufferSize: number;
  private readonly unread = new Set<Message>();
  private readonly changes = new Changes();
  private dropped: Error | undefined;

  constructor(identity: ConsumerIdentity, bufferSize: number) {
    this.identity = identity;
    this.bufferSize = bufferSize;
  }

  get availableSlots(): number {
    return this.bufferSize - this.inFlight.size;
  }

  send(message: Message, now: number): void {
    this.inFlight.set(message, now);
    this.unread.add(message);
    this.changes.notify();
  }

  /** What was not read by now is withdrawn, so nothing piles up for a consumer that has stopped reading. */
  release(message: Message): void {
    this.inFlight.delete(message);
    this.unread.delete(message);
  }

  drop(reason: Error): void {
    this.dropped = reason;
    this.changes.notify();
  }

  async *deliveries(signal: AbortSignal): AsyncGenerator<Delivery> {
    for (;;) {
      signal.throwIfAborted();
      if (this.dropped) throw this.dropped;
      const [message] = this.unread;
      if (message) {
        this.unread.delete(message);
        yield { read: message.read, retryCount: message.retryCount };
      } else {
        await nextChange(this.changes, signal);
      }
    }
  }
}
