import type { ReactNode } from 'react';
import type { GroupLag } from '../../../shared/calls/subscriptions.ts';
import { assertNever } from '../../../shared/errors.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { formatTime } from '../../lib/format.ts';
import { StateLabel } from '../groups/group-list.tsx';
import { describeElapsed } from '../groups/wording.ts';

export const LAG_HELP =
  'Measured from the checkpoint, which trails what consumers have handled. On $all it is a time, as positions there count no events.';

/** A server lists flags, such as "Behind, OutstandingPageRequest". */
export function StatusLabel({ status }: { status: string }): ReactNode {
  return <StateLabel state={/\b(Live|Behind)\b/.exec(status)?.[0] ?? status} />;
}

export function LagLabel({ lag }: { lag?: GroupLag }): ReactNode {
  switch (lag?.kind) {
    case undefined:
      return <span className="muted">–</span>;
    case 'none':
      return <span className="muted">Caught up</span>;
    case 'unknown':
      return (
        <span className="muted" title={lag.why}>
          Unknown
        </span>
      );
    case 'events':
    case 'time':
      return (
        <span title={`The first event past the checkpoint was written at ${formatTime(lag.since)}.`}>
          {lag.kind === 'events' ? `≤ ${counted(lag.count, 'event')}` : `about ${describeElapsed(lag.millis)}`}
        </span>
      );
    default:
      return assertNever(lag);
  }
}

/** Counts and times do not compare, so a lag on `$all` sorts as less than one event. */
export function lagOrder(lag: GroupLag | undefined): number {
  if (lag?.kind === 'events') return lag.count;
  if (lag?.kind === 'time') return lag.millis / (lag.millis + 1);
  return lag?.kind === 'none' ? -1 : -2;
}

export function Count({ value, warns }: { value: number; warns?: boolean }): ReactNode {
  return (
    <span className={value === 0 ? 'muted' : warns ? 'subscription-warning' : undefined}>{groupDigits(value)}</span>
  );
}
