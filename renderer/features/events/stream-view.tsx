import './events.css';
import { CopyPlus } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { ALL, type StoredEvent } from '../../../shared/events.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { IconButton } from '../../ui/button.tsx';
import { ErrorState } from '../../ui/states.tsx';
import { AppendDialog } from '../append/append-dialog.tsx';
import { EventInspector } from '../event-inspector/event-inspector.tsx';
import { ExportBanner } from '../export/export-banner.tsx';
import { runOf, type StreamRun, useStreamRun } from '../runs/store.ts';
import { DeleteStreamDialog } from '../stream-admin/delete-stream-dialog.tsx';
import { StreamMetadata } from '../stream-admin/stream-metadata.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { readEvents, showAppended } from './actions.ts';
import { EventsPane } from './events-pane.tsx';
import { StreamBar } from './stream-bar.tsx';
import { StreamStatusBar } from './stream-status.tsx';
import { StreamToolbar } from './stream-toolbar.tsx';
import { useCheckpoints } from './use-checkpoints.ts';
import { keyRange } from './use-rows.ts';
import { openingKey } from './view-start.ts';

type Dialog =
  | { readonly kind: 'append'; readonly shownRevision: bigint | undefined; readonly like?: StoredEvent }
  | { readonly kind: 'delete' };

/** The event that a jump was to, once it has been read. */
function soughtKey(run: StreamRun): number | undefined {
  const key = openingKey(run.request);
  const [first, end] = keyRange(run);
  const isSought = ['at', 'time'].includes(run.request.start.kind) && run.status.notices.length === 0;
  return isSought && key !== undefined && key >= first && key < end ? key : undefined;
}

export function StreamTabView({ tab }: { tab: StreamTab }): ReactNode {
  const { connectionId, stream } = tab;
  const runId = useStreamRun(tab.id, ({ id }) => id);
  const sought = useStreamRun(tab.id, soughtKey);
  const [selection, setSelection] = useState<{ runId?: string; key: number }>();
  const [side, setSide] = useState<'inspector' | 'metadata' | 'closed'>('inspector');
  const [dialog, setDialog] = useState<Dialog>();
  const selected = selection && selection.runId === runId ? selection.key : sought;
  useCheckpoints(tab.id);
  useCommand(
    'inspector',
    () => setSide(side === 'inspector' ? 'closed' : 'inspector'),
    useInFront() && selected !== undefined,
  );

  // The revision is the one on screen now, so that events which arrive while the draft is written make a conflict.
  const append = (like?: StoredEvent): void =>
    setDialog({ kind: 'append', like, shownRevision: runOf(tab.id)?.status.events?.lastRevision });
  const closeDialog = (): void => setDialog(undefined);
  const panel =
    side === 'metadata' ? (
      <StreamMetadata connectionId={connectionId} stream={stream} />
    ) : (
      side === 'inspector' &&
      runId &&
      selected !== undefined && (
        <SelectedEvent
          key={runId}
          tabId={tab.id}
          {...{ connectionId, runId, selected }}
          onAppendCopy={append}
          onClose={() => setSide('closed')}
        />
      )
    );

  return (
    <div className="column">
      <StreamBar
        tab={tab}
        showsMetadata={side === 'metadata'}
        onMetadata={() => setSide(side === 'metadata' ? 'inspector' : 'metadata')}
        onAppend={() => append()}
        onDelete={() => setDialog({ kind: 'delete' })}
      />
      <StreamToolbar tab={tab} />
      <ExportBanner tabId={tab.id} />
      <Group className="fill" disabled={!useInFront()}>
        <Panel id={`${tab.id}-events`} minSize={320}>
          <div className="column">
            <EventsPane
              tab={tab}
              selected={selected}
              onSelect={(key) => setSelection({ runId, key })}
              onInspect={() => setSide('inspector')}
              onAppend={() => append()}
            />
          </div>
        </Panel>
        {panel && (
          <>
            <Separator className="splitter" aria-label="Resize the inspector" />
            <SavedPanel
              name="inspector"
              id={`${tab.id}-inspector`}
              defaultSize={400}
              minSize={300}
              groupResizeBehavior="preserve-pixel-size"
            >
              {panel}
            </SavedPanel>
          </>
        )}
      </Group>
      <StreamStatusBar tab={tab} />
      {dialog?.kind === 'append' && (
        <AppendDialog
          connectionId={connectionId}
          stream={stream === ALL ? undefined : stream}
          shownRevision={dialog.shownRevision}
          like={dialog.like}
          onAppended={() => showAppended(tab)}
          onClose={closeDialog}
        />
      )}
      {dialog?.kind === 'delete' && (
        <DeleteStreamDialog
          {...{ connectionId, stream }}
          onDeleted={() => readEvents(tab, false)}
          onClose={closeDialog}
        />
      )}
    </div>
  );
}

interface SelectedEventProps {
  readonly tabId: string;
  readonly connectionId: string;
  readonly runId: string;
  readonly selected: number;
  readonly onAppendCopy: (event: StoredEvent) => void;
  readonly onClose: () => void;
}

function SelectedEvent({ tabId, connectionId, runId, selected, onAppendCopy, onClose }: SelectedEventProps): ReactNode {
  const ask = useCallback((key: number) => window.riffle.call('events.event', { runId, key }), [runId]);
  const latest = useLatest(selected, ask);
  if (!latest) return null;
  if (!latest.answer.ok) return <ErrorState error={latest.answer.error} />;
  const { event } = latest.answer.value;
  return (
    <EventInspector
      tabId={tabId}
      connectionId={connectionId}
      read={latest.answer.value}
      actions={event && <IconButton icon={CopyPlus} label="Append a copy…" onClick={() => onAppendCopy(event)} />}
      busy={latest.question !== selected}
      onClose={onClose}
    />
  );
}
