import { randomUUID } from 'node:crypto';
import { ATTRIBUTES, TRACING_BOUNDS } from '../../shared/calls/activity.ts';
import { original, type ReadEvent } from '../../shared/events.ts';
import { type Attributes, failureOf, type Operation, type ReportOperations } from './operation.ts';
import { traceIdsOf } from './trace-ids.ts';

interface Subject {
  readonly connectionId: string;
  readonly stream: string;
  /** Of a persistent subscription. */
  readonly group?: string;
}

/** One subscription's spans: its start, its end, and a bounded number of its events. The rest cost a sum a batch. */
export class SubscriptionTrace {
  private readonly connectionId: string;
  private readonly attributes: Attributes;
  private readonly report: ReportOperations;
  private readonly startedAt = Date.now();
  private secondBegan = Number.NEGATIVE_INFINITY;
  private allowance = 0;
  private count = 0;
  /** Since the last span. */
  private untraced = 0;
  private isOver = false;

  constructor({ connectionId, stream, group }: Subject, report: ReportOperations) {
    this.connectionId = connectionId;
    this.report = report;
    this.attributes = {
      [ATTRIBUTES.stream]: stream,
      [ATTRIBUTES.subscription]: group === undefined ? randomUUID() : `${stream}::${group}`,
      [ATTRIBUTES.subscriptionKind]: group === undefined ? 'catch-up' : 'persistent',
    };
  }

  confirmed(): void {
    this.report([{ ...this.now({ [ATTRIBUTES.subscriptionState]: 'confirmed' }), startedAt: this.startedAt }]);
  }

  caughtUp(): void {
    // A server may say so again and again, so this too is within the bound.
    if (this.take(1) === 0) return;
    this.report([this.now({ [ATTRIBUTES.subscriptionState]: 'caught up', [ATTRIBUTES.count]: this.count })]);
  }

  received(reads: readonly ReadEvent[], retryCount?: number): void {
    const traced = this.take(reads.length);
    if (traced > 0) this.report(reads.slice(0, traced).map((read) => this.receipt(read, retryCount)));
    this.count += reads.length;
    this.untraced += reads.length - traced;
  }

  /** `error` is absent where it was ended on purpose. */
  ended(error?: unknown): void {
    if (this.isOver) return;
    this.isOver = true;
    const failure = error === undefined ? undefined : failureOf(error);
    const attributes = {
      [ATTRIBUTES.subscriptionState]: failure ? 'dropped' : 'ended',
      [ATTRIBUTES.count]: this.count,
    };
    this.report([{ ...this.now(attributes), startedAt: this.startedAt, failure }]);
  }

  private take(wanted: number): number {
    const now = performance.now();
    if (now - this.secondBegan >= 1000) {
      this.secondBegan = now;
      this.allowance = TRACING_BOUNDS.eventSpansPerSecond;
    }
    const taken = Math.min(wanted, this.allowance);
    this.allowance -= taken;
    return taken;
  }

  private receipt(read: ReadEvent, retryCount: number | undefined): Operation {
    const { stream, id, type, revision, metadata } = read.event ?? original(read);
    const operation = this.now({
      [ATTRIBUTES.stream]: stream,
      [ATTRIBUTES.eventId]: id,
      [ATTRIBUTES.eventType]: type,
      [ATTRIBUTES.revision]: String(revision),
      [ATTRIBUTES.retries]: retryCount,
    });
    return { ...operation, parent: traceIdsOf(metadata) };
  }

  private now(own: Attributes): Operation {
    const attributes = { ...this.attributes, ...own, [ATTRIBUTES.untraced]: this.untraced || undefined };
    this.untraced = 0;
    const time = Date.now();
    return { connectionId: this.connectionId, startedAt: time, endedAt: time, attributes };
  }
}
