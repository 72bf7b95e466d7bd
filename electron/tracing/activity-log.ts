import type { HrTime } from '@opentelemetry/api';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import { type Activity, type ActivitySpan, ATTRIBUTES, TRACING_BOUNDS } from '../../shared/calls/activity.ts';

interface Entry {
  readonly serial: number;
  readonly span: ActivitySpan;
  /** What the filter looks in. */
  readonly text: string;
}

function millisOf([seconds, nanos]: HrTime): number {
  return seconds * 1000 + nanos / 1e6;
}

/** The newest spans. Those of received events are kept apart, so that a busy feed pushes out no append or error. */
export class ActivityLog {
  private readonly receipts: Entry[] = [];
  private readonly others: Entry[] = [];
  private serial = 0;
  private untraced = 0;

  add(ended: ReadableSpan): void {
    const { [ATTRIBUTES.connection]: connectionId, ...attributes } = ended.attributes;
    const { traceId, spanId } = ended.spanContext();
    const span: ActivitySpan = {
      connectionId: String(connectionId),
      name: ended.name,
      traceId,
      spanId,
      parentSpanId: ended.parentSpanContext?.spanId,
      startedAt: Math.round(millisOf(ended.startTime)),
      durationMs: millisOf(ended.duration),
      attributes: Object.fromEntries(Object.entries(attributes).map(([name, value]) => [name, String(value)])),
      error: ended.status.message,
    };
    const text = [traceId, spanId, span.error, ...Object.values(span.attributes)].join('\n').toLowerCase();
    const entries =
      ATTRIBUTES.subscription in attributes && ATTRIBUTES.eventId in attributes ? this.receipts : this.others;
    if (entries.push({ serial: this.serial++, span, text }) > TRACING_BOUNDS.kept) entries.shift();
    this.untraced += Number(attributes[ATTRIBUTES.untraced] ?? 0);
  }

  list({ filter, errorsOnly }: { filter: string; errorsOnly: boolean }): Omit<Activity, 'export'> {
    const words = filter.toLowerCase().split(/\s+/);
    const matches = [...this.receipts, ...this.others]
      .filter(
        ({ span, text }) => (!errorsOnly || span.error !== undefined) && words.every((word) => text.includes(word)),
      )
      .sort((a, b) => b.serial - a.serial);
    const spans = matches.slice(0, TRACING_BOUNDS.listed).map(({ span }) => span);
    return { spans, matched: matches.length, untraced: this.untraced };
  }

  clear(): void {
    this.receipts.length = 0;
    this.others.length = 0;
    this.untraced = 0;
  }
}
