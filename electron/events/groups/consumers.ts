import type { HeldEvent } from '../../../shared/calls/subscriptions.ts';
import { RiffleError, toErrorInfo } from '../../../shared/errors.ts';
import type { ReadEvent } from '../../../shared/events.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { GroupName, Verdict } from '../../../shared/subscription-groups.ts';
import type { Notify } from '../../runs/run-manager.ts';
import { anySignal, untilAborted } from '../../system/signals.ts';
import type { EventStore, GroupConsumer } from '../store.ts';
import { HeldEvents } from './held-events.ts';

const NOTICE_MS = 30;
const REASONS = { ack: undefined, retry: 'Retried in Riffle', park: 'Parked in Riffle', skip: 'Skipped in Riffle' };
const HANDED_BACK = "What was not settled goes to the group's other consumers.";

interface Owner {
  events(connectionId: string): Promise<EventStore>;
  permit(connectionId: string): AbortSignal | undefined;
  readonly notify: Notify;
}

interface Joined {
  readonly consumer: GroupConsumer;
  readonly held: HeldEvents;
}

interface Session {
  readonly connectionId: string;
  readonly stopped: AbortController;
  joined?: Joined;
}

/** Riffle's own consumers of persistent subscriptions. Each lasts only while writes are allowed on its connection. */
export class Consumers {
  private readonly owner: Owner;
  private readonly sessions = new Map<string, Session>();

  constructor(owner: Owner) {
    this.owner = owner;
  }

  async start(consumerId: string, connectionId: string, name: GroupName, bufferSize: number): Promise<void> {
    if (bufferSize > LIMITS.consumerBuffer.max) throw limitError('consumerBuffer', 'The buffer size');
    const off = this.owner.permit(connectionId);
    this.stop(consumerId);
    const session: Session = { connectionId, stopped: new AbortController() };
    this.sessions.set(consumerId, session);
    const signal = anySignal(session.stopped.signal, ...(off ? [off] : []));
    /** Gives the failure to report, unless the window asked for the end. */
    const end = (cause: unknown): unknown => {
      if (session.stopped.signal.aborted) return undefined;
      this.stop(consumerId);
      return off?.aborted
        ? new RiffleError('WRITES_OFF', toErrorInfo(off.reason).message, { hint: HANDED_BACK })
        : cause;
    };

    try {
      const { groups } = await untilAborted(this.owner.events(connectionId), signal);
      // An update drops its consumers, so these settings hold for as long as this one lasts.
      const { settings } = await groups.info(name, signal);
      const consumer = await groups.consume(name, bufferSize, signal);
      session.joined = { consumer, held: new HeldEvents(settings, bufferSize) };
      void untilAborted(this.receive(consumerId, session.joined), signal).catch((cause: unknown) => {
        const error = end(cause);
        if (error) this.owner.notify('consumer.ended', { consumerId, error: toErrorInfo(error) });
      });
    } catch (cause) {
      const error = end(cause);
      if (error) throw error;
    }
  }

  held(consumerId: string): HeldEvent[] {
    return this.sessions.get(consumerId)?.joined?.held.rows ?? [];
  }

  event(consumerId: string, eventId: string): ReadEvent | undefined {
    return this.sessions.get(consumerId)?.joined?.held.event(eventId);
  }

  /** Gives the number that were still this consumer's to settle. */
  settle(consumerId: string, eventIds: readonly string[], verdict: Verdict): number {
    const session = this.sessions.get(consumerId);
    if (!session?.joined) throw new RiffleError('INTERRUPTED', 'Consuming has ended.', { hint: HANDED_BACK });
    this.owner.permit(session.connectionId);
    const ids = session.joined.held.take(eventIds, Date.now());
    if (ids.length > 0) session.joined.consumer.settle(ids, verdict, REASONS[verdict]);
    return ids.length;
  }

  stop(consumerId: string): void {
    this.sessions.get(consumerId)?.stopped.abort();
    this.sessions.delete(consumerId);
  }

  stopAll(): void {
    for (const consumerId of this.sessions.keys()) this.stop(consumerId);
  }

  private async receive(consumerId: string, { consumer, held }: Joined): Promise<never> {
    let due = false;
    for await (const delivery of consumer.deliveries) {
      held.add(delivery, Date.now());
      if (due) continue;
      due = true;
      setTimeout(() => {
        due = false;
        this.owner.notify('consumer.changed', { consumerId });
      }, NOTICE_MS);
    }
    throw new RiffleError('INTERRUPTED', 'The server dropped this consumer.', {
      hint: `It does so when the group is updated or deleted. ${HANDED_BACK}`,
    });
  }
}
