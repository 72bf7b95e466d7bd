import { Ban, Bookmark, Inbox, Lock, Radio, SearchX, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { ALL } from '../../../shared/events.ts';
import { describePlace, loadPlace } from '../../../shared/stream-view.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { EnterSecretsButton } from '../connections/enter-secrets-button.tsx';
import type { StreamRun } from '../runs/store.ts';
import { NotLoaded } from '../tabs/asleep.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { changeView, readEvents, steer } from './actions.ts';
import { isWhole } from './stream-status.tsx';

/** A tab that was restored from the workspace. */
export function NotRead({ tab }: { tab: StreamTab }): ReactNode {
  const { checkpoint: place } = tab;
  const load = (): void =>
    place === undefined ? readEvents(tab) : changeView(tab, { start: { kind: 'after', place }, live: true });
  useCommand('run', load, useInFront());
  if (place === undefined) {
    return <NotLoaded verb="Show" subject={tab.start.kind === 'end' ? 'the newest events' : 'events'} onLoad={load} />;
  }
  return (
    <EmptyState
      icon={Bookmark}
      title={`This tab followed $all up to ${describePlace(loadPlace(place))}`}
      hint="Going on shows every event since then. Nothing is read until you ask."
    >
      <Button variant="primary" onClick={load}>
        Go on from the checkpoint
      </Button>
      <Button onClick={() => changeView(tab, { start: { kind: 'end' } })}>Show the newest events</Button>
    </EmptyState>
  );
}

interface NoEventsProps {
  readonly tab: StreamTab;
  readonly run: StreamRun;
  readonly onAppend: () => void;
}

function Failure({ tab, run, error, onAppend }: NoEventsProps & { error: ErrorInfo }): ReactNode {
  const name = `"${tab.stream}"`;
  const again = <Button onClick={() => readEvents(tab)}>Try again</Button>;
  if (error.code === 'UNKNOWN_STREAM') {
    const wasDeleted = run.status.events?.absence === 'softDeleted';
    const missing = tab.stream.startsWith('$')
      ? 'Streams such as $ce-… and $et-… exist only where the system projections run.'
      : 'Case counts in a name. A stream begins with its first event.';
    return (
      <EmptyState
        icon={wasDeleted ? Trash2 : SearchX}
        title={wasDeleted ? `The stream ${name} was soft-deleted` : `There is no stream ${name}`}
        hint={wasDeleted ? 'Appending brings it back, without its old events and with the next revision.' : missing}
      >
        <Button onClick={() => changeView(tab, { start: { kind: 'end' }, live: true }, true)}>Wait for it</Button>
        <Button onClick={onAppend}>Append an event…</Button>
      </EmptyState>
    );
  }
  if (error.code === 'STREAM_DELETED') {
    return (
      <EmptyState
        icon={Ban}
        title={`The stream ${name} has a tombstone`}
        hint="It was deleted for good, and its name cannot be used again. Its events stay in $all until a scavenge."
      />
    );
  }
  if (error.code === 'FORBIDDEN') {
    return (
      <EmptyState icon={Lock} title={error.message} hint={error.hint}>
        {again}
      </EmptyState>
    );
  }
  return (
    <ErrorState error={error}>
      {again}
      <EnterSecretsButton connectionId={tab.connectionId} error={error} />
    </ErrorState>
  );
}

export function NoEvents(props: NoEventsProps): ReactNode {
  const { tab, run } = props;
  const { phase, events } = run.status;
  if (phase.kind === 'failed') return <Failure {...props} error={phase.error} />;
  if (phase.kind === 'stopped' || (phase.kind === 'done' && events && !isWhole(events))) {
    return (
      <EmptyState icon={Inbox} title="Stopped before any event was found" hint="There may be some further on.">
        <Button onClick={() => (phase.kind === 'done' ? steer(tab.id, 'loadMore') : readEvents(tab))}>Go on</Button>
      </EmptyState>
    );
  }
  if ((phase.kind !== 'done' && phase.kind !== 'live') || events?.older === 'loading') {
    return <LoadingState label={events?.activity === 'seeking' ? 'Finding the time…' : `Reading ${tab.stream}…`} />;
  }
  const hidden = tab.stream === ALL && !tab.system ? ' System events are hidden.' : '';
  if (phase.kind === 'live') {
    const title = events?.absence ? `Waiting for the stream "${tab.stream}"` : 'Waiting for events';
    return <EmptyState icon={Radio} title={title} hint={`They show here as they are appended.${hidden}`} />;
  }
  return (
    <EmptyState
      icon={Inbox}
      title={tab.filter ? 'No event matches the filter' : 'No events'}
      hint={`Turn on Live to wait for new ones.${hidden}`}
    />
  );
}
