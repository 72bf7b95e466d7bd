import { create } from 'zustand';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ListedSnapshot } from '../../../shared/snapshots.ts';
import { ASK_ABOVE_BYTES } from '../runs/store.ts';

/** Of a refresh, by the snapshot's id, or of saving a result, by the run's. */
export type Job =
  { readonly kind: 'running'; readonly fraction: number } | { readonly kind: 'failed'; readonly error: ErrorInfo };

export const useSnapshots = create<{ list: readonly ListedSnapshot[] }>(() => ({ list: [] }));
export const useJobs = create<Readonly<Record<string, Job | undefined>>>(() => ({}));

async function loadSnapshots(): Promise<void> {
  const reply = await window.riffle.call('snapshot.list', {});
  if (reply.ok) useSnapshots.setState({ list: reply.value });
}

export function setJob(id: string, job: Job | undefined): void {
  useJobs.setState({ [id]: job });
}

export function watchSnapshots(): void {
  void loadSnapshots();
  window.riffle.on('snapshots.changed', loadSnapshots);
  window.riffle.on('snapshot.progress', ({ id, fraction }) => {
    if (useJobs.getState()[id]?.kind === 'running') setJob(id, { kind: 'running', fraction });
  });
}

export async function refreshSnapshot(id: string, { allowLargeRead = false } = {}): Promise<void> {
  setJob(id, { kind: 'running', fraction: 0 });
  const askAboveBytes = allowLargeRead ? undefined : ASK_ABOVE_BYTES;
  const reply = await window.riffle.call('snapshot.refresh', { id, askAboveBytes });
  const wasCancelled = useJobs.getState()[id] === undefined;
  setJob(id, reply.ok || wasCancelled ? undefined : { kind: 'failed', error: reply.error });
}

export function cancelRefresh(id: string): void {
  setJob(id, undefined);
  void window.riffle.call('run.close', { runId: id });
}
