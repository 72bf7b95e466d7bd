import { Hand, LockOpen, Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '../../../shared/limits.ts';
import type { GroupSettings } from '../../../shared/subscription-groups.ts';
import { counted } from '../../../shared/wording.ts';
import { formatDuration } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, Spinner } from '../../ui/states.tsx';
import { allowWrites, useWritesAllowed } from '../writes/store.ts';
import { HeldEvents } from './held-events.tsx';
import type { GroupTarget } from './target.ts';
import type { Consumer } from './use-consumer.ts';

const DEFAULT_BUFFER_SIZE = '10';

interface ConsumePaneProps {
  readonly target: GroupTarget;
  readonly settings: GroupSettings;
  readonly consumer: Consumer;
}

function describeCost({ messageTimeoutMs, maxRetryCount }: GroupSettings): string {
  const taking = 'Riffle joins the group as one more consumer. What you ack or skip, the others never get.';
  if (messageTimeoutMs <= 0) return taking;
  return `${taking} An event that you leave for ${formatDuration(messageTimeoutMs)} times out, and the server parks it after ${counted(maxRetryCount + 1, 'attempt')}.`;
}

export function ConsumePane({ target: { connectionId }, settings, consumer }: ConsumePaneProps): ReactNode {
  const allowed = useWritesAllowed(connectionId);
  const [bufferSize, setBufferSize] = useState(DEFAULT_BUFFER_SIZE);
  const { phase } = consumer;
  if (phase.kind === 'joined')
    return <HeldEvents connectionId={connectionId} joined={phase} onSettle={consumer.settle} />;
  return (
    <form
      className="column"
      onSubmit={(event) => {
        event.preventDefault();
        void consumer.start(Number(bufferSize));
      }}
    >
      <EmptyState icon={Hand} title="Consuming takes events from the real consumers" hint={describeCost(settings)}>
        <label className="subscription-flag" title="The most events that Riffle holds unsettled">
          Buffer size
          <input
            className="input buffer-size"
            type="number"
            required
            min={1}
            max={LIMITS.consumerBuffer.max}
            value={bufferSize}
            onChange={({ target }) => setBufferSize(target.value)}
          />
        </label>
        {!allowed && (
          <Button icon={LockOpen} onClick={() => allowWrites(connectionId, true)}>
            Allow writes
          </Button>
        )}
        <Button type="submit" variant="primary" icon={Play} disabled={!allowed || phase.kind === 'joining'}>
          Start consuming
        </Button>
        {phase.kind === 'joining' && (
          <>
            <Spinner />
            <Button onClick={consumer.stop}>Cancel</Button>
          </>
        )}
      </EmptyState>
    </form>
  );
}
