import { type ReactNode, useCallback, useMemo } from 'react';
import type { Relative } from '../../../shared/related-events.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { ErrorState } from '../../ui/states.tsx';
import { EventInspector } from '../event-inspector/event-inspector.tsx';

interface RelativeInspectorProps {
  readonly connectionId: string;
  readonly relative: Relative;
  readonly onClose: () => void;
}

/** The tree holds no payloads, so the selected event is read again. */
export function RelativeInspector({ connectionId, relative, onClose }: RelativeInspectorProps): ReactNode {
  const ask = useCallback(
    ({ stream, revision, position }: Relative) =>
      window.riffle.call('event.read', { connectionId, stream, revision, position }),
    [connectionId],
  );
  const loaded = useLatest(relative, ask);
  const read = useMemo(() => loaded?.answer.ok && { event: loaded.answer.value }, [loaded]);
  if (loaded?.answer.ok === false) return <ErrorState error={loaded.answer.error} />;
  return (
    read && (
      <EventInspector connectionId={connectionId} read={read} busy={loaded?.question !== relative} onClose={onClose} />
    )
  );
}
