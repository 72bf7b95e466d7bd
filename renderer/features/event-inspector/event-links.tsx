import './event-inspector.css';
import { ListTree, SquareArrowOutUpRight, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Kinship } from '../../../shared/calls/related-events.ts';
import { LINK_TYPE, linkTarget, type StoredEvent } from '../../../shared/events.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { openRelatedEvents } from '../causation/actions.ts';
import { openStreamTab } from '../events/actions.ts';

interface EventLinksProps {
  readonly connectionId: string;
  readonly event: StoredEvent;
  readonly kinship: Kinship;
}

/** The ways on from an event. */
export function EventLinks({ connectionId, event, kinship: { correlations, trace } }: EventLinksProps): ReactNode {
  const [correlation] = correlations;
  const target = linkTarget(event);
  const { stream, revision } = target ?? event;
  return (
    <nav className="bar slim event-links" aria-label="Related events">
      {event.type !== LINK_TYPE && (
        <Button
          variant="quiet"
          icon={ListTree}
          title={
            correlation ?? 'It has no correlation id. This finds the events that name its id, and those that it names.'
          }
          onClick={() =>
            openRelatedEvents(connectionId, { by: 'correlation', id: correlation ?? event.id, near: event })
          }
        >
          {correlation === undefined ? 'Find related' : 'Follow correlation'}
        </Button>
      )}
      {trace !== undefined && (
        <Button
          variant="quiet"
          icon={Waypoints}
          title={trace}
          onClick={() => openRelatedEvents(connectionId, { by: 'trace', id: trace, near: event })}
        >
          Follow trace
        </Button>
      )}
      <span className="fill" />
      <IconButton
        icon={SquareArrowOutUpRight}
        label={target ? "Open the link's target" : 'Open in its stream'}
        onClick={() => openStreamTab(connectionId, stream, { at: revision })}
      />
    </nav>
  );
}
