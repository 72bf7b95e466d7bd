import { ALL } from '../../../shared/events.ts';
import { selectAllFrom } from '../../../shared/ksql/printer.ts';
import { NEWEST_THEN_LIVE } from '../browser/request.ts';
import { openRunningTab } from '../tabs/actions.ts';

/** A stream is read whole, as its history is the point. `$all` may be huge. */
export function openEventQuery(connectionId: string, stream: string): void {
  const range = stream === ALL ? NEWEST_THEN_LIVE : ({ from: { kind: 'start' }, to: { kind: 'live' } } as const);
  openRunningTab({ title: stream, connectionId, text: selectAllFrom(stream), range });
}
