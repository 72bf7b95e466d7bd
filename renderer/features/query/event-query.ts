import { ALL } from '../../../shared/events.ts';
import { selectAllFrom } from '../../../shared/ksql/printer.ts';
import { quoteIdentifier } from '../../../shared/ksql/quoting.ts';
import { NEWEST_THEN_LIVE } from '../browser/request.ts';
import { openRunningTab } from '../tabs/actions.ts';

/** Where the projections run, most of `$all` is their links, which would count each event several times. */
const USER_EVENTS = `SELECT * FROM ${quoteIdentifier(ALL)} WHERE ROWTYPE NOT LIKE '$%' EMIT CHANGES;`;

/** A stream is read whole, as its history is the point. `$all` may be huge. */
export function openEventQuery(connectionId: string, stream: string): void {
  const range = stream === ALL ? NEWEST_THEN_LIVE : ({ from: { kind: 'start' }, to: { kind: 'live' } } as const);
  openRunningTab({ title: stream, connectionId, text: stream === ALL ? USER_EVENTS : selectAllFrom(stream), range });
}
