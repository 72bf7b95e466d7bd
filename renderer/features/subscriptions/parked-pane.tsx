import { ChevronLeft, ChevronRight, CircleCheck, RotateCcw } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { ParkedEvent } from '../../../shared/calls/subscriptions.ts';
import { parkedStream } from '../../../shared/subscription-groups.ts';
import { counted } from '../../../shared/wording.ts';
import { formatTime } from '../../lib/format.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import type { RowKey } from '../../ui/row-selection.ts';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { openStreamTab } from '../events/actions.ts';
import { usePolled } from '../tabs/use-polled.ts';
import { EVENT_COLUMNS, WithInspector } from './event-rows.tsx';
import { ReplayDialog } from './replay-dialog.tsx';
import type { GroupTarget } from './target.ts';

/** A change in the group's count of parked events refreshes the page sooner. */
const REFRESH_MS = 15_000;

const COLUMNS: readonly Column<ParkedEvent>[] = [
  {
    title: 'Parked',
    width: 168,
    cell: ({ parkedAt }) => <span className="figures">{formatTime(parkedAt).slice(0, -4)}</span>,
  },
  ...EVENT_COLUMNS,
  { title: 'Reason', cell: ({ reason }) => reason || <span className="muted">None given</span> },
];

const keyOf = ({ parkedRevision }: ParkedEvent): string => String(parkedRevision);

interface ParkedPaneProps {
  readonly target: GroupTarget;
  readonly parked: number;
  readonly onReplay: () => void;
}

export function ParkedPane({ target, parked, onReplay }: ParkedPaneProps): ReactNode {
  /** Where each page after the first starts, up to the one that is shown. */
  const [starts, setStarts] = useState<readonly string[]>([]);
  const [keys, setKeys] = useState<readonly RowKey[]>([]);
  const [replay, setReplay] = useState<{ through?: ParkedEvent }>();
  const [replayed, setReplayed] = useState(false);
  const page = usePolled('parked.page', { ...target, from: starts.at(-1) ?? '0' }, { everyMs: REFRESH_MS });
  const refresh = useEffectEvent(page.refresh);
  // biome-ignore lint/correctness/useExhaustiveDependencies: another count means another page
  useEffect(() => refresh(), [parked]);
  const { events, next } = page.value ?? {};
  const chosen = events?.find((event) => keys.includes(keyOf(event)));
  const read = useReply('parked.event', chosen && { ...target, revision: keyOf(chosen) });

  const body = (): ReactNode => {
    if (page.error) {
      return (
        <ErrorState error={page.error}>
          <Button onClick={page.refresh}>Try again</Button>
        </ErrorState>
      );
    }
    if (!events) return <LoadingState label="Loading parked events…" />;
    if (events.length === 0) {
      const hint = 'An event is parked when a consumer says so, or when it runs out of retries.';
      return <EmptyState icon={CircleCheck} title="No parked events" hint={hint} />;
    }
    return (
      <DataTable
        label="Parked events"
        columns={COLUMNS}
        rows={events}
        rowKey={keyOf}
        selection={{ keys, onChange: setKeys }}
      />
    );
  };

  return (
    <div className="column">
      <div className="bar admin-bar">
        {/* Replaying takes fewer rights than reading the parked stream, so it is offered even where that fails. */}
        <Button icon={RotateCcw} disabled={parked === 0 && !events?.length} onClick={() => setReplay({})}>
          Replay all…
        </Button>
        <Button disabled={!chosen} onClick={() => setReplay({ through: chosen })}>
          Replay up to here…
        </Button>
        <Button
          variant="quiet"
          title="To search or export them"
          disabled={!events?.length}
          onClick={() => openStreamTab(target.connectionId, parkedStream(target))}
        >
          Open as a stream
        </Button>
        <span className="fill" />
        {parked > 0 && <span className="muted truncate">{counted(parked, 'event')}, oldest first</span>}
        {(starts.length > 0 || next !== undefined) && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              disabled={starts.length === 0}
              onClick={() => setStarts(starts.slice(0, -1))}
            />
            <span className="muted figures">Page {starts.length + 1}</span>
            <IconButton
              icon={ChevronRight}
              label="Next page"
              disabled={next === undefined}
              onClick={() => setStarts([...starts, String(next)])}
            />
          </>
        )}
      </div>
      {replayed && (
        <Banner
          tone="good"
          message="The replay has started."
          hint="An event that fails again is parked again."
          onDismiss={() => setReplayed(false)}
        />
      )}
      <WithInspector
        connectionId={target.connectionId}
        open={chosen !== undefined}
        reply={read}
        onClose={() => setKeys([])}
      >
        <div className="column">
          <div className="fill">{body()}</div>
          {chosen?.reason && (
            <section className="parked-reason" aria-label="Reason">
              <h3 className="caption">Reason</h3>
              <p className="prose">{chosen.reason}</p>
            </section>
          )}
        </div>
      </WithInspector>
      {replay && (
        <ReplayDialog
          target={target}
          through={replay.through}
          onReplayed={() => {
            setReplay(undefined);
            setReplayed(true);
            setStarts([]);
            page.refresh();
            onReplay();
          }}
          onClose={() => setReplay(undefined)}
        />
      )}
    </div>
  );
}
