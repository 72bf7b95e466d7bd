import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Pipeline, PipelineStatus } from '../../../shared/feldera.ts';
import type { PipelineTab } from '../../../shared/workspace.ts';
import { refreshListing } from '../connections/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useIsAwake } from '../tabs/asleep.tsx';
import { usePolled } from '../tabs/use-polled.ts';
import { withLineFeeds } from './program.ts';
import { stateOf } from './state.ts';

const BUSY_MS = 300;
const SETTLED_MS = 2000;
/** A pause or a resume shows only after a while, with no state between. */
const AFTER_WRITE_MS = 5000;

export interface Watched {
  readonly pipeline?: Pipeline;
  readonly error?: ErrorInfo;
  /** It was read before the tab's own program was sent. */
  readonly isBehind: boolean;
  refresh(): void;
}

function fingerprint(status: PipelineStatus): string {
  const { compilation, deployment, desired, storage, failure, programVersion } = status;
  return JSON.stringify([compilation, deployment, desired, storage, failure, programVersion]);
}

/** Polls the status, and reads the whole pipeline again when that differs. A new tab takes the server's program. */
export function usePipeline({ id, connectionId, name, text, base }: PipelineTab): Watched {
  const place = useIsAwake(id) && name !== undefined ? { connectionId, name } : undefined;
  const writtenAt = useRef(0);
  const [baseAtRead, setBaseAtRead] = useState(base);
  const whole = usePolled('feldera.pipeline', place, {
    onValue({ code }) {
      setBaseAtRead(base);
      const program = withLineFeeds(code);
      if (base === undefined ? text === '' : text === program && base !== code)
        updateTab(id, { text: program, base: code });
    },
  });
  const known = whole.value;
  const [busy, setBusy] = useState(false);
  const status = usePolled('feldera.status', place, {
    everyMs: busy ? BUSY_MS : SETTLED_MS,
    onValue(latest) {
      setBusy(stateOf(latest).tone === 'busy' || Date.now() - writtenAt.current < AFTER_WRITE_MS);
      if (!whole.error && (!known || fingerprint(known) === fingerprint(latest))) return;
      whole.refresh();
      refreshListing(connectionId);
    },
  });
  if (busy && status.error) setBusy(false);
  const refresh = (): void => {
    whole.refresh();
    status.refresh();
  };
  const written = useEffectEvent((event: { connectionId: string; name: string }) => {
    if (event.connectionId !== connectionId || event.name !== name) return;
    writtenAt.current = Date.now();
    refresh();
  });
  useEffect(() => window.riffle.on('feldera.changed', written), []);

  const error = status.error ?? whole.error;
  return {
    pipeline: error?.code === 'UNKNOWN_PIPELINE' ? undefined : known,
    error,
    isBehind: known?.code !== base && baseAtRead !== base,
    refresh,
  };
}
