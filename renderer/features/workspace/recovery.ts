import { closeRun, resumeRun } from '../runs/store.ts';
import { useWorkspace } from './store.ts';

/** Call once the workspace has loaded. */
export async function recoverFromCrash(): Promise<void> {
  const reply = await window.riffle.call('recovery.take', {});
  if (!reply.ok || !reply.value) return;
  useWorkspace.setState({ crash: reply.value.crash });
  for (const { tabId, run, status } of reply.value.runs) {
    resumeRun(tabId, run, status);
    // It was a dialog's, and nothing would ever close it.
    if (!useWorkspace.getState().tabs.some(({ id }) => id === tabId)) closeRun(tabId);
  }
}
