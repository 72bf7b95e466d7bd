import { ROOT_CONTEXT, type Span, SpanKind, SpanStatusCode, TraceFlags, type Tracer, trace } from '@opentelemetry/api';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { type ReadableSpan, TracerProvider } from '@opentelemetry/sdk-trace';
import { ATTRIBUTES } from '../../shared/calls/activity.ts';
import type { Attributes, Failure, Operation } from './operation.ts';
import type { TraceIds } from './trace-ids.ts';

const LONGEST_VALUE = 1000;

function finish(span: Span, failure: Failure | undefined, endedAt?: number): void {
  if (failure) {
    span.setAttribute('error.type', failure.code);
    span.setStatus({ code: SpanStatusCode.ERROR, message: failure.message });
  }
  span.end(endedAt);
}

/** Makes spans with a provider of its own, which is not registered globally and reads no OTEL_* variable. */
export class Spans {
  private readonly tracer: Tracer;

  constructor(onEnd: (span: ReadableSpan) => void) {
    const nothing = async (): Promise<void> => {};
    this.tracer = new TracerProvider({
      resource: resourceFromAttributes({ 'service.name': 'riffle' }),
      spanLimits: { attributeValueLengthLimit: LONGEST_VALUE },
      spanProcessors: [{ onStart() {}, onEnd, forceFlush: nothing, shutdown: nothing }],
    }).getTracer('riffle');
  }

  appending(
    connectionId: string,
    attributes: Attributes,
  ): { readonly ids: TraceIds; end(learned: Attributes, failure?: Failure): void } {
    const span = this.start('streams.append', SpanKind.CLIENT, { connectionId, attributes });
    return { ids: span.spanContext(), end: (learned, failure) => finish(span.setAttributes(learned), failure) };
  }

  subscribed(operations: readonly Operation[]): void {
    for (const operation of operations) {
      finish(this.start('streams.subscribe', SpanKind.CONSUMER, operation), operation.failure, operation.endedAt);
    }
  }

  private start(
    name: string,
    kind: SpanKind,
    {
      connectionId,
      attributes,
      parent,
      startedAt,
    }: Pick<Operation, 'connectionId' | 'attributes'> & Partial<Operation>,
  ): Span {
    const context = parent
      ? trace.setSpanContext(ROOT_CONTEXT, { ...parent, traceFlags: TraceFlags.SAMPLED, isRemote: true })
      : ROOT_CONTEXT;
    const common = {
      [ATTRIBUTES.system]: 'kurrentdb',
      [ATTRIBUTES.operation]: name,
      [ATTRIBUTES.connection]: connectionId,
    };
    return this.tracer.startSpan(
      name,
      { kind, startTime: startedAt, attributes: { ...attributes, ...common } },
      context,
    );
  }
}
