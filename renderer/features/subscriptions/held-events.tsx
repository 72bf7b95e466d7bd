import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { HeldEvent } from '../../../shared/calls/subscriptions.ts';
import type { Verdict } from '../../../shared/subscription-groups.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button } from '../../ui/button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import type { RowKey } from '../../ui/row-selection.ts';
import { describeElapsed } from '../groups/wording.ts';
import { useInFront } from '../tabs/in-front.ts';
import { EVENT_COLUMNS, WithInspector } from './event-rows.tsx';
import type { Consumer, Joined } from './use-consumer.ts';

const TICK_MS = 500;
const SOON_MS = 5000;

const VERDICTS: readonly { verdict: Verdict; label: string; done: string; help: string }[] = [
  { verdict: 'ack', label: 'Ack', done: 'acked', help: 'Mark as handled' },
  { verdict: 'retry', label: 'Retry', done: 'retried', help: 'Deliver again, to any consumer' },
  { verdict: 'park', label: 'Park', done: 'parked', help: 'Set aside until it is replayed' },
  { verdict: 'skip', label: 'Skip', done: 'skipped', help: 'Drop for this group, unhandled' },
];

function useNow(): number {
  const [, setTicks] = useState(0);
  const inFront = useInFront();
  useEffect(() => {
    if (!inFront) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [inFront]);
  return Date.now();
}

function Retries({ retryCount, lastTry }: HeldEvent): ReactNode {
  if (!lastTry) return <span className={retryCount === 0 ? 'muted' : undefined}>{retryCount}</span>;
  return (
    <span className="tone-warning" title="A retry or a timeout parks it.">
      {retryCount}, last
    </span>
  );
}

function TimeLeft({ millis }: { millis: number }): ReactNode {
  if (millis === Infinity) return <span className="muted">–</span>;
  if (millis > 0)
    return <span className={millis < SOON_MS ? 'tone-warning' : undefined}>{describeElapsed(millis + 999)}</span>;
  return (
    <span className="muted" title="The server has taken it back, to retry or park it.">
      Timed out
    </span>
  );
}

interface HeldEventsProps {
  readonly connectionId: string;
  readonly joined: Joined;
  readonly onSettle: Consumer['settle'];
}

export function HeldEvents({ connectionId, joined, onSettle }: HeldEventsProps): ReactNode {
  const { consumerId, bufferSize, held, settled } = joined;
  const root = useRef<HTMLElement>(null);
  const [picked, setPicked] = useState<readonly RowKey[]>([]);
  const now = useNow();
  const leftOf = ({ timesOutAt = Infinity }: HeldEvent): number => timesOutAt - now;
  const inFlight = held.filter((row) => leftOf(row) > 0);
  const present = new Set<RowKey>(held.map(({ id }) => id));
  const keys = picked.filter((key) => present.has(key));
  // Kept as state, so that a timeout cannot move the selection to an event that the user has not seen.
  if (keys.length === 0 && inFlight[0]) setPicked([inFlight[0].id]);
  const chosen = inFlight.filter(({ id }) => keys.includes(id)).map(({ id }) => id);
  const eventId = keys.at(-1)?.toString();
  const read = useReply('consumer.event', eventId === undefined ? undefined : { consumerId, eventId });
  const focusTable = (): void => root.current?.querySelector('table')?.focus();
  useEffect(focusTable, []);

  const settle = (verdict: Verdict): void => {
    if (chosen.length === 0) return;
    const next = inFlight[inFlight.findLastIndex(({ id }) => chosen.includes(id)) + 1];
    setPicked(next ? [next.id] : []);
    void onSettle(chosen, verdict);
    focusTable();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // A key that is held down would settle events that nobody has looked at.
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const meant = VERDICTS.find(({ verdict }) => verdict[0] === event.key.toLowerCase());
    if (meant) settle(meant.verdict);
  };
  const columns: readonly Column<HeldEvent>[] = [
    ...EVENT_COLUMNS,
    { title: 'Retries', width: 72, numeric: true, cell: Retries },
    { title: 'Time left', width: 88, numeric: true, cell: (row) => <TimeLeft millis={leftOf(row)} /> },
    { title: 'Data', cell: ({ preview }) => <span className="subscription-data">{preview}</span> },
  ];
  const tally = VERDICTS.filter(({ verdict }) => settled[verdict] > 0).map(
    ({ verdict, done }) => `${groupDigits(settled[verdict])} ${done}`,
  );

  return (
    <div className="column">
      <WithInspector connectionId={connectionId} open={eventId !== undefined} reply={read}>
        <section ref={root} className="column" aria-label="Consuming" onKeyDown={onKeyDown}>
          <div className="bar verdicts">
            {VERDICTS.map(({ verdict, label, help }) => (
              <Button
                key={verdict}
                title={help}
                aria-keyshortcuts={label[0]}
                disabled={chosen.length === 0}
                onClick={() => settle(verdict)}
              >
                {label}
                {chosen.length > 1 && ` ${chosen.length}`}
                <kbd aria-hidden>{label[0]}</kbd>
              </Button>
            ))}
            <span className="fill" />
            <span className="muted truncate figures">
              {[`Holding ${inFlight.length} of ${bufferSize}`, ...tally].join(' · ')}
            </span>
          </div>
          <div className="fill">
            <DataTable
              label="Events in flight"
              columns={columns}
              rows={held}
              rowKey={({ id }) => id}
              empty="Waiting for the group's next event."
              selection={{ keys, onChange: setPicked, several: true }}
            />
          </div>
        </section>
      </WithInspector>
    </div>
  );
}
