import { ALL } from '../../shared/events.ts';
import type { EventReader } from '../events/store.ts';
import type { ReportOperations } from './operation.ts';
import { SubscriptionTrace } from './subscription-trace.ts';

/** Reads make no spans, as in KurrentDB's own clients. */
export function tracedReader(reader: EventReader, connectionId: string, report: ReportOperations): EventReader {
  return {
    read: (request, signal) => reader.read(request, signal),
    async *subscribe(request, signal) {
      const trace = new SubscriptionTrace({ connectionId, stream: request.stream ?? ALL }, report);
      try {
        for await (const message of reader.subscribe(request, signal)) {
          if (message.kind === 'events') trace.received(message.events);
          else if (message.kind === 'confirmed') trace.confirmed();
          else if (message.kind === 'caughtUp') trace.caughtUp();
          yield message;
        }
      } catch (error) {
        if (!signal.aborted) trace.ended(error);
        throw error;
      } finally {
        trace.ended();
      }
    },
  };
}
