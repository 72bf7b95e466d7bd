import { type ReactNode, useMemo, useState } from 'react';
import type { DecodedEvent } from '../../../shared/calls/related-events.ts';
import type { ReadEvent } from '../../../shared/events.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { Banner } from '../../ui/banner.tsx';
import { Inspector } from '../inspector/inspector.tsx';
import { SavedBanner } from '../inspector/saved-banner.tsx';
import type { PayloadName } from '../inspector/subject.ts';
import { EventChanges } from './event-changes.tsx';
import { EventLinks } from './event-links.tsx';
import { eventSubject, shownEvent } from './event-subject.ts';

interface EventInspectorProps {
  readonly tabId?: string;
  readonly connectionId: string;
  readonly read: ReadEvent;
  /** Another event is on its way. */
  readonly busy?: boolean;
  /** Further buttons for its bar. */
  readonly actions?: ReactNode;
  readonly onClose?: () => void;
}

function askDecoded(read: ReadEvent): Promise<Reply<DecodedEvent>> {
  const { isJson, data, metadata } = shownEvent(read);
  return window.riffle.call('event.decode', { isJson, data, metadata });
}

export function EventInspector({ tabId, connectionId, read, busy, actions, onClose }: EventInspectorProps): ReactNode {
  const loaded = useLatest(read, askDecoded);
  const shown = useMemo(() => {
    if (!loaded?.answer.ok) return undefined;
    const { question, answer } = loaded;
    return { event: shownEvent(question), decoded: answer.value, subject: eventSubject(question, answer.value) };
  }, [loaded]);
  const [saved, setSaved] = useState<Reply<string | undefined>>();

  const onSave = async (side: PayloadName): Promise<void> => {
    if (!shown || (side !== 'data' && side !== 'metadata')) return;
    const { event, decoded } = shown;
    const suggestedName = `${event.stream}-${event.revision}-${side}.${decoded[side].format === 'json' ? 'json' : 'bin'}`;
    setSaved(await window.riffle.call('event.saveBytes', { suggestedName, bytes: event[side] }));
  };
  const notice = (
    <>
      {shown && <EventLinks connectionId={connectionId} event={shown.event} kinship={shown.decoded.kinship} />}
      {loaded?.answer.ok === false && <Banner tone="error" {...loaded.answer.error} />}
      <SavedBanner saved={saved} onDismiss={() => setSaved(undefined)} />
      {loaded && !loaded.question.event && (
        <Banner
          tone="warning"
          message="This link is dead."
          hint="The event that its data names was deleted or has expired, or you may not read it."
        />
      )}
    </>
  );
  const changes = shown && <EventChanges connectionId={connectionId} event={shown.event} decoded={shown.decoded} />;
  return (
    <Inspector
      tabId={tabId}
      subject={shown?.subject}
      busy={busy || loaded?.question !== read}
      record={{ actions, notice, changes, onSave }}
      onClose={onClose}
    />
  );
}
