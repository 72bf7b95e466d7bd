import { create } from 'zustand';
import { noCounts, type QueryRequest, type RunStatus } from '../../../shared/run.ts';

const ASK_ABOVE_BYTES = 1e9;

export interface Run {
  readonly id: string;
  readonly connectionId: string;
  /** As it was sent. The tab's text and settings may have moved on since. */
  readonly query: QueryRequest;
  readonly startedAt: number;
  readonly status: RunStatus;
}

const STARTING: RunStatus = {
  phase: { kind: 'starting' },
  version: 0,
  generation: 0,
  columns: [],
  rowCount: 0,
  counts: noCounts(),
  recordsPerSecond: 0,
  elapsedMs: 0,
  notices: [],
  plan: [],
};

/** Each tab's run, by the tab's id. */
const useRuns = create<ReadonlyMap<string, Run>>(() => new Map());

export function useRun<Part>(tabId: string, select: (run: Run) => Part): Part | undefined {
  return useRuns((runs) => {
    const run = runs.get(tabId);
    return run && select(run);
  });
}

function setRun(tabId: string, run: Run | undefined): void {
  const runs = new Map(useRuns.getState());
  if (run) runs.set(tabId, run);
  else runs.delete(tabId);
  useRuns.setState(runs, true);
}

/** News of a run that has since been closed is dropped. */
function setStatus(runId: string, status: RunStatus): void {
  for (const [tabId, run] of useRuns.getState()) {
    if (run.id === runId) setRun(tabId, { ...run, status });
  }
}

export function watchRuns(): void {
  window.riffle.on('run.changed', ({ runId, status }) => setStatus(runId, status));
}

export async function startRun(
  tabId: string,
  connectionId: string,
  request: QueryRequest,
  { allowLargeRead = false } = {},
): Promise<void> {
  closeRun(tabId);
  const runId = crypto.randomUUID();
  const query = { ...request, askAboveBytes: allowLargeRead ? undefined : ASK_ABOVE_BYTES };
  setRun(tabId, { id: runId, connectionId, query, startedAt: Date.now(), status: STARTING });
  const reply = await window.riffle.call('run.start', { runId, connectionId, query });
  if (!reply.ok) setStatus(runId, { ...STARTING, phase: { kind: 'failed', error: reply.error } });
}

export function stopRun(tabId: string): void {
  const run = useRuns.getState().get(tabId);
  if (run) void window.riffle.call('run.stop', { runId: run.id });
}

export function closeRun(tabId: string): void {
  const run = useRuns.getState().get(tabId);
  if (!run) return;
  setRun(tabId, undefined);
  void window.riffle.call('run.close', { runId: run.id });
}

/** Differs once the rows seen so far are gone: for a new run, and for one that starts over. */
export function resultKey({ id, status }: Run): string {
  return `${id}:${status.generation}`;
}
