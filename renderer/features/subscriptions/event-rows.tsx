import { type ReactNode, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { EventLine } from '../../../shared/calls/subscriptions.ts';
import type { ReadEvent } from '../../../shared/events.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { useCommand } from '../../lib/commands.ts';
import type { Column } from '../../ui/data-table.tsx';
import { ErrorState } from '../../ui/states.tsx';
import { EventInspector } from '../event-inspector/event-inspector.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';

export const EVENT_COLUMNS: readonly Column<EventLine>[] = [
  {
    title: 'Event',
    cell: ({ stream, revision }) => (
      <>
        <span className="muted">{String(revision)}@</span>
        {stream}
      </>
    ),
  },
  {
    title: 'Type',
    cell: ({ type }) =>
      type ?? (
        <span className="tone-warning" title="The event that this points to has been deleted, or may not be read.">
          Dead link
        </span>
      ),
  },
];

interface WithInspectorProps {
  readonly connectionId: string;
  /** Whether there is a row to inspect. */
  readonly open: boolean;
  readonly reply: Reply<ReadEvent | undefined> | undefined;
  readonly onClose?: () => void;
  readonly children: ReactNode;
}

export function WithInspector({ connectionId, open, reply, onClose, children }: WithInspectorProps): ReactNode {
  // The last one stays while the next loads, so that the inspector keeps its view.
  const [shown, setShown] = useState(reply);
  if (reply && reply !== shown) setShown(reply);
  const [inspecting, setInspecting] = useState(true);
  const inFront = useInFront();
  useCommand('inspector', () => setInspecting(!inspecting), inFront && open);
  return (
    <Group className="fill" disabled={!inFront}>
      <Panel minSize={320}>{children}</Panel>
      {open && inspecting && (
        <>
          <Separator className="splitter" aria-label="Resize the inspector" />
          <SavedPanel name="inspector" defaultSize={380} minSize={300} groupResizeBehavior="preserve-pixel-size">
            {shown?.ok === false && <ErrorState error={shown.error} />}
            {shown?.ok && shown.value && (
              <EventInspector connectionId={connectionId} read={shown.value} busy={!reply} onClose={onClose} />
            )}
          </SavedPanel>
        </>
      )}
    </Group>
  );
}
