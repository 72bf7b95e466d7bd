import { ATTRIBUTES } from '../../shared/calls/activity.ts';
import type { Delivery, EventStore, SubscriptionGroups } from '../events/store.ts';
import { failureOf, type ReportOperations } from './operation.ts';
import type { Spans } from './spans.ts';
import { SubscriptionTrace } from './subscription-trace.ts';
import { type TracedEvent, withTraceIds } from './trace-ids.ts';
import { tracedReader } from './traced-reader.ts';

function tracedGroups(groups: SubscriptionGroups, connectionId: string, report: ReportOperations): SubscriptionGroups {
  return {
    list: (...args) => groups.list(...args),
    info: (...args) => groups.info(...args),
    create: (...args) => groups.create(...args),
    update: (...args) => groups.update(...args),
    delete: (...args) => groups.delete(...args),
    replayParked: (...args) => groups.replayParked(...args),
    async consume(name, bufferSize, signal) {
      const trace = new SubscriptionTrace({ connectionId, ...name }, report);
      const fail = (error: unknown): never => {
        trace.ended(signal.aborted ? undefined : error);
        throw error;
      };
      const consumer = await groups.consume(name, bufferSize, signal).catch(fail);
      trace.confirmed();
      async function* deliveries(): AsyncIterable<Delivery> {
        try {
          for await (const delivery of consumer.deliveries) {
            trace.received([delivery.read], delivery.retryCount);
            yield delivery;
          }
        } catch (error) {
          fail(error);
        } finally {
          trace.ended();
        }
      }
      return { deliveries: deliveries(), settle: (...args) => consumer.settle(...args) };
    },
  };
}

export function tracedStore(store: EventStore, connectionId: string, spans: Spans): EventStore {
  const report: ReportOperations = (operations) => spans.subscribed(operations);
  return {
    ...tracedReader(store, connectionId, report),
    groups: tracedGroups(store.groups, connectionId, report),
    async append(stream, events: readonly TracedEvent[], expected, signal) {
      const span = spans.appending(connectionId, {
        [ATTRIBUTES.stream]: stream,
        [ATTRIBUTES.eventType]: [...new Set(events.map(({ type }) => type))].join(', '),
        [ATTRIBUTES.eventId]: events.length === 1 ? events[0]?.id : undefined,
        [ATTRIBUTES.count]: events.length,
        [ATTRIBUTES.expected]: String(expected),
      });
      try {
        const sent = events.map(({ addTraceIds, ...event }) =>
          addTraceIds ? { ...event, metadata: withTraceIds(event.metadata, span.ids) } : event,
        );
        const outcome = await store.append(stream, sent, expected, signal);
        if (outcome.kind === 'appended') span.end({ [ATTRIBUTES.revision]: String(outcome.revision) });
        else {
          const actual = outcome.actual === undefined ? 'does not exist' : `is at revision ${outcome.actual}`;
          span.end({}, { code: 'CONFLICT', message: `A conflict: the stream ${actual}.` });
        }
        return outcome;
      } catch (error) {
        span.end({}, failureOf(error));
        throw error;
      }
    },
    delete: (...args) => store.delete(...args),
    close: () => store.close(),
  };
}
