import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type ActivitySpan, ATTRIBUTES } from '../../../shared/calls/activity.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { formatTime } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import type { Column } from '../../ui/data-table.tsx';
import { openRelatedEvents } from '../causation/actions.ts';
import { useConnections } from '../connections/store.ts';

function describeOperation({ attributes }: ActivitySpan): string {
  const kind = attributes[ATTRIBUTES.subscriptionKind];
  return kind ? `${kind}: ${attributes[ATTRIBUTES.subscriptionState] ?? 'received'}` : 'append';
}

function describeDuration({ durationMs }: ActivitySpan): string {
  if (durationMs === 0) return '';
  if (durationMs >= 10_000) return `${groupDigits(Math.round(durationMs / 1000))} s`;
  return `${durationMs < 10 ? durationMs.toFixed(1) : groupDigits(Math.round(durationMs))} ms`;
}

function TraceLink({ span, children }: { span: ActivitySpan; children: string }): ReactNode {
  const { connectionId, traceId, startedAt, parentSpanId } = span;
  // An event may be received long after it was written, so then the span's time says nothing of where to look.
  const near = parentSpanId === undefined ? { created: startedAt } : undefined;
  return (
    <button
      type="button"
      className="trace-link"
      title="Find the events of this trace"
      onClick={() => openRelatedEvents(connectionId, { by: 'trace', id: traceId, near })}
    >
      {children}
    </button>
  );
}

/** Those that fit beside the details. */
export const MAIN_COLUMNS: readonly Column<ActivitySpan>[] = [
  { title: 'Time', width: 104, cell: ({ startedAt }) => formatTime(startedAt).slice(11) },
  {
    title: 'Operation',
    width: 156,
    cell: (span) => <span className={span.error && 'span-error'}>{describeOperation(span)}</span>,
  },
  { title: 'Stream', cell: ({ attributes }) => attributes[ATTRIBUTES.stream] },
];

export const SPAN_COLUMNS: readonly Column<ActivitySpan>[] = [
  ...MAIN_COLUMNS,
  {
    title: 'Type or error',
    cell: ({ attributes, error }) =>
      error ? <span className="span-error">{error}</span> : attributes[ATTRIBUTES.eventType],
  },
  { title: 'Duration', width: 84, numeric: true, cell: describeDuration, sortBy: ({ durationMs }) => durationMs },
  { title: 'Trace', width: 90, cell: (span) => <TraceLink span={span}>{span.traceId.slice(0, 8)}</TraceLink> },
];

export function SpanDetails({ span, onClose }: { span: ActivitySpan; onClose: () => void }): ReactNode {
  const connection = useConnections().find(({ id }) => id === span.connectionId);
  const facts = {
    Trace: <TraceLink span={span}>{span.traceId}</TraceLink>,
    Span: span.spanId,
    Parent: span.parentSpanId,
    Started: formatTime(span.startedAt),
    Duration: describeDuration(span) || undefined,
    Connection: connection?.name,
    ...span.attributes,
  };
  return (
    <aside className="span-details column" aria-label="Span">
      <header className="bar slim">
        <h3 className="fill truncate">{span.name}</h3>
        <CopyButton label="Copy span as JSON" text={() => JSON.stringify(span, undefined, 2)} />
        <IconButton icon={X} label="Close span" onClick={onClose} />
      </header>
      {span.error && <Banner tone="error" message={span.error} />}
      <dl className="fill">
        {Object.entries(facts).map(
          ([name, value]) =>
            value !== undefined && (
              <div key={name}>
                <dt className="muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </aside>
  );
}
