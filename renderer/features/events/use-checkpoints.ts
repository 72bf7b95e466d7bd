import { useEffect } from 'react';
import { comparePlaces, type Place, savePlace } from '../../../shared/stream-view.ts';
import { paced } from '../../lib/paced.ts';
import { watchRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';

const SAVE_INTERVAL_MS = 1000;

/** Saves how far `$all` has been followed. What is saved may lag, so going on from it can repeat events but skips none. */
export function useCheckpoints(tabId: string): void {
  useEffect(() => {
    let latest: Place | undefined;
    const save = paced(
      async () => updateTab(tabId, { checkpoint: latest === undefined ? undefined : savePlace(latest) }),
      () => SAVE_INTERVAL_MS,
    );
    return watchRun(tabId, (run) => {
      const checkpoint = run?.status.events?.checkpoint;
      if (checkpoint === undefined || (latest !== undefined && comparePlaces(checkpoint, latest) === 0)) return;
      latest = checkpoint;
      save();
    });
  }, [tabId]);
}
